package spaces

import (
	"context"
	"errors"
	"slices"

	"github.com/go-rod/rod/lib/proto"

	"alcove/problem"
	"alcove/spaces/chromium"
)

// usualToolbar is the height of Chromium 156's tab strip and toolbar, for when measuring fails.
const usualToolbar = 87

// Display takes in the windows of Spaces, so that a frame can show them.
type Display interface {
	// Watch keeps the windows that a process group opens off the desktop.
	Watch(group int) (stop func())
	// Adopt makes a pane of a window, with toolbar device-independent pixels cropped off its top.
	Adopt(ctx context.Context, w chromium.Window, toolbar int) error
	// KeepDrawing says whether a process group's panes must go on drawing while out of sight.
	KeepDrawing(group int, keep bool)
}

// pane is one Chromium window. It shows one of its tabs at a time.
type pane struct {
	id      chromium.WindowID
	forTask bool // its first tab was a task's
	ours    bool // made by Alcove, so not a pop-up's window, and able to take more tabs
	tabs    int
	front   *tab
	// awaited was asked to the front. Until it is there, reports of other tabs are out of date.
	awaited *tab
	// blank is a page of no tab, which stands in front of hibernated ones.
	blank proto.TargetTargetID
}

func (s *Space) joinPane(b *Browser, t *tab, window proto.BrowserWindowID) {
	p := b.panes[window]
	if p == nil {
		p = &pane{id: b.process.Window(window).ID, forTask: t.owner != "", ours: t.page.leaving, front: t}
		b.panes[window] = p
		if b.display != nil {
			s.inBackground(func(ctx context.Context) {
				if err := b.adopt(ctx, b.process.Window(window)); errors.Is(err, context.DeadlineExceeded) {
					s.manager.config.Report(problem.New("a page's window did not come into Alcove's").WithHint("close its tab and open it again"))
				}
				s.manager.config.Changed()
			})
		}
	}
	p.tabs++
	t.page.pane = p
}

func (s *Space) leavePane(b *Browser, t *tab) {
	p := t.page.pane
	if p == nil {
		return
	}
	if p.front == t {
		p.front = nil
	}
	if p.awaited == t {
		p.awaited = nil
	}
	if p.tabs--; p.tabs == 0 {
		delete(b.panes, p.id.Window)
		s.uncover(b, p)
	}
}

// paneOf is where an owner's next tab goes, or nil if it needs a new pane. A task's always does,
// so that the person can watch one of its tabs, or take it over, while it works in another.
func (b *Browser) paneOf(owner string, aside []string) *pane {
	for _, p := range b.panes {
		if p.ours && !p.forTask && owner == "" && (p.front == nil || !slices.Contains(aside, p.front.id)) {
			return p
		}
	}
	return nil
}

func (b *Browser) hasTaskPane() bool {
	for _, p := range b.panes {
		if p.forTask {
			return true
		}
	}
	return false
}

// adopt measures the toolbar while the window still has the size that Chromium gave it.
func (b *Browser) adopt(ctx context.Context, w chromium.Window) error {
	height, err := w.Height(ctx)
	if err != nil {
		return err
	}
	page, err := b.companion.PageHeight(ctx, w.ID.Window)
	if err != nil || page == 0 {
		page = height - usualToolbar
	}
	return b.display.Adopt(ctx, w, height-page)
}

// KeepDrawing keeps hidden panes from resting until stop is called. A screenshot of a resting
// one never finishes.
func (s *Space) KeepDrawing() (stop func()) {
	count := func(change int) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.onlookers += change
		s.tellDisplay()
	}
	count(+1)
	return func() { count(-1) }
}

func (s *Space) tellDisplay() {
	if b := s.browser; b != nil && b.display != nil {
		b.display.KeepDrawing(b.process.Group(), s.onlookers > 0)
	}
}

// Raise brings a tab to the front of its pane, unless that would cover the active one.
func (s *Space) Raise(ctx context.Context, id string) error {
	t, err := s.lookUp(id)
	if err != nil {
		return err
	}
	s.mu.Lock()
	if !t.live() || t.page.pane.front == t || s.active != nil && t.page.pane.front == s.active {
		s.mu.Unlock()
		return nil
	}
	b, target := s.browser, t.page.target
	t.page.pane.front, t.page.pane.awaited = t, t
	s.mu.Unlock()
	return proto.TargetActivateTarget{TargetID: target}.Call(b.Root().With(ctx))
}

// Focus puts Chromium's own focus on a tab's page. It may be in the cropped toolbar, as it is
// on a blank tab, and typing would then go where nobody can see it.
func (s *Space) Focus(ctx context.Context, id string) error {
	if b := s.running(); b != nil && b.neighbour != nil {
		return nil // the toolbar shows, and this would take the keyboard from other programs
	}
	session, err := s.Session(ctx, id)
	if err != nil {
		return err
	}
	return proto.PageBringToFront{}.Call(session.With(ctx))
}

// raised follows Chromium when it changes the tab that the person sees, as it does for a dialog.
func (s *Space) raised(t *tab) {
	p := t.page.pane
	if t.page.leaving { // it is at the front of its new pane
		return
	}
	if p.awaited != nil {
		if p.awaited == t {
			p.awaited = nil
		}
		return
	}
	if p.front != nil && p.front == s.active {
		s.active = t
	}
	p.front = t
}

// ShowingAside says which tabs other windows show beside their Space's active one. New pages stay
// out of their panes.
func (m *Manager) ShowingAside(ids ...string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.aside = ids
}

func (m *Manager) tabsAside() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.aside
}
