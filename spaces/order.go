package spaces

import (
	"slices"

	"alcove/problem"
)

// Place is a spot in the deck.
type Place struct {
	Before string // a tab's id; empty for the end
	Folder string // a folder's id; empty for none
	Pinned bool
}

// Put moves tabs to a place, in the order that they have now.
func (s *Space) Put(ids []string, place Place) error {
	if place.Pinned && place.Folder != "" {
		return problem.Bad("a pinned tab cannot be in a folder")
	}
	return s.changeTabs(ids, func(moving []*tab) (err error) {
		at := len(s.tabs)
		if place.Before != "" {
			if at = s.indexOf(place.Before); at < 0 {
				return unknownTab(place.Before)
			}
		}
		var into *Folder
		if place.Folder != "" {
			if into, err = s.folder(place.Folder); err != nil {
				return err
			}
			// A place beyond the folder would take the whole folder there.
			if staying := without(s.tabsIn(into), moving); len(staying) > 0 {
				at = min(max(at, slices.Index(s.tabs, staying[0])), slices.Index(s.tabs, staying[len(staying)-1])+1)
			}
		}
		for _, t := range moving {
			t.pinned, t.folder = place.Pinned, into
		}
		s.moveTo(moving, at)
		return nil
	})
}

// Pin keeps tabs at the top of the deck, and awake; or lets them go.
func (s *Space) Pin(ids []string, pinned bool) error {
	return s.changeTabs(ids, func(tabs []*tab) error {
		for _, t := range tabs {
			if t.pinned = pinned; pinned {
				t.folder = nil
			}
		}
		return nil
	})
}

// Shift moves tabs one step down the deck, or up. A step leads into an open folder or out of
// one, but never in or out of the pinned tabs. A folder's tabs all together take it along.
func (s *Space) Shift(ids []string, down bool) error {
	return s.changeTabs(ids, func(moving []*tab) error {
		if down { // the same step, in a mirror
			slices.Reverse(s.tabs)
			slices.Reverse(moving)
			defer func() { slices.Reverse(s.tabs) }()
		}
		s.shiftUp(moving)
		return nil
	})
}

func (s *Space) shiftUp(moving []*tab) {
	lead := moving[0]
	moving = slices.DeleteFunc(moving, func(t *tab) bool { return t.pinned != lead.pinned })
	at, into := slices.Index(s.tabs, lead), lead.folder
	wholeFolder := into != nil && len(without(s.tabsIn(into), moving)) == 0
	var above *tab
	if at > 0 && s.tabs[at-1].pinned == lead.pinned {
		above = s.tabs[at-1]
	}
	switch {
	case into != nil && !wholeFolder && (above == nil || above.folder != into):
		into = nil
	case above == nil:
	case above.folder == nil || above.folder == into:
		at--
	case above.folder.Collapsed || wholeFolder:
		at -= len(s.tabsIn(above.folder))
	default:
		into = above.folder
	}
	for _, t := range moving {
		t.folder = into
	}
	s.moveTo(moving, at)
}

// Select makes these the tabs that commands act on together, until another tab becomes active.
func (s *Space) Select(ids []string) (err error) {
	s.change(func() {
		var chosen []*tab
		if chosen, err = s.inDeckOrder(ids); err == nil {
			s.selectOnly(chosen)
		}
	})
	return err
}

func (s *Space) selectOnly(chosen []*tab) {
	for _, t := range s.tabs {
		t.selected = false
	}
	for _, t := range chosen {
		t.selected = true
	}
}

// changeTabs runs apply under the lock on at least one tab, and puts the deck in order after it.
func (s *Space) changeTabs(ids []string, apply func([]*tab) error) (err error) {
	s.change(func() {
		var tabs []*tab
		if tabs, err = s.inDeckOrder(ids); len(tabs) > 0 {
			err = apply(tabs)
			s.settleOrder()
		}
	})
	return err
}

func (s *Space) inDeckOrder(ids []string) ([]*tab, error) {
	for _, id := range ids {
		if s.indexOf(id) < 0 {
			return nil, unknownTab(id)
		}
	}
	return s.tabsWhere(func(t *tab) bool { return slices.Contains(ids, t.id) }), nil
}

func (s *Space) indexOf(id string) int {
	return slices.IndexFunc(s.tabs, func(t *tab) bool { return t.id == id })
}

func (s *Space) tabsWhere(holds func(*tab) bool) []*tab {
	return slices.DeleteFunc(slices.Clone(s.tabs), func(t *tab) bool { return !holds(t) })
}

func without(tabs, unwanted []*tab) []*tab {
	return slices.DeleteFunc(slices.Clone(tabs), func(t *tab) bool { return slices.Contains(unwanted, t) })
}

// moveTo gathers tabs in front of the one that is now at an index.
func (s *Space) moveTo(moving []*tab, at int) {
	s.tabs = slices.Concat(without(s.tabs[:at], moving), moving, without(s.tabs[at:], moving))
}

// insert adds a tab at an index, or as near to it as the deck's order allows.
func (s *Space) insert(t *tab, at int) {
	if others := s.tabsIn(t.folder); t.folder != nil && len(others) > 0 {
		at = max(at, slices.Index(s.tabs, others[0]))
	}
	s.tabs = slices.Insert(s.tabs, min(at, len(s.tabs)), t)
	s.settleOrder()
}

// settleOrder puts the pinned tabs first, and each folder's tabs where its first one is.
func (s *Space) settleOrder() {
	ordered := s.tabsWhere(func(t *tab) bool { return t.pinned })
	placed := map[*Folder]bool{}
	for _, t := range s.tabs {
		switch {
		case t.pinned || placed[t.folder]:
		case t.folder == nil:
			ordered = append(ordered, t)
		default:
			ordered, placed[t.folder] = append(ordered, s.tabsIn(t.folder)...), true
		}
	}
	s.tabs = ordered
}
