// Package shell is the running application. It owns all state, and changes it only through the
// commands of one table, which the chrome, the keys and the command line share.
package shell

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"alcove/agent"
	"alcove/agent/desktop"
	"alcove/agent/goals"
	"alcove/agent/policy"
	"alcove/shell/api"
	"alcove/shell/control"
	"alcove/shell/home"
	"alcove/shell/server"
	"alcove/shell/settings"
	"alcove/shell/window"
	"alcove/spaces"
	"alcove/vault"
)

// Config says how an instance was started.
type Config struct {
	Home    home.Home
	Version string
	// Headless keeps pages off the display until a window is asked for.
	Headless bool
	// Linger is how long the instance stays with nothing to do. Zero is until it is told to quit,
	// or until the window that it was started for is closed.
	Linger time.Duration
	// HandoffLife is how long a handoff stays open. Zero is a quarter of an hour.
	HandoffLife time.Duration
	Clock       goals.Clock // by default the machine's
	Log         io.Writer   // takes the problems that no window shows
}

// App is the one instance of a home.
type App struct {
	config    Config
	memoryDir string
	commands  table
	spaces    *spaces.Manager
	agent     *agent.Service
	programs  *desktop.Control
	vault     *vault.Vault
	control   *control.Server
	outside   outsideTasks
	release   func()

	life         context.Context
	quit         context.CancelFunc
	workers      sync.WaitGroup
	stale        staleness
	libraryEdits atomic.Int64

	preferenceCache preferenceCache

	askingAlone chan struct{} // holds a token while the small window is open

	opening   sync.Mutex // held while a window opens or closes
	arranging sync.Mutex // held while the arrangement is written
	noting    sync.Mutex // held while the notices of repairs are written
	turning   sync.Mutex // guards every window's outlook; taken before mu

	mu           sync.Mutex // guards the fields below
	ending       bool
	desktop      window.Screen // nil while pages are headless
	windows      []*chrome     // from the front one back
	windowless   chan struct{} // closed when the last of them closes
	active       *spaces.Space
	arrangement  arrangement
	waitingLinks []string                       // from other programs, until the person picks their Space
	openThreads  map[*spaces.Space]string       // the one in the agent dock
	draftScopes  map[*spaces.Space]policy.Scope // of its next new thread
	dockModes    map[*spaces.Space]policy.Mode  // that an order has given that thread, in place of the usual one
	underGrant   map[string]bool                // the threads whose latest message came from outside
	guests       map[string]*guest              // by id
	offers       map[*spaces.Space]*offer
	questions    []*question
	setupProject string         // the folder in which `alcove gui` last ran
	askServer    *server.Server // the small window's
	lastAnswer   answered
	notices      []api.Notice
}

// Start claims the home and begins to take commands. It gives home.ErrInUse if another has it.
func Start(ctx context.Context, config Config) (_ *App, err error) {
	a := &App{
		config: config, commands: commands(), askingAlone: make(chan struct{}, 1),
		openThreads: map[*spaces.Space]string{}, underGrant: map[string]bool{}, guests: map[string]*guest{},
		offers: map[*spaces.Space]*offer{}, draftScopes: map[*spaces.Space]policy.Scope{}, dockModes: map[*spaces.Space]policy.Mode{},
	}
	if err := RefuseNewerHome(ctx, config.Home); err != nil {
		return nil, err
	}
	if a.release, err = config.Home.Claim(); err != nil {
		return nil, err
	}
	a.life, a.quit = context.WithCancel(ctx)
	defer func() {
		if err != nil {
			a.close()
		}
	}()

	a.notices = a.repairs()
	a.memoryDir = config.Home.NewMemoryDir()
	a.spaces, err = spaces.Open(ctx, spaces.Config{
		Dir: config.Home.Spaces(), MemoryDir: a.memoryDir, Changed: a.changed, Report: a.report, Withdraw: a.withdraw,
		Followed: a.linkFollowed, Moves: a.linkMoves, AtWork: a.atWork, SignedIn: a.signedIn,
		Tenant: a.tenant(), Repaired: a.repaired,
	})
	if err != nil {
		return nil, a.heed(config.Home.Unusable(err))
	}
	a.openVault()
	a.programs = a.desktopControl()
	a.agent = agent.New(agent.Config{
		Spaces: a.spaces, Vault: a.vault, Person: person{a}, Version: config.Version,
		Absent:      func() bool { return a.currentWindow() == nil },
		HandoffLife: config.HandoffLife, OwnOrigin: a.ownOrigin, Changed: a.changed,
		UseAPIKey: func() bool { return a.preferences().Agent.UseAPIKey },
		Desktop:   a.programs,
		Clock:     config.Clock, Model: a.readModel, Tell: a.tellOfGoal, Report: a.report,
	})
	a.restoreArrangement()
	if err := settings.Create(config.Home.Settings()); err != nil {
		a.report(fmt.Errorf("cannot write the settings file: %w", err))
	}
	a.preferences() // which reports a broken file
	if !config.Headless && HasScreen() {
		_, _ = a.useDisplay() // if it fails, pages are headless, and opening the window says why
	}

	for _, space := range a.spaces.List() {
		a.openGoals(space)
	}

	if a.control, err = control.Listen(config.Home.Socket(), a.serveClient); err != nil {
		return nil, err
	}
	if config.Linger > 0 {
		a.spawn(func() { a.quitWhenIdle(config.Linger) })
	}
	return a, nil
}

// Wait returns once the instance has been told to quit, and everything of it has ended.
func (a *App) Wait() {
	<-a.life.Done()
	a.close()
}

// Quit tells the instance to end.
func (a *App) Quit() { a.quit() }

// Quitting says whether the instance has been told to end.
func (a *App) Quitting() bool { return a.life.Err() != nil }

func (a *App) close() {
	a.quit()
	a.mu.Lock()
	a.ending = true
	a.mu.Unlock()

	if a.agent != nil {
		a.agent.Close() // first, so that what the gate holds is failed while Chromium still runs
	}
	a.closeWindows()
	if a.control != nil {
		a.control.Close()
	}
	if a.spaces != nil {
		a.spaces.Close()
	}
	a.workers.Wait()
	if a.vault != nil {
		a.vault.Lock()
	}
	if a.desktop != nil {
		a.desktop.Close()
	}
	if a.memoryDir != "" {
		_ = os.RemoveAll(a.memoryDir)
	}
	a.release()
}

// spawn runs work on a goroutine that close waits for, unless the instance is ending.
func (a *App) spawn(work func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.ending {
		a.workers.Go(work)
	}
}

// changed asks for the windows to be drawn again.
func (a *App) changed() { a.stale.mark() }

// change runs apply under the lock, and has the window show the result.
func (a *App) change(apply func()) {
	a.mu.Lock()
	apply()
	a.mu.Unlock()
	a.changed()
}

func (a *App) status(context.Context, api.None) (api.Status, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return api.Status{
		Running: true, PID: os.Getpid(), Version: a.config.Version, Home: a.config.Home.Data,
		Window: len(a.windows) > 0, Headless: a.desktop == nil,
	}, nil
}
