// Package notify shows a notification on the desktop, over D-Bus.
package notify

import (
	"context"
	"errors"
	"html"
	"time"

	"github.com/godbus/dbus/v5"

	"alcove/bus"
)

const (
	service = "org.freedesktop.Notifications"
	path    = "/org/freedesktop/Notifications"
	// callWait keeps a daemon that hangs from holding up Alcove's end.
	callWait = 3 * time.Second
)

// Show keeps a notification up until ctx ends, and calls clicked when the person clicks it.
// Desktops keep a history of notifications, so its words must not be a page's.
func Show(ctx context.Context, title, body string, clicked func()) error {
	return show(ctx, ctx.Done(), title, body, clicked)
}

// Leave is Show for news that stays up after ctx has ended, and Alcove with it. Only outdated takes it down.
func Leave(ctx context.Context, outdated <-chan struct{}, title, body string, clicked func()) error {
	return show(ctx, outdated, title, body, clicked)
}

func show(ctx context.Context, outdated <-chan struct{}, title, body string, clicked func()) error {
	if !bus.HasSession() {
		return errors.New("there is no D-Bus session")
	}
	// The connection outlasts ctx, to take the notification down.
	life, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer hangUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(callWait, hangUp) })()
	conn, err := dbus.ConnectSessionBus(dbus.WithContext(life))
	if err != nil {
		return err
	}
	signals := make(chan *dbus.Signal, 8) // closed with the connection
	conn.Signal(signals)
	if err := conn.AddMatchSignal(dbus.WithMatchSender(service), dbus.WithMatchInterface(service), dbus.WithMatchMember("ActionInvoked")); err != nil {
		return err
	}

	const replacesNone, neverExpires = uint32(0), int32(0)
	daemon, id := conn.Object(service, path), uint32(0)
	hints := map[string]dbus.Variant{"desktop-entry": dbus.MakeVariant("alcove")}
	err = daemon.Call(service+".Notify", 0, "Alcove", replacesNone, "", title, html.EscapeString(body), []string{"default", "Show"}, hints, neverExpires).Store(&id)
	if err != nil {
		return err
	}
	for {
		select {
		case signal, open := <-signals:
			if !open {
				return nil
			}
			if signal.Name == service+".ActionInvoked" && len(signal.Body) > 0 && signal.Body[0] == id {
				clicked()
			}
			continue
		case <-ctx.Done():
		case <-outdated:
		}
		select {
		case <-outdated:
			return daemon.Call(service+".CloseNotification", 0, id).Err
		default:
			return nil
		}
	}
}
