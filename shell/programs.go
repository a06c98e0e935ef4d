package shell

import (
	"alcove/agent/desktop"
	"alcove/shell/api"
)

// desktopControl is how agents use other programs.
func (a *App) desktopControl() *desktop.Control {
	return desktop.New(desktop.Config{
		Enabled: func() bool { return a.preferences().Desktop.Enabled },
		StopKey: func() string {
			if stop, err := a.preferences().keys.find("agent.stop-all"); err == nil && len(stop.Keys) > 0 {
				return stop.Keys[0]
			}
			return ""
		},
		Stop: func() { a.spawn(func() { _, _ = a.stopAgents(a.life, api.None{}) }) }, // it never fails
	})
}
