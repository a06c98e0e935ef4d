package desktop

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"time"

	xp "github.com/jezek/xgb/xproto"

	"alcove/problem"
)

// Target is a window for the length of one call.
type Target struct {
	Window
	// TypesPasswords lets text go into a password field.
	TypesPasswords bool

	display *display
	access  *access // nil until it is needed
	frame   object  // the window as AT-SPI knows it
	raised  bool
}

func (t *Target) close() {
	if t.access != nil {
		t.access.close()
	}
}

// check says why the window is out of reach now, as when it has opened a terminal.
func (t *Target) check() error {
	now, err := t.display.describe(t.handle)
	if err != nil {
		return err
	}
	if now.Program != t.Program || now.pid != t.pid || !slices.Contains(t.display.Words(t.display.root, clientList), uint32(t.handle)) {
		return errGone
	}
	t.Window = now
	return t.admits(t.handle)
}

// admits looks at what other processes have embedded in a window, as xterm does with -into.
func (t *Target) admits(w xp.Window) error {
	d := t.display
	if pid := d.pid(w); pid != t.pid && !d.bounds(w).Empty() {
		if err := barredProcess(pid, d.classNames(w)); err != nil {
			return err
		}
	}
	if tree, err := xp.QueryTree(d.x, w).Reply(); err == nil {
		for _, child := range tree.Children {
			if err := t.admits(child); err != nil {
				return err
			}
		}
	}
	return nil
}

// Gone says whether the window has closed.
func (t *Target) Gone() bool { return errors.Is(t.check(), errGone) }

// Read gives the outline.
func (t *Target) Read(ctx context.Context) (Outline, error) {
	err := t.check()
	if err != nil {
		return Outline{}, err
	}
	if t.access == nil {
		if t.access, err = openAccess(ctx, t.display); err != nil {
			return Outline{Missing: problem.From(err).Message}, nil
		}
	}
	windows, err := t.access.windowsOf(ctx, t.pid)
	if err != nil {
		return Outline{}, err
	}
	if len(windows) == 0 {
		return Outline{Missing: "this program tells the accessibility bus nothing"}, nil
	}
	t.frame = t.likeliest(ctx, windows)
	w := &walk{access: t.access, seen: map[object]bool{}, gtk4: t.access.isGTK4(ctx, t.frame)}
	err = w.visit(ctx, t.frame, 0, 0, "")
	for _, other := range windows {
		if role, _ := ask[uint32](ctx, t.access, other, "Accessible.GetRole"); err == nil && role == popupRole {
			err = w.visit(ctx, other, 0, 0, "")
		}
	}
	return w.Outline, err
}

// likeliest goes by title, and among equals by place, since AT-SPI does not name X windows.
func (t *Target) likeliest(ctx context.Context, windows []object) object {
	bounds, distances := t.display.bounds(t.handle), map[object]float64{}
	for _, w := range windows {
		is, _ := t.access.statesOf(ctx, w)
		box := t.access.extents(ctx, w, onScreen)
		apart := centre(scaled(box, scaleOf(box, bounds))).Sub(centre(bounds))
		if distances[w] = math.Hypot(float64(apart.X), float64(apart.Y)); !is.has(showing) {
			distances[w] += 1e7
		}
		if attribute[string](ctx, t.access, w, "Accessible", "Name") != t.Title {
			distances[w] += 1e6
		}
	}
	return slices.MinFunc(windows, func(a, b object) int { return int(distances[a] - distances[b]) })
}

// Settle gives the outline once the program has stopped changing it, or has had two seconds to.
func (t *Target) Settle(ctx context.Context) (now Outline, err error) {
	const calm = 150 * time.Millisecond
	t.display.awaitProgram(ctx, t.handle)
	since := time.Now()
	await(ctx, 2*time.Second, func() bool {
		before := now
		now, err = t.Read(ctx)
		if !slices.EqualFunc(before.Elements, now.Elements, func(a, b Element) bool { return a.String() == b.String() }) {
			since = time.Now()
		}
		return err != nil || time.Since(since) >= calm
	})
	if err != nil {
		await(ctx, time.Second, t.Gone) // a program that quits goes before its window does
	}
	return now, err
}

// place gives an element's box in the screen's pixels.
func (t *Target) place(ctx context.Context, e Element) image.Rectangle {
	bounds, frame := t.display.bounds(t.handle), t.access.extents(ctx, t.frame, onScreen)
	if !t.access.isGTK4(ctx, t.frame) {
		return scaled(t.access.extents(ctx, e.object, onScreen), scaleOf(frame, bounds))
	}
	// GTK 4 knows no place on the screen, and leaves out the shadow that it draws.
	if shadow := t.display.Words(t.handle, "_GTK_FRAME_EXTENTS"); len(shadow) == 4 {
		bounds = image.Rect(bounds.Min.X+int(shadow[0]), bounds.Min.Y+int(shadow[2]), bounds.Max.X-int(shadow[1]), bounds.Max.Y-int(shadow[3]))
	}
	return scaled(t.access.extents(ctx, e.object, inWindow), scaleOf(frame, bounds)).Add(bounds.Min)
}

// scaleOf is how many pixels a program's unit has, from the size that it gives its window.
func scaleOf(said, actual image.Rectangle) int {
	return max(1, int(math.Round(float64(actual.Dx())/float64(max(said.Dx(), actual.Dx()/4, 1)))))
}

func scaled(r image.Rectangle, scale int) image.Rectangle {
	return image.Rectangle{r.Min.Mul(scale), r.Max.Mul(scale)}
}

func centre(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// owns says whether a layer is one of the program's menus or tooltips.
func (t *Target) owns(l layer) bool { return l.popup && t.display.pid(l.window) == t.pid }

func (t *Target) uncovered() bool {
	layers, shown := t.display.above(t.handle)
	bounds := t.display.bounds(t.handle)
	return shown && !slices.ContainsFunc(layers, func(l layer) bool { return l.bounds.Overlaps(bounds) && !l.popup })
}

func (t *Target) hasKeyboard() bool {
	focus, err := xp.GetInputFocus(t.display.x).Reply()
	return err == nil && slices.Contains(t.display.lineage(focus.Focus), t.handle)
}

// raise asks the window manager to bring the window forward, unless ready holds already.
func (t *Target) raise(ctx context.Context, ready func() bool) {
	if ready() {
		return
	}
	const fromPerson = 2 // a window manager may ignore a program's own wish
	d := t.display
	t.raised = true
	d.send(d.root, xp.EventMaskSubstructureRedirect|xp.EventMaskSubstructureNotify, t.handle, "_NET_ACTIVE_WINDOW", fromPerson)
	await(ctx, time.Second, ready) // whoever acts checks again
	d.awaitProgram(ctx, t.handle)
}
