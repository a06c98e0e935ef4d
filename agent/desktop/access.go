package desktop

import (
	"context"
	"image"
	"math"
	"time"

	"github.com/godbus/dbus/v5"

	"alcove/bus"
	"alcove/problem"
)

const (
	atspi    = "org.a11y.atspi."
	rootPath = "/org/a11y/atspi/accessible/root"
	// answerLimit bounds one question to a program, which may be busy or hung.
	answerLimit = 3 * time.Second
)

// access is a connection to the accessibility bus.
type access struct{ conn *dbus.Conn }

// object is a thing in a program, as AT-SPI names it.
type object struct {
	Owner string
	Path  dbus.ObjectPath
}

func noAccess(err error) error {
	return problem.New("cannot reach the accessibility bus (AT-SPI): %v", err).
		WithHint("install at-spi2-core, and sign in again; without it agents get screenshots but no outlines")
}

func openAccess(ctx context.Context, d *display) (*access, error) {
	address := string(d.Bytes(d.root, "AT_SPI_BUS"))
	if address == "" {
		if !bus.HasSession() {
			return nil, noAccess(problem.New("there is no session bus"))
		}
		session, err := dbus.ConnectSessionBus()
		if err != nil {
			return nil, noAccess(err)
		}
		defer session.Close()
		if err := (&access{session}).invoke(ctx, object{"org.a11y.Bus", "/org/a11y/bus"}, "org.a11y.Bus.GetAddress").Store(&address); err != nil {
			return nil, noAccess(err)
		}
	}
	conn, err := dbus.Connect(address)
	if err != nil {
		return nil, noAccess(err)
	}
	return &access{conn}, nil
}

func (a *access) close() { a.conn.Close() }

func (a *access) invoke(ctx context.Context, o object, method string, arguments ...any) *dbus.Call {
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	return a.conn.Object(o.Owner, o.Path).CallWithContext(ctx, method, 0, arguments...)
}

// ask calls an AT-SPI method that has one result.
func ask[T any](ctx context.Context, a *access, o object, method string, arguments ...any) (result T, err error) {
	err = a.invoke(ctx, o, atspi+method, arguments...).Store(&result)
	return result, err
}

// attribute is zero where the object has none.
func attribute[T any](ctx context.Context, a *access, o object, kind, name string) (result T) {
	var value dbus.Variant
	if a.invoke(ctx, o, "org.freedesktop.DBus.Properties.Get", atspi+kind, name).Store(&value) == nil {
		_ = value.Store(&result)
	}
	return result
}

func (a *access) programs(ctx context.Context) ([]object, error) {
	list, err := ask[[]object](ctx, a, object{atspi + "Registry", rootPath}, "Accessible.GetChildren")
	if err != nil {
		return nil, noAccess(err)
	}
	return list, nil
}

// windowsOf asks the bus whose each program is, so that no other can pose as it.
func (a *access) windowsOf(ctx context.Context, pid int) (windows []object, err error) {
	programs, err := a.programs(ctx)
	for _, program := range programs {
		var its uint32
		_ = a.invoke(ctx, object{"org.freedesktop.DBus", "/org/freedesktop/DBus"}, "org.freedesktop.DBus.GetConnectionUnixProcessID", program.Owner).Store(&its)
		if int(its) == pid {
			more, err := ask[[]object](ctx, a, program, "Accessible.GetChildren")
			if err != nil {
				return nil, errBusy
			}
			windows = append(windows, more...)
		}
	}
	return windows, err
}

// isGTK4 goes by the toolkit's name, which GTK 3 writes in lower case.
func (a *access) isGTK4(ctx context.Context, o object) bool {
	return attribute[string](ctx, a, object{o.Owner, rootPath}, "Application", "ToolkitName") == "GTK"
}

// The origins of an object's extents.
const (
	onScreen uint32 = iota
	inWindow
)

// extents are in the program's own units, and empty for an object that is out of view.
func (a *access) extents(ctx context.Context, o object, origin uint32) image.Rectangle {
	box, err := ask[struct{ X, Y, Width, Height int32 }](ctx, a, o, "Component.GetExtents", origin)
	if err != nil || box.Width <= 0 || box.Height <= 0 || box.X == math.MinInt32 {
		return image.Rectangle{}
	}
	return image.Rect(0, 0, int(box.Width), int(box.Height)).Add(image.Pt(int(box.X), int(box.Y)))
}

// states has a bit for each of AT-SPI's.
type states uint64

const (
	checked    states = 1 << 4
	editable   states = 1 << 7
	expandable states = 1 << 9
	expanded   states = 1 << 10
	focusable  states = 1 << 11
	focused    states = 1 << 12
	multiLine  states = 1 << 17
	pressed    states = 1 << 20
	selectable states = 1 << 22
	selected   states = 1 << 23
	sensitive  states = 1 << 24
	showing    states = 1 << 25
	visible    states = 1 << 30
	mixed      states = 1 << 32
)

func (s states) has(one states) bool { return s&one != 0 }

func (a *access) statesOf(ctx context.Context, o object) (states, error) {
	words, err := ask[[]uint32](ctx, a, o, "Accessible.GetState")
	if len(words) < 2 {
		return 0, err
	}
	return states(words[0]) | states(words[1])<<32, err
}
