package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"alcove/agent/gate"
	"alcove/agent/policy"
	"alcove/spaces"
)

// Room is a Space with its gate.
type Room struct {
	Space *spaces.Space
	Gate  *gate.Gate
}

// House is the way to other Spaces than the task's own. The gate says which it may use.
type House interface {
	// Rooms has every Space, the task's own too.
	Rooms() []Room
	// Private gives the Private Space that is made for the task, the first time that it is asked for.
	Private(ctx context.Context) (Room, error)
	// Entering is called before anything of a Space reaches the task.
	Entering(Room)
}

// UseHouse lets the task work in the other Spaces of its scope. Call it before the first call.
func (s *Session) UseHouse(h House) { s.house = h }

// rooms gives the Spaces in the task's scope.
func (s *Session) rooms() []Room {
	if s.house == nil {
		return nil
	}
	return slices.DeleteFunc(s.house.Rooms(), func(r Room) bool { return s.gate.Reaches(r.Gate, false) != nil })
}

// enter makes a Space the one that the rest of the call works in.
func (s *Session) enter(r Room, made bool) error {
	if err := s.gate.Enter(r.Gate, made); err != nil {
		return err
	}
	if s.space = r.Space; r.Space != s.home && s.away[r.Space] == nil {
		s.house.Entering(r)
		if id := r.Space.Info().ID; !slices.Contains(s.masked, id) {
			s.gate.Secrets.Follow(r.Space.Filled)
			s.masked = append(s.masked, id)
		}
		s.away[r.Space] = r.Space.KeepDrawing()
	}
	return nil
}

// enterWith goes to the Space that has a tab, and reports whether there is one in the scope.
func (s *Session) enterWith(tab string) bool {
	has := func(space *spaces.Space) bool {
		_, err := space.Tab(tab)
		return err == nil
	}
	if s.space == s.home && has(s.home) {
		return true
	}
	rooms := s.rooms()
	i := slices.IndexFunc(rooms, func(r Room) bool { return has(r.Space) })
	return i >= 0 && s.enter(rooms[i], false) == nil
}

// returnToCurrent begins a call in the Space of the current tab, or else in the task's own.
func (s *Session) returnToCurrent() {
	if !s.enterWith(s.current) {
		s.space = s.home
		s.gate.GoHome()
	}
}

// enterNamed says the same of a Space that does not exist as of one outside the scope.
func (c *call) enterNamed(ctx context.Context, name string) error {
	isNamed := func(space *spaces.Space) bool {
		info := space.Info()
		return name == info.ID || strings.EqualFold(name, info.Name)
	}
	if name == "" || isNamed(c.space) {
		return nil
	}
	for _, r := range c.rooms() {
		if isNamed(r.Space) {
			return c.enter(r, false)
		}
	}
	if !strings.EqualFold(name, "private") || c.house == nil {
		return &gate.Refusal{Reason: fmt.Sprintf("the Space %.40q is outside this task's scope; spaces lists those in it", name)}
	}
	if err := c.gate.Reaches(nil, true); err != nil {
		return err
	}
	if err := c.gate.Permit(ctx, policy.ManageTabs, ""); err != nil {
		return err
	}
	made, err := c.house.Private(ctx)
	if err != nil {
		return err
	}
	return c.enter(made, true)
}

func (c *call) spaces(context.Context, struct{}) (string, error) {
	all := []*spaces.Space{c.space}
	for _, r := range c.rooms() {
		if r.Space != c.space {
			all = append(all, r.Space)
		}
	}
	var lines []string
	for _, space := range all {
		info := space.Info()
		line := fmt.Sprintf("space %q [space=%s]", info.Name, info.ID)
		if space == c.space {
			line += " [current]"
		}
		if info.Private {
			line += " [private]"
		}
		lines = append(lines, line)
	}
	if c.house != nil && c.gate.Reaches(nil, true) == nil {
		lines = append(lines, `tabs new with space "private" opens a throw-away one.`)
	}
	return strings.Join(lines, "\n"), nil
}

// tabCount is of the task's own tabs, in every Space that it works in.
func (s *Session) tabCount() int {
	count := len(s.tabsIn(s.home))
	for space := range s.away {
		count += len(s.tabsIn(space))
	}
	return count
}
