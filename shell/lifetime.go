package shell

import (
	"context"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"alcove/problem"
	"alcove/shell/address"
	"alcove/shell/api"
	"alcove/shell/window"
	"alcove/spaces"
)

// Linger is how long an instance that a command started stays with nothing to do.
const Linger = time.Minute

// idleChecks is how often idleness is looked at within that time.
const idleChecks = 30

// Launch does what `alcove [URL...]` asks for: it opens the addresses, and shows the window.
func (a *App) Launch(ctx context.Context, l api.Launch) (tabs []api.Tab, err error) {
	if l.Private && l.Space != "" {
		return nil, problem.Bad("--private makes a new Space, so it cannot go with --space")
	}
	space, err := a.space(api.SpaceRef{Space: l.Space})
	if err != nil {
		return nil, err
	}
	urls := make([]string, len(l.URLs))
	for i, text := range l.URLs {
		if urls[i], err = address.Parse(text); err != nil {
			return nil, err
		}
	}
	if !l.Headless {
		a.adoptDisplay(api.Screen{Display: l.Display, XAuthority: l.XAuthority})
	}
	windowed := !l.Headless && HasScreen()
	if windowed {
		if _, err := a.useDisplay(); err != nil {
			return nil, err
		}
	}
	if l.Private {
		if space, err = a.spaces.Create(ctx, privateSpace); err != nil {
			return nil, err
		}
	}
	homes, asked := make([]*spaces.Space, len(urls)), false
	for i, url := range urls {
		if homes[i] = space; l.Space == "" && !l.Private {
			homes[i] = a.homeOfLink(url, windowed)
		}
	}
	if len(urls) == 0 {
		a.activate(space)
	} else if homes[0] != nil {
		a.activate(homes[0])
	}

	// The pages do not wait for the chrome.
	var both errgroup.Group
	if windowed {
		both.Go(func() error { return a.openWindow(ctx) })
	}
	both.Go(func() error {
		tabs = []api.Tab{}
		for i, url := range urls {
			space := homes[i]
			if space == nil {
				asked = true
				a.change(func() { a.waitingLinks = append(a.waitingLinks, url) })
				continue
			}
			loose := l.Space == "" && !l.Private
			tab, err := space.Open(ctx, spaces.Opening{URL: url, Background: slices.Index(homes, space) < i, FromOutside: loose && a.spaces.Claimant(url) == nil})
			if err != nil {
				// The program that sent the link shows no error, so the window says it, and keeps the links.
				if asked = windowed; asked {
					a.report(unopened(space, err))
					a.change(func() { a.waitingLinks = append(a.waitingLinks, urls[i:]...) })
				}
				return err
			}
			tabs = append(tabs, tabView(space.Info(), tab))
		}
		return nil
	})
	err = both.Wait()
	if asked {
		a.withWindow(func(c *chrome) { c.cue(api.LinkChooser) })
	} else if len(urls) > 0 {
		a.withWindow((*chrome).focusPage)
	}
	return tabs, err
}

// adoptDisplay lets an instance that was started with no display, as over ssh, use its caller's.
func (a *App) adoptDisplay(screen api.Screen) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.desktop == nil && screen.Display != "" {
		_ = os.Setenv("DISPLAY", screen.Display)
		if screen.XAuthority != "" {
			_ = os.Setenv("XAUTHORITY", screen.XAuthority)
		}
	}
}

// currentDesktop is nil while pages are headless.
func (a *App) currentDesktop() window.Screen {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.desktop
}

func (a *App) useDisplay() (window.Screen, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.desktop != nil {
		return a.desktop, nil
	}
	desktop, err := a.connectScreen()
	if err != nil {
		return nil, err
	}
	a.desktop = desktop
	a.spaces.UseDisplay(desktop)
	a.workers.Go(func() {
		select {
		case <-desktop.Ended(): // the person has logged out
			a.quit()
		case <-a.life.Done():
		}
	})
	return desktop, nil
}

// leftLastWindow closes the Private Spaces, each as soon as no task is at work there. One with a Goal stays.
func (a *App) leftLastWindow() {
	for _, s := range a.spaces.List() {
		if a.hasGoals(s) {
			continue
		}
		if s.Info().Private && a.agent.Running(s) == 0 && len(a.guestsIn(s)) == 0 {
			_ = a.removeSpace(s)
		} else if s.Info().Private {
			a.spawn(func() { a.removeAfterTasks(s) })
		}
	}
	a.outliveWindow()
}

func (a *App) removeAfterTasks(s *spaces.Space) {
	if a.awaitTasks(s, nil); a.currentWindow() == nil && !a.Quitting() {
		_ = a.removeSpace(s)
	}
}

// awaitTasks waits for the threads and guests that are at work in a Space now, but for one guest.
func (a *App) awaitTasks(s *spaces.Space, except *guest) {
	for _, g := range a.guestsIn(s) {
		if g != except && g.awaitCleared(a.life) != nil {
			return
		}
	}
	threads, _ := a.agent.Threads(s)
	for _, thread := range threads {
		if a.outside.awaitClosed(a.life, thread.ID) != nil { // a task's own Space sees to itself
			return
		}
		_, _ = a.agent.Wait(a.life, thread.ID)
	}
}

// outliveWindow ends an instance that was started for its window, once it has no other work.
func (a *App) outliveWindow() {
	switch {
	case a.config.Headless || a.config.Linger > 0:
	case a.idle():
		a.quit()
	default:
		a.quitWhenIdle(Linger)
	}
}

func (a *App) quitWhenIdle(linger time.Duration) {
	check := time.NewTicker(linger / idleChecks)
	defer check.Stop()
	for busyAt := time.Now(); time.Since(busyAt) < linger; {
		select {
		case <-a.life.Done():
			return
		case <-check.C:
		}
		if !a.idle() {
			busyAt = time.Now()
		} else if left := a.control.LastLeft(); left.After(busyAt) {
			busyAt = left
		}
	}
	a.quit()
}

func (a *App) idle() bool {
	return a.currentWindow() == nil && a.control.Clients() == 0 && a.agent.Running(nil) == 0 && !a.hasGoals(nil) && !a.outside.awaitingReader() &&
		len(a.guestsIn(nil)) == 0 && !slices.ContainsFunc(a.spaces.List(), func(s *spaces.Space) bool { return s.Info().Private })
}
