package tools

import "context"

// Setup is what whoever starts a task adds to its tools. The zero value suits the dock.
type Setup struct {
	// Out is the absolute folder for what the task saves and downloads; by default, the Space's
	// download folder.
	Out string
	// Uploads is the absolute folder under which the task may pick files. Empty allows none.
	Uploads string
	// Alone says that the Space was made for this task, so every download in it is the task's.
	Alone bool
	// Working, if set, hears of the tab that each call works in, before the call loads or does anything.
	Working func(tab string)
	// Handoff, if set, gives a tab to the person. It reports whether they have finished with it;
	// a caller that may not be kept waiting returns false at once.
	Handoff func(ctx context.Context, tab, reason string) (finished bool, err error)
}

// Configure holds from the next call on.
func (s *Session) Configure(setup Setup) {
	s.busy <- struct{}{}
	defer func() { <-s.busy }()
	s.setup = setup
}

// Fit scales the task's pages down to a window whose page area has this size, in
// device-independent pixels. Their layout stays as it is. It does not wait for a running call.
func (s *Session) Fit(width, height int) { s.window.Store(&[2]int{width, height}) }
