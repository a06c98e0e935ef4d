package spaces

import (
	"maps"
	"slices"
	"time"
)

// OnTakeOver calls tell whenever the person clicks or types in a tab that a task owns.
func (s *Space) OnTakeOver(tell func(tabID string)) (stop func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.takeOvers[&tell] = struct{}{}
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.takeOvers, &tell)
	}
}

// Touched says that the person has clicked or typed in the active tab.
func (s *Space) Touched() {
	if tab, ok := s.ActiveTab(); ok {
		s.TouchedTab(tab.ID)
	}
}

// TouchedTab says that the person has clicked or typed in a tab.
func (s *Space) TouchedTab(id string) {
	var listeners []*func(string)
	s.mu.Lock()
	if i := s.indexOf(id); i >= 0 && s.tabs[i].owner != "" {
		s.tabs[i].signingIn.touchedAt, listeners = time.Now(), slices.Collect(maps.Keys(s.takeOvers))
	}
	s.mu.Unlock()
	for _, tell := range listeners {
		(*tell)(id)
	}
}

// Disown makes a task's tab the person's.
func (s *Space) Disown(id string) {
	t, err := s.lookUp(id)
	if err != nil {
		return
	}
	s.change(func() { t.owner = "" })
}
