package tools

import (
	"cmp"
	"context"
	"time"

	"alcove/agent/desktop"
)

// Setup is what whoever starts a task adds to its tools. The zero value suits the dock.
type Setup struct {
	// Out is the absolute folder for what the task saves and downloads; by default, the Space's
	// download folder.
	Out string
	// Uploads is the absolute folder under which the task may pick files. Empty allows none.
	Uploads string
	// Attached are the absolute paths of files that the person gave the task, wherever they lie.
	Attached []string
	// Alone says that the Space was made for this task, so every download in it is the task's.
	Alone bool
	// Working, if set, hears of the tab that each call works in, before the call loads or does anything.
	Working func(tab string)
	// Handoff, if set, gives a tab to the person. It reports whether they have finished with it;
	// a caller that may not be kept waiting returns false at once.
	Handoff func(ctx context.Context, tab, reason string) (finished bool, err error)
	// After such a Handoff, Lent says whether the person has yet to give the tab back, and Resume takes it back.
	Lent   func() bool
	Resume func()
	// TypePasswords lets the task type into password fields.
	TypePasswords bool
	// Logins are saved ones that the task may fill wherever it works, even in a Private Space.
	Logins []Granted
	// KeepScreenshots has each screenshot saved in Out as well.
	KeepScreenshots bool
	// Desktop, if set, runs the tools of DesktopTable.
	Desktop *desktop.Control
	// Extra are tools beside those of the table.
	Extra []Tool
	// Saved, if set, hears of each file that the task has made. After an interruption, Since is when
	// the task first began: a file equal to one that was made since then is not kept twice.
	Saved func(path string)
	Since time.Time
	// Lean shortens long replies against the turn's earlier ones. Whoever sets it must call Forget
	// whenever the model loses them, which nobody can tell of an MCP client.
	Lean bool
}

// Configure holds from the next call on.
func (s *Session) Configure(setup Setup) {
	s.busy <- struct{}{}
	defer func() { <-s.busy }()
	s.files.stop() // to start again with the new folder
	setup.Out = cmp.Or(setup.Out, s.home.DownloadFolder())
	s.setup = setup
}
