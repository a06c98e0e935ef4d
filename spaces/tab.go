package spaces

import (
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/problem"
	"alcove/spaces/chromium"
)

// State is what a tab is doing.
type State string

// The states of a tab.
const (
	Active     State = "active"
	Background State = "background"
	Hibernated State = "hibernated"
	Crashed    State = "crashed"
)

var (
	pageCrash    = problem.New("this page has crashed").WithHint("reload it to carry on")
	browserCrash = problem.New("this Space's browser ended unexpectedly").WithHint("reload to start it again")
)

// Tab is a view of a tab at one moment.
type Tab struct {
	ID, URL, Title string
	State          State
	Active         bool   // the Space's chosen tab, whatever its State
	Icon           string // a key for Space.Icon
	Owner          string // the thread whose task owns it; empty for the person's
	Opener         string // the id of the tab whose page opened it
	Error          string // why it did not load, or why it crashed
	Crash          *problem.Error

	Folder string // the id of the folder that it is in
	Beside string // the id of the other tab of its split view

	Pinned, Muted, Selected bool
	Loading, Audible, Popup bool
	CanGoBack, CanGoForward bool

	// These are set only while it has a page.
	Target proto.TargetTargetID
	Pane   chromium.WindowID
}

// tab lasts from opening to closing, across sleep, crashes and restarts.
type tab struct {
	id, url, title, icon string
	owner                string
	opener               *tab
	loadError            string
	arrival              arrival
	fromOutside          bool // another program opened it, and no rule chose its Space
	hasOpener            bool // its page can reach window.opener
	crash                *problem.Error
	signingIn            signingIn
	page                 *page // nil while Chromium has no tab for it

	pinned, muted, selected bool
	folder                  *Folder   // shared by the tabs in it
	split                   *split    // shared with its partner
	trail                   *trail    // set while it hibernates
	usedAt                  time.Time // when its idle time began
}

// page is the part of a tab that lives in Chromium.
type page struct {
	id       int
	pane     *pane
	target   proto.TargetTargetID
	session  *chromium.Session // attached on first need
	iconURL  string
	beyond   trail  // what lies before and after its own history
	walked   *trail // all of its history, as last read
	discards int    // how often it has been discarded
	split    int    // the id of Chromium's own split view, or zero
	leaving  bool   // on its way to a pane of its own
	visit    visit
	// unvisited marks a first page until its visit is reported, or it has loaded without that.
	unvisited bool

	loading, audible, muted, discarded bool
	canGoBack, canGoForward            bool
}

func (t *tab) live() bool { return t.page != nil && !t.page.discarded }

func (s *Space) view(t *tab) Tab {
	v := Tab{
		ID: t.id, URL: t.url, Title: t.title, Icon: t.icon, Owner: t.owner,
		Active: t == s.active, Error: t.loadError, Crash: t.crash,
		Pinned: t.pinned, Muted: t.muted, Selected: t.selected,
	}
	if t.folder != nil {
		v.Folder = t.folder.ID
	}
	if partner := t.partner(); partner != nil {
		v.Beside = partner.id
	}
	if t.opener != nil {
		v.Opener = t.opener.id
	}
	switch {
	case t.crash != nil:
		v.State, v.Error = Crashed, t.crash.Message
	case !t.live():
		v.State = Hibernated
	default:
		if v.State = Background; v.Active {
			v.State = Active
		}
		p := t.page
		v.Muted = t.muted || s.private && p.muted // with another tab of its site
		v.Loading, v.Audible, v.Popup = p.loading, p.audible, t.opener != nil && !p.pane.ours
		v.CanGoBack, v.CanGoForward = p.canGoBack, p.canGoForward
		v.Target, v.Pane = p.target, p.pane.id
	}
	return v
}

// Tabs lists the tabs in deck order.
func (s *Space) Tabs() []Tab {
	s.mu.Lock()
	defer s.mu.Unlock()
	views := make([]Tab, len(s.tabs))
	for i, t := range s.tabs {
		views[i] = s.view(t)
	}
	return views
}

// Tab looks one up.
func (s *Space) Tab(id string) (Tab, error) {
	t, err := s.lookUp(id)
	if err != nil {
		return Tab{}, err
	}
	return s.snapshot(t), nil
}

// ActiveTab is the tab that the Space shows, if it has one.
func (s *Space) ActiveTab() (Tab, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.active == nil {
		return Tab{}, false
	}
	return s.view(s.active), true
}

func (s *Space) snapshot(t *tab) Tab {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.view(t)
}

func (s *Space) lookUp(id string) (*tab, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := s.indexOf(id); i >= 0 {
		return s.tabs[i], nil
	}
	return nil, unknownTab(id)
}

func (s *Space) byTarget(target proto.TargetTargetID) *tab {
	for _, t := range s.tabs {
		if t.page != nil && target != "" && t.page.target == target {
			return t
		}
	}
	return nil
}

func unknownTab(id string) error {
	return problem.Bad("there is no tab %q", id).WithHint("`alcove tab list` shows the open ones")
}
