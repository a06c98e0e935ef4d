package beside

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/assets"
	"alcove/shell/window"
	"alcove/spaces/chromium"
	"alcove/spaces/companion"
)

const (
	binding = "tellAlcove"
	loaded  = companion.Happening("loaded")
	// leaveWait is how long the owner has to close a view whose chrome the person has closed. If it
	// does not, it has a question to ask first, and needs the chrome back.
	leaveWait = 1500 * time.Millisecond
	// callEcho is how late the chrome may come to the front after it was called there.
	callEcho = 2 * time.Second
)

// OpenWebview opens the chrome's window.
func (v *view) OpenWebview(ctx context.Context, site window.Site, dir string) (*window.Webview, error) {
	v.screen.mu.Lock()
	dismissed := v.dismissed
	v.dismissed = false
	v.screen.mu.Unlock()
	if dismissed {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(leaveWait):
		}
	}
	stopHearing := func() {}
	return window.Host{
		Flags: []string{fmt.Sprintf("--window-size=%d,%d", usualColumn, promptHeight)},
		Watch: func(group int) func() {
			return func() {
				stopHearing()
				v.screen.change(func() {
					if v.chrome != nil && v.chrome.window.ID.Group == group {
						v.chrome, v.page = nil, nil
					}
				})
			}
		},
		Adopt: func(ctx context.Context, w chromium.Window, page *chromium.Session) error {
			stopHearing = v.hearChrome(page)
			return v.adoptChrome(ctx, w, page)
		},
	}.OpenWebview(ctx, site, dir)
}

func (v *view) adoptChrome(ctx context.Context, w chromium.Window, page *chromium.Session) error {
	shortcuts := companion.Shortcuts{Taken: []string{"Escape"}}
	if v.kind == pair {
		shortcuts = v.screen.config.ChromeKeys()
	}
	for _, call := range []proto.Request{
		proto.RuntimeEnable{}, proto.PageEnable{}, proto.RuntimeAddBinding{Name: binding},
		proto.PageAddScriptToEvaluateOnNewDocument{Source: shortcuts.Declare(assets.BesideChrome), RunImmediately: true},
	} {
		if err := page.Call(ctx, call.ProtoReq(), call, nil); err != nil {
			return err
		}
	}
	p, err := newPane(ctx, w)
	if err != nil {
		return err
	}
	var room chromium.Rect
	if err := page.Invoke(ctx, 0, "beside.workArea", &room); err != nil {
		return err
	}
	v.screen.change(func() {
		first := v.workArea.Width == 0
		p.view, v.chrome, v.page, v.owed = v, p, page, true
		v.chromeCalled = time.Now() // a new window takes the keyboard
		v.tookKeyboard()
		if first {
			v.workArea = room
			v.begin()
		}
	})
	return nil
}

func (v *view) measureWorkArea(ctx context.Context) {
	v.screen.mu.Lock()
	page := v.page
	v.screen.mu.Unlock()
	var room chromium.Rect
	if page != nil && page.Invoke(ctx, 0, "beside.workArea", &room) == nil && room.Width > 0 {
		v.screen.change(func() { v.workArea = room })
	}
}

// hearChrome follows assets/beside/chrome.ts. A page that is destroyed without having crashed was closed by the person.
func (v *view) hearChrome(page *chromium.Session) (stop func()) {
	crashed := false
	return page.Conn().Subscribe(func(e chromium.Event) {
		var news companion.WindowNews
		if _, ok := chromium.As[proto.TargetTargetCrashed](e); ok {
			crashed = true
		} else if gone, ok := chromium.As[proto.TargetDetachedFromTarget](e); ok && gone.SessionID == page.ID() && !crashed {
			v.screen.change(func() {
				if v.dismissed = true; !v.closed {
					v.owner.CloseRequested()
				}
			})
			_ = page.Conn().Root().Send(proto.BrowserClose{}) // on a Mac it would run on with no window
		} else if called, ok := chromium.As[proto.RuntimeBindingCalled](e); ok && json.Unmarshal([]byte(called.Payload), &news) == nil {
			v.screen.change(func() { v.happenedInChrome(news) })
		}
	})
}

func (v *view) happenedInChrome(news companion.WindowNews) {
	switch news.What {
	case loaded:
		v.title = ""
	case companion.Focused:
		v.tookKeyboard()
		switch {
		case v.owed || v.given == v.chrome || v.given == nil || v.given.view != v:
		case v.given.settling() || time.Since(v.chromeCalled) < callEcho: // not the person's doing, so the page is still to have it
			v.owed = true
		default:
			v.wantsPage, v.given, v.left = false, v.chrome, v.given
		}
	case companion.Pressed:
		v.wantsPage, v.given, v.left = false, v.chrome, nil
	case companion.Shortcut:
		v.tookKeyboard()
		v.queue(window.Key{Chord: news.Chord, Pass: func() { v.press(news.Chord) }})
	}
}

func (v *view) retitle() {
	if v.title != v.scene.Title {
		v.title = v.scene.Title
		quoted, _ := json.Marshal(v.title)
		_ = v.page.Send(proto.RuntimeEvaluate{Expression: "document.title = " + string(quoted)})
	}
}
