package beside

import (
	"context"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/problem"
	"alcove/spaces/chromium"
)

const clipboardWait = 3 * time.Second

// clipboard has the secret that a chrome has copied, until that chrome takes it back.
type clipboard struct {
	mu     sync.Mutex
	holder *view
	text   string
	expiry *time.Timer
}

// CopySecret puts text on the clipboard for a time, or until something else is copied.
func (s *Screen) CopySecret(text string, life time.Duration) {
	s.mu.Lock()
	holder := s.front
	s.mu.Unlock()
	c := &s.clipboard
	c.mu.Lock()
	defer c.mu.Unlock()
	c.clear()
	if holder == nil || holder.useClipboard("beside.copy", text) != nil {
		s.config.Report(problem.New("the clipboard did not take it").WithHint("click in Alcove's window, and copy it again"))
		return
	}
	c.holder, c.text, c.expiry = holder, text, time.AfterFunc(life, s.ClearSecret)
}

// ClearSecret ends that time now.
func (s *Screen) ClearSecret() {
	s.clipboard.mu.Lock()
	defer s.clipboard.mu.Unlock()
	s.clipboard.clear()
}

// leave clears what a view that is closing has copied.
func (c *clipboard) leave(v *view) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.holder == v {
		c.clear()
	}
}

func (c *clipboard) clear() {
	if c.holder != nil {
		c.expiry.Stop()
		_ = c.holder.useClipboard("beside.uncopy", c.text) // it fails only if the chrome has gone
		c.holder, c.text = nil, ""
	}
}

// useClipboard feigns the focus, without which a page may not use it.
func (v *view) useClipboard(function, text string) error {
	v.screen.mu.Lock()
	page := v.page
	v.screen.mu.Unlock()
	if page == nil {
		return chromium.ErrGone
	}
	ctx, cancel := context.WithTimeout(context.Background(), clipboardWait)
	defer cancel()
	_ = page.Invoke(ctx, 0, "beside.hush", nil, true)
	_ = proto.EmulationSetFocusEmulationEnabled{Enabled: true}.Call(page.With(ctx))
	err := page.Invoke(ctx, 0, function, nil, text)
	_ = page.Send(proto.EmulationSetFocusEmulationEnabled{})
	_ = page.Send(proto.RuntimeEvaluate{Expression: "beside.hush(false)"})
	return err
}
