package spaces

import (
	"context"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/companion"
)

// firstPage is the page for which a Chromium is started. Its window is built while the companion's
// worker starts, which saves a sixth of the start. Its request is held until the Space is ready,
// so that no report of it is missed and no extension's rule is escaped.
type firstPage struct {
	tab    *tab
	url    string
	target proto.TargetTargetID // empty until it is open
}

// firstPageOf is nil for a tab that cannot go ahead: only a request to the web can be held.
func (s *Space) firstPageOf(t *tab) *firstPage {
	s.mu.Lock()
	defer s.mu.Unlock()
	if t == nil || !strings.HasPrefix(t.url, "http://") && !strings.HasPrefix(t.url, "https://") {
		return nil
	}
	return &firstPage{tab: t, url: t.url}
}

func (p *firstPage) open(ctx context.Context, b *Browser) error {
	if p == nil {
		return nil
	}
	if err := b.holdNewPages(ctx, true); err != nil {
		return err
	}
	// If Chromium refuses the address, the tab's own attempt will say so.
	if created, err := (proto.TargetCreateTarget{URL: p.url, BrowserContextID: b.Context, NewWindow: true}).Call(b.Root().With(ctx)); err == nil {
		p.target = created.TargetID
	}
	return nil
}

// bindFirst gives the page to its tab, or closes it if the tab has closed or gone elsewhere meanwhile.
func (s *Space) bindFirst(ctx context.Context, b *Browser, p *firstPage) {
	if p == nil || p.target == "" {
		return
	}
	s.mu.Lock()
	stillThere := p.tab.url == p.url
	s.mu.Unlock()
	if stillThere {
		_ = s.bindNew(b, p.tab, func(ctx context.Context) (companion.Tab, error) { return b.companion.ByTarget(ctx, p.target) })
	}
	s.mu.Lock()
	bound := s.byTarget(p.target) != nil
	s.mu.Unlock()
	if !bound {
		_, _ = proto.TargetCloseTarget{TargetID: p.target}.Call(b.Root().With(ctx))
	}
}

// release lets the request go. It fails only with the Chromium, whose end is noticed elsewhere.
func (p *firstPage) release(ctx context.Context, b *Browser) {
	if p != nil {
		_ = b.holdNewPages(ctx, false)
	}
}

func (b *Browser) holdNewPages(ctx context.Context, hold bool) error {
	request := proto.TargetSetAutoAttach{AutoAttach: hold, WaitForDebuggerOnStart: hold, Flatten: true}
	if hold {
		request.Filter = proto.TargetTargetFilter{{Type: "page"}}
	}
	return request.Call(b.Root().With(ctx))
}
