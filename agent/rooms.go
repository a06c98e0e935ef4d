package agent

import (
	"context"
	"slices"

	"alcove/agent/gate"
	"alcove/agent/tools"
	"alcove/problem"
	"alcove/spaces"
)

// room is a Space with the gate that all its agents share.
type room struct {
	tools.Room
	stopWatch func()
}

// roomOf needs Service.mu. It reads nothing from disk, so a call that is being stopped can use it.
func (s *Service) roomOf(space *spaces.Space) tools.Room {
	if r := s.rooms[space]; r != nil {
		return r.Room
	}
	r := tools.Room{Space: space, Gate: gate.New(func(ctx context.Context) (gate.Browser, error) {
		browser, err := space.Browser(ctx)
		if err != nil {
			return gate.Browser{}, err
		}
		return gate.Browser{Conn: browser.Conn, Context: browser.Context}, nil
	})}
	r.Gate.Describe = func() gate.Space {
		info := space.Info()
		return gate.Space{ID: info.ID, Private: info.Private, Closed: info.ClosedToAgents}
	}
	s.rooms[space] = &room{r, space.OnTakeOver(func(tab string) { s.touched(r, tab) })}
	return r
}

// dropRooms needs Service.mu.
func (s *Service) dropRooms(chosen func(*spaces.Space) bool) {
	for space, r := range s.rooms {
		if chosen(space) {
			r.stopWatch()
			delete(s.rooms, space)
		}
	}
}

func (s *Service) findTab(id string) (*spaces.Space, spaces.Tab, error) {
	space, err := s.config.Spaces.FindTab(id)
	if err != nil {
		return nil, spaces.Tab{}, err
	}
	tab, err := space.Tab(id)
	return space, tab, err
}

// A worker is its tools' House.

func (w *worker) Rooms() (rooms []tools.Room) {
	s := w.service
	s.mu.Lock()
	defer s.mu.Unlock()
	living := s.config.Spaces.List()
	s.dropRooms(func(space *spaces.Space) bool { return !slices.Contains(living, space) })
	for _, space := range living {
		rooms = append(rooms, s.roomOf(space))
	}
	return rooms
}

func (w *worker) Private(ctx context.Context) (tools.Room, error) {
	s, made := w.service, w.madeSpace()
	if !slices.Contains(s.config.Spaces.List(), made) {
		if s.config.absent() { // it would have no window to close with
			return tools.Room{}, problem.New("a Private Space can be opened only while Alcove's window is")
		}
		var err error
		options := spaces.Options{Name: "Task", Numbered: true, Private: true, Unattended: true, Headless: w.home.Headless()}
		if made, err = s.config.Spaces.Create(ctx, options); err != nil {
			return tools.Room{}, err
		}
		w.change(func() { w.made = made })
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.roomOf(made), nil
}

func (w *worker) Entering(r tools.Room) {
	w.change(func() { w.away = append(w.away, r.Space) })
	if entering := w.onShift().entering; entering != nil {
		entering(r.Space)
	}
}

func (w *worker) madeSpace() *spaces.Space {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.made
}

// worksIn is true of a nil Space.
func (w *worker) worksIn(space *spaces.Space) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return space == nil || space == w.home || slices.Contains(w.away, space)
}
