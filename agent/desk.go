package agent

import (
	"context"
	_ "embed" // the instructions
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"alcove/agent/codex"
	"alcove/agent/goals"
	"alcove/agent/memory"
	"alcove/agent/tools"
	"alcove/agent/transcript"
	"alcove/problem"
	"alcove/spaces"
)

//go:embed instructions.md
var instructions string

// desk is the threads of one Space.
type desk struct {
	space *spaces.Space
	book  *transcript.Book

	archive   *memory.Archive
	archiving sync.Mutex  // keeps a thread from being archived twice, or as it is deleted
	caughtUp  atomic.Bool // every thread has been archived
	erasing   sync.Map    // has the ids of the threads that are being deleted

	// Service.mu guards these.
	tasks   map[string]*task // by thread
	closing bool
}

// task is what a thread keeps between turns, until Alcove closes.
type task struct {
	*worker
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
	if s.repairing[space] {
		return nil, errRepairing
	}
	book, err := transcript.Open(context.Background(), space.DB())
	var archive *memory.Archive
	if err == nil {
		archive, err = memory.Open(context.Background(), space.DB())
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the threads of Space %q: %w", space.Info().Name, err)
	}
	d := &desk{space: space, book: book, archive: archive, tasks: map[string]*task{}}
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
	s.stopIn(space, why, toGuests)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, d := range desks {
		for id := range d.tasks {
			d.dismiss(id)
		}
		delete(s.desks, d.space)
	}
	s.dropRooms(func(other *spaces.Space) bool { return space == nil || other == space })
}

func (d *desk) thread(id string) (transcript.Thread, error) {
	thread, err := d.book.Get(context.Background(), id)
	info := d.space.Info()
	thread.Space, thread.SpaceID = info.Name, info.ID
	return thread, err
}

// taskOf needs Service.mu.
func (s *Service) taskOf(d *desk, id string) *task {
	if d.tasks[id] == nil {
		d.tasks[id] = &task{worker: s.newWorker(id, d.space)}
	}
	return d.tasks[id]
}

// converse gives a new task its Codex thread. It needs Service.mu.
func (r *run) converse() {
	var offered []codex.Tool
	table := slices.Concat(tools.Table(), r.setup.Extra)
	if r.goal == nil && r.service.config.Desktop.Enabled() {
		table = append(table, tools.DesktopTable()...)
	}
	for _, tool := range table {
		offered = append(offered, codex.Tool{Name: tool.Name, Description: tool.Description, Schema: tool.Schema})
	}
	told := instructions
	if r.goal != nil {
		told += goals.Instructions
	}
	r.codex = r.service.codex.Thread(told, offered)
}

// dismiss has Codex forget a thread that is not running.
func (d *desk) dismiss(id string) {
	if t := d.tasks[id]; t != nil {
		t.codex.Close()
		delete(d.tasks, id)
	}
}
