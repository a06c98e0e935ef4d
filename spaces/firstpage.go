package spaces

import (
	"context"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/companion"
	"alcove/spaces/extensions"
)

// firstPage is the page for which a Chromium is started. Its window is built while the companion's
// worker starts, and its request is held until then, so that its reports are heard. That of its
// visit can still be missed, in a new profile or where a site's own service worker answers first.
type firstPage struct {
	tab    *tab
	url    string
	target proto.TargetTargetID // empty until it is open
}

// firstPageOf is nil for a tab that cannot go ahead. Only a request to the web can be held, and
// one that began before an extension was restored would escape its rules.
func (s *Space) firstPageOf(ctx context.Context, t *tab) *firstPage {
	if t == nil || !extensions.NoneToRestore(ctx, s.db) {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !strings.HasPrefix(t.url, "http://") && !strings.HasPrefix(t.url, "https://") {
		return nil
	}
	return &firstPage{tab: t, url: t.url}
}

func (p *firstPage) open(ctx context.Context, b *Browser) error {
	if p == nil {
		return nil
	}
	hold := proto.FetchEnable{Patterns: []*proto.FetchRequestPattern{{URLPattern: "*", ResourceType: proto.NetworkResourceTypeDocument}}}
	if err := hold.Call(b.Root().With(ctx)); err != nil {
		return err
	}
	// If Chromium refuses the address, the tab's own attempt will say so.
	create := proto.TargetCreateTarget{URL: p.url, BrowserContextID: b.Context, NewWindow: true, Background: b.neighbour != nil}
	if created, err := create.Call(b.Root().With(ctx)); err == nil {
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
	if bound {
		p.tab.page.unvisited = true
	}
	s.mu.Unlock()
	if !bound {
		_, _ = proto.TargetCloseTarget{TargetID: p.target}.Call(b.Root().With(ctx))
	}
}

// release lets the request go. It fails only with the Chromium, whose end is noticed elsewhere.
func (p *firstPage) release(ctx context.Context, b *Browser) {
	if p != nil {
		_ = proto.FetchDisable{}.Call(b.Root().With(ctx))
	}
}
