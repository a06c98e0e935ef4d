package agent

import (
	"context"
	_ "embed" // the instructions
	"fmt"
	"maps"
	"slices"

	"alcove/agent/codex"
	"alcove/agent/gate"
	"alcove/agent/tools"
	"alcove/agent/transcript"
	"alcove/problem"
	"alcove/spaces"
	"alcove/vault"
)

//go:embed instructions.md
var instructions string

// desk is what the service holds of one Space.
type desk struct {
	space     *spaces.Space
	book      *transcript.Book
	gate      *gate.Gate
	vault     *vault.Vault
	stopWatch func()

	// Service.mu guards these.
	tasks   map[string]*task // by thread
	loans   map[string]*loan // by the tabs' owner
	closing bool
}

// task is what a thread keeps between turns, until Alcove closes.
type task struct {
	gate  *gate.Task
	tools *tools.Session
	codex *codex.Thread
}

func (s *Service) deskOf(space *spaces.Space) (*desk, error) {
	if d, err := s.openDesk(space); d != nil || err != nil {
		return d, err
	}
	s.opening.Lock()
	defer s.opening.Unlock()
	if d, err := s.openDesk(space); d != nil || err != nil {
		return d, err
	}
	book, err := transcript.Open(context.Background(), space.DB())
	if err != nil {
		return nil, fmt.Errorf("cannot read the threads of Space %q: %w", space.Info().Name, err)
	}
	d := &desk{space: space, book: book, vault: s.config.Vault, tasks: map[string]*task{}, loans: map[string]*loan{}}
	d.gate = gate.New(func(ctx context.Context) (gate.Browser, error) {
		browser, err := space.Browser(ctx)
		if err != nil {
			return gate.Browser{}, err
		}
		return gate.Browser{Conn: browser.Conn, Context: browser.Context}, nil
	})
	d.stopWatch = space.OnTakeOver(func(tab string) { s.takeOver(d, tab) })
	s.mu.Lock()
	defer s.mu.Unlock()
	s.desks[space] = d
	return d, nil
}

// openDesk gives a Space's desk if it has one. It also drops any that a look at a closing Space left.
func (s *Service) openDesk(space *spaces.Space) (*desk, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	living := s.config.Spaces.List()
	maps.DeleteFunc(s.desks, func(other *spaces.Space, d *desk) bool {
		return len(d.tasks) == 0 && !slices.Contains(living, other)
	})
	d := s.desks[space]
	switch {
	case d != nil:
		return d, nil
	case s.closed:
		return nil, errClosing
	case !slices.Contains(living, space):
		return nil, problem.Bad("that Space has closed")
	}
	return nil, nil
}

func (s *Service) deskOfThread(id string) (*desk, error) {
	for _, space := range s.config.Spaces.List() {
		// A Space whose threads cannot be read says so when they are listed.
		if d, err := s.deskOf(space); err == nil && d.book.Has(id) {
			return d, nil
		}
	}
	return nil, transcript.Unknown(id)
}

// clear stops the threads and guests of a Space, or with nil of all, and drops their desks.
func (s *Service) clear(space *spaces.Space, why stop, toGuests error) {
	var desks []*desk
	s.mu.Lock()
	for _, d := range s.desks {
		if space == nil || d.space == space {
			d.closing, desks = true, append(desks, d)
		}
	}
	s.mu.Unlock()
	stopAll(s.runsIn(space), why)
	for _, g := range s.guestsIn(space) {
		g.End(toGuests)
	}
	for _, d := range desks {
		d.stopWatch()
		s.mu.Lock()
		for id := range d.tasks {
			d.dismiss(id)
		}
		delete(s.desks, d.space)
		s.mu.Unlock()
	}
}

// takeOver gives the person a tab that they have touched. While its task is at work, they can only borrow it.
func (s *Service) takeOver(d *desk, id string) {
	tab, err := d.space.Tab(id)
	if err != nil {
		return
	}
	if s.atWork(tab.Owner) {
		s.borrow(d, tab)
		return
	}
	d.space.Disown(id)
	d.gate.Release(tab.Target)
}

func (d *desk) thread(id string) (transcript.Thread, error) {
	thread, err := d.book.Get(context.Background(), id)
	info := d.space.Info()
	thread.Space, thread.SpaceID = info.Name, info.ID
	return thread, err
}

func (d *desk) task(id string, client *codex.Client) *task {
	if d.tasks[id] == nil {
		var offered []codex.Tool
		for _, tool := range tools.Table() {
			offered = append(offered, codex.Tool{Name: tool.Name, Description: tool.Description, Schema: tool.Schema})
		}
		guarded := d.gate.Task()
		d.tasks[id] = &task{gate: guarded, tools: d.newTools(id, guarded), codex: client.Thread(instructions, offered)}
	}
	return d.tasks[id]
}

func (d *desk) newTools(owner string, guarded *gate.Task) *tools.Session {
	session := tools.NewSession(d.space, owner, guarded)
	session.UseVault(d.vault)
	return session
}

// dismiss has Codex forget a thread that is not running.
func (d *desk) dismiss(id string) {
	if t := d.tasks[id]; t != nil {
		t.codex.Close()
		delete(d.tasks, id)
	}
}
