package shell

import (
	"slices"

	"alcove/shell/api"
	"alcove/shell/window"
	"alcove/spaces"
)

// This file is what the person does in a guest's window, as its frame's window.Owner hears it.

// Chromium runs these commands itself for the same keys. The others need a chrome.
var chromiumsCommands = []string{"tab.back", "tab.forward", "tab.reload", "tab.reload-fresh"}

// Ready implements window.Owner.
func (w *guestWindow) Ready() {}

// Key implements window.Owner.
func (w *guestWindow) Key(key window.Key) {
	frame, _ := w.current()
	request, polite, bound := w.guest.app.commands.forKey(key.Chord)
	chosen, _, _ := w.guest.app.preferences().keys.forKey(key.Chord)
	guard := focusGuard{w.guest.app, w.life, frame, func() (*spaces.Space, spaces.Tab) {
		_, tab := w.current()
		return w.guest.space, tab
	}}
	switch {
	case frame == nil:
	case chosen.Command == "agent.stop-all":
		w.guest.app.spawn(func() { _, _ = w.guest.app.stopAgents(w.life, api.None{}) })
	case request.Command == "tab.close" || request.Command == "window.close":
		w.CloseRequested()
	case polite:
		guard.offer(key, func() {})
	case key.Chord == "Tab" || key.Chord == "Shift+Tab":
		guard.pass(key, func() {})
	case bound && !slices.Contains(chromiumsCommands, request.Command), slices.Contains(toolbarKeys, key.Chord):
	default:
		if key.Chord != "" {
			w.touched()
		}
		key.Pass()
	}
}

// PagePressed implements window.Owner.
func (w *guestWindow) PagePressed() { w.answering.Go(w.touched) }

// StateChanged implements window.Owner.
func (w *guestWindow) StateChanged() { w.guest.app.changed() }

// CloseRequested implements window.Owner.
func (w *guestWindow) CloseRequested() {
	handedOff := w.guest.openHandoff() != nil // now: side by side the page goes with its window, which ends a handoff
	w.answering.Go(func() { w.dismissed(handedOff) })
}

func (w *guestWindow) touched() {
	_, tab := w.current()
	w.guest.space.TouchedTab(tab.ID)
}

// dismissed ends the visit. After a handoff it means "done", and the sign-in is kept for the agent.
func (w *guestWindow) dismissed(handedOff bool) {
	if w.guest.endHandoff(); !handedOff {
		w.guest.agent.End(errWindowClosed)
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.putAway = true
	w.guest.app.changed()
}
