// Package screen hears from the desktop, over D-Bus, that the person has gone: the screen has
// locked, or the machine is going to sleep.
package screen

import (
	"context"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"

	"alcove/bus"
)

const login = "org.freedesktop.login1"

// Watch calls ready once it is listening, and then locked at each such signal, until ctx ends.
// A bus that is not there is no error: the desktop then has no way to say.
func Watch(ctx context.Context, ready, locked func()) {
	var listening sync.WaitGroup
	listen := func(connect func(...dbus.ConnOption) (*dbus.Conn, error), matches ...[]dbus.MatchOption) {
		conn, err := connect(dbus.WithContext(ctx))
		if err != nil {
			return
		}
		signals := make(chan *dbus.Signal, 16) // closed with the connection
		conn.Signal(signals)
		for _, match := range matches {
			_ = conn.AddMatchSignalContext(ctx, match...)
		}
		listening.Go(func() {
			for signal := range signals {
				if saysLocked(signal) {
					locked()
				}
			}
		})
	}
	if bus.HasSession() {
		// GNOME, KDE, Cinnamon, MATE and Xfce each have a ScreenSaver interface of their own name.
		listen(dbus.ConnectSessionBus, []dbus.MatchOption{dbus.WithMatchMember("ActiveChanged")})
	}
	listen(dbus.ConnectSystemBus,
		[]dbus.MatchOption{dbus.WithMatchInterface(login + ".Session"), dbus.WithMatchMember("Lock")},
		[]dbus.MatchOption{dbus.WithMatchInterface(login + ".Manager"), dbus.WithMatchMember("PrepareForSleep")},
		[]dbus.MatchOption{dbus.WithMatchMember("PropertiesChanged"), dbus.WithMatchArg(0, login+".Session")},
	)
	ready()
	listening.Wait()
}

// saysLocked trusts any sender, and any session: locking too often gives nothing away.
func saysLocked(s *dbus.Signal) bool {
	switch {
	case s.Name == login+".Session.Lock":
		return true
	case strings.HasSuffix(s.Name, ".ScreenSaver.ActiveChanged"), s.Name == login+".Manager.PrepareForSleep":
		return len(s.Body) > 0 && s.Body[0] == true
	case strings.HasSuffix(s.Name, ".PropertiesChanged") && len(s.Body) > 1:
		changed, _ := s.Body[1].(map[string]dbus.Variant)
		return changed["LockedHint"].Value() == true
	}
	return false
}
