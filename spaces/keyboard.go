package spaces

import (
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

const focusPoll = 10 * time.Millisecond

// Keyboard reaches the page at the front of a pane. Its methods do not wait.
type Keyboard struct {
	space   *Space
	browser *Browser
}

// Focus brings a pane to the front of the desktop, and gives it the keyboard.
func (k Keyboard) Focus(id chromium.WindowID) {
	k.withFront(id, func(t *tab) { _ = k.browser.Root().Send(proto.TargetActivateTarget{TargetID: t.page.target}) })
}

// Press sends a key that Chromium acts on if the page does not.
func (k Keyboard) Press(id chromium.WindowID, key proto.InputDispatchKeyEvent) {
	k.withFront(id, func(t *tab) {
		k.space.inBackground(func(ctx context.Context) {
			if session, err := k.space.Session(ctx, t.id); err == nil {
				awaitFocus(ctx, session)
				for _, key.Type = range []proto.InputDispatchKeyEventType{"rawKeyDown", "keyUp"} {
					_ = session.Send(key)
				}
			}
		})
	})
}

// awaitFocus is needed because a window acts on no shortcut until the desktop has made it the active one.
func awaitFocus(ctx context.Context, page *chromium.Session) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	for focused := false; page.Evaluate(ctx, 0, "document.hasFocus()", &focused) == nil && !focused; {
		time.Sleep(focusPoll)
	}
}

// withFront holds both locks: a tab that was raised just as another opened would cover that one.
func (k Keyboard) withFront(id chromium.WindowID, use func(*tab)) {
	s := k.space
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inBackground(func(context.Context) {
		s.opening.Lock()
		defer s.opening.Unlock()
		s.mu.Lock()
		defer s.mu.Unlock()
		if p := k.browser.panes[id.Window]; p != nil && p.front != nil && p.front.live() {
			use(p.front)
		}
	})
}
