// Package agent runs tasks in pages for the person. A Service keeps the threads of every Space,
// sends their prompts to Codex, and lets the model use the tools, each through the gate.
package agent

import (
	"context"
	"errors"
	"sync"
	"time"

	"alcove/agent/codex"
	"alcove/agent/desktop"
	"alcove/agent/gate"
	"alcove/agent/goals"
	"alcove/agent/transcript"
	"alcove/problem"
	"alcove/spaces"
	"alcove/vault"
)

// Person is who approves what the policy does not allow by itself.
type Person interface {
	// Approve asks in Alcove's window; with no window the answer is no at once. Cancelling ctx
	// withdraws the question.
	Approve(ctx context.Context, q Question) bool
}

// Question is one approval. Target and Details come from a page, with secrets masked.
type Question struct {
	Thread, Space, Title, Target string
	Details                      []string
	Agent                        string // the id of the thread or guest
	// Goal, if set, makes it one that waits for a window to open.
	Goal string
	// Tab, if set, makes it a handoff: the person is to do something in that tab, and a yes says that they have.
	Tab string
	// The rest are as in gate.Question. Consent is nil for a handoff.
	Cause        string
	Parts        []gate.Part
	Lasts, Names bool
	Program      bool
	Consent      *gate.Consent
}

// Config is what a Service needs from the running application.
type Config struct {
	Spaces  *spaces.Manager
	Vault   *vault.Vault // nil gives agents no logins
	Person  Person
	Version string
	// Absent, if set, says whether there is no window to ask in.
	Absent func() bool
	// HandoffLife is how long the person has for a handoff. Zero is UsualHandoffLife.
	HandoffLife time.Duration
	// OwnOrigin is the UI server's origin, or "" while there is none. No agent can reach it.
	OwnOrigin func() string
	// UseAPIKey, if set, says whether Codex may spend a key that it is signed in with.
	UseAPIKey func() bool
	// Desktop, if set, lets agents ask for other programs.
	Desktop *desktop.Control
	// Changed is called whenever a thread changes, with no lock held. It must not block.
	Changed func()

	// These are for Goals, and may be nil. Tell and Report are as in goals.Config.
	Clock  goals.Clock
	Model  func() (string, error) // for one that names none
	Tell   func(goals.Goal)
	Report func(error)
}

func (c Config) absent() bool { return c.Absent != nil && c.Absent() }

// stop is a reason for ending a turn early, as the thread shows it.
type stop string

func (s stop) Error() string { return string(s) }

const (
	stoppedByPerson stop = "Stopped."
	stoppedByRepair stop = "Stopped, because the Space's data was damaged and had to be repaired."
	stoppedBySpace  stop = "Stopped, because the Space closed."
	stoppedByBar    stop = "Stopped, because the Space was closed to agents."
	stoppedByQuit   stop = "Stopped, because Alcove closed."
)

var errClosing = problem.New("Alcove is closing")

// Service is safe for concurrent use.
type Service struct {
	config Config
	codex  *codex.Client
	goals  *goals.Keeper

	opening   sync.Mutex             // held while a desk is opened, so that a Space gets one
	repairing map[*spaces.Space]bool // those that can have no desk for now; guarded by opening

	amending sync.Mutex // held while a task's leave changes; taken before mu

	mu     sync.Mutex // guards the fields below, and the threads of every desk
	rooms  map[*spaces.Space]*room
	desks  map[*spaces.Space]*desk
	runs   map[string]*run // by thread
	guests []*Guest
	closed bool
}

// New starts nothing: Codex starts with the first task.
func New(config Config) *Service {
	s := &Service{
		config: config, codex: codex.New(config.Version),
		rooms: map[*spaces.Space]*room{}, desks: map[*spaces.Space]*desk{}, runs: map[string]*run{},
		repairing: map[*spaces.Space]bool{},
	}
	s.goals = goals.New(goals.Config{Hands: hands{s}, SpaceName: s.spaceName, Clock: config.Clock, Changed: config.Changed, Tell: config.Tell, Report: config.Report})
	return s
}

// Thread gives a thread of any Space.
func (s *Service) Thread(id string) (transcript.Thread, error) {
	d, err := s.deskOfThread(id)
	if err != nil {
		return transcript.Thread{}, err
	}
	return d.thread(id)
}

// Threads lists a Space's threads, newest first. It leaves out its Goals' turns.
func (s *Service) Threads(space *spaces.Space) ([]transcript.Summary, error) {
	d, err := s.deskOf(space)
	if err != nil {
		return nil, err
	}
	list, info := d.turnsOf(""), space.Info()
	for i := range list {
		list[i].Space, list[i].SpaceID = info.Name, info.ID
	}
	return list, nil
}

// Running counts the threads and guests that are at work in a Space, or with nil in any.
func (s *Service) Running(space *spaces.Space) int {
	return len(s.runsIn(space)) + len(s.guestsIn(space))
}

// Wait gives a thread once it is not running.
func (s *Service) Wait(ctx context.Context, id string) (transcript.Thread, error) {
	r := s.runOf(id)
	if r == nil {
		return s.Thread(id)
	}
	select {
	case <-r.done:
		return r.result, nil
	case <-ctx.Done():
		return transcript.Thread{}, context.Cause(ctx)
	}
}

// Stop cancels a thread's running tool, fails its held requests and interrupts its turn. The
// thread is not running when Stop returns.
func (s *Service) Stop(id string) error {
	if r := s.runOf(id); r != nil {
		stopAll([]*run{r}, stoppedByPerson)
		return nil
	}
	_, err := s.deskOfThread(id)
	return err
}

// Delete stops a thread and erases it. Its tabs stay open.
func (s *Service) Delete(ctx context.Context, id string) error {
	d, err := s.deskOfThread(id)
	if err != nil {
		return err
	}
	defer s.config.Changed()
	for {
		s.mu.Lock()
		r := s.runs[id]
		if r == nil {
			d.dismiss(id)
			d.erasing.Store(id, true) // so that no follow-up starts meanwhile
			defer d.erasing.Delete(id)
			s.mu.Unlock()
			return d.erase(ctx, id)
		}
		s.mu.Unlock()
		stopAll([]*run{r}, stoppedByPerson)
	}
}

// Forget stops a Space's threads and drops what is held of it. Call it before the Space closes.
func (s *Service) Forget(space *spaces.Space) {
	s.goals.Forget(space)
	s.opening.Lock() // or a second desk would take a thread that is stopping for a crashed one
	defer s.opening.Unlock()
	s.clear(space, stoppedBySpace, errSpaceClosed)
}

// Expel stops the threads and guests that are at work in a Space which has been closed to agents.
func (s *Service) Expel(space *spaces.Space) {
	_, pause := s.goals.Halt(space, "its Space was closed to agents")
	defer pause()
	s.stopIn(space, stoppedByBar, CheckOpen(space))
}

// Close stops every thread, fails what is held, and ends Codex. Call it before the Spaces close.
func (s *Service) Close() {
	s.goals.Close()
	s.opening.Lock()
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.clear(nil, stoppedByQuit, errQuit)
	s.opening.Unlock()
	s.codex.Close()
}

func (s *Service) runOf(id string) *run {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.runs[id]
}

func (s *Service) runsIn(space *spaces.Space) (runs []*run) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.runs {
		if r.worksIn(space) {
			runs = append(runs, r)
		}
	}
	return runs
}

func (s *Service) stopIn(space *spaces.Space, why stop, toGuests error) {
	stopAll(s.runsIn(space), why)
	for _, g := range s.guestsIn(space) {
		g.End(toGuests)
	}
}

func stopAll(runs []*run, why stop) {
	for _, r := range runs {
		r.cancel(why)
	}
	for _, r := range runs {
		<-r.done
	}
}

func isStop(err error) bool {
	_, stopped := errors.AsType[stop](err)
	return stopped
}
