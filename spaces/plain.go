package spaces

import (
	"context"
	"slices"
	"strings"

	"alcove/problem"
	"alcove/spaces/chromium"
)

var errPlain = problem.New("this Space is open in plain Chromium").WithHint("close that window to come back")

func (s *Space) isPlain() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.plain != nil
}

// OpenPlain lends the profile to an ordinary Chromium window, which has none of Alcove in it, until
// that is closed. It starts at the active tab's address.
func (s *Space) OpenPlain(ctx context.Context) error {
	if s.private {
		return problem.New("a Private Space cannot be opened in plain Chromium: its sign-ins are only in its own browser's memory")
	}
	s.starting.Lock()
	defer s.starting.Unlock()
	program, err := chromium.Find(s.Info().maker)
	switch {
	case err != nil:
		return err
	case s.life.Err() != nil:
		return errShut
	case s.isPlain():
		return errPlain
	}
	options := s.launchOptions(program, true)
	options.Flags = slices.DeleteFunc(options.Flags, func(flag string) bool { return slices.Contains(drivingFlags, flag) })
	if tab, ok := s.ActiveTab(); ok && strings.HasPrefix(tab.URL, "http") {
		options.Flags = append(options.Flags, tab.URL)
	}
	if err := s.pauseBrowser(ctx); err != nil {
		return err
	}
	plain, err := chromium.StartPlain(options)
	if err != nil {
		return err
	}
	s.change(func() {
		s.plain = plain
		s.inBackground(func(context.Context) { s.takeBack() })
	})
	if s.life.Err() != nil {
		plain.Kill() // the Space shut meanwhile, and takeBack may not have started
	}
	return nil
}

// takeBack waits for the plain Chromium to end, and ends it if the Space shuts first.
func (s *Space) takeBack() {
	s.mu.Lock()
	plain := s.plain
	s.mu.Unlock()
	select {
	case <-plain.Ended():
	case <-s.life.Done():
		plain.Stop(quitWait)
	}
	s.change(func() {
		s.plain = nil
		for _, t := range s.tabs {
			t.crash = nil // which only said where the Space was
		}
	})
}
