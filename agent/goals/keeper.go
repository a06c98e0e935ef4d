package goals

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"alcove/problem"
	"alcove/spaces"
)

// Config is what a Keeper needs.
type Config struct {
	Hands Hands
	Clock Clock // by default the machine's
	// SpaceName, if set, gives the name of the Space with an id.
	SpaceName func(id string) string
	// Changed is called with no lock held, and must not block. Nor may Tell, which hears that a Goal
	// has ended by itself or needs the person, or Report, which hears of what no caller is there for.
	Changed func()
	Tell    func(Goal)
	Report  func(error)
}

// Keeper has the Goals of every Space. It is safe for concurrent use.
type Keeper struct {
	Config
	turns, looks slots

	mu      sync.Mutex // guards the fields below, and every entry's record
	entries map[string]*entry
	opened  map[weak.Pointer[spaces.Space]]bool // false once it is forgotten
	closed  bool
}

type entry struct {
	space  *spaces.Space
	record record

	working atomic.Bool                        // on a turn or a look, or waiting for a slot
	cancel  atomic.Pointer[context.CancelFunc] // of its life

	saving sync.Mutex // keeps its changes in order; taken before Keeper.mu

	control sync.Mutex // held while its life is stopped and started; guards stop and gone
	stop    func()
	gone    bool
}

// New keeps no Goal until a Space is opened.
func New(config Config) *Keeper {
	if config.Clock == nil {
		config.Clock = WallClock{}
	}
	if config.Tell == nil {
		config.Tell = func(Goal) {}
	}
	if config.Report == nil {
		config.Report = func(error) {}
	}
	if config.SpaceName == nil {
		config.SpaceName = func(id string) string { return id }
	}
	return &Keeper{
		Config: config, turns: make(slots, turnsAtOnce), looks: make(slots, looksAtOnce),
		entries: map[string]*entry{}, opened: map[weak.Pointer[spaces.Space]]bool{},
	}
}

// Open reads a Space's Goals, and sets going those that were. It does nothing the second time.
func (k *Keeper) Open(ctx context.Context, space *spaces.Space) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.closed {
		return problem.New("Alcove is closing")
	} else if open, known := k.opened[weak.Make(space)]; open {
		return nil
	} else if known {
		return problem.New("the Space is closing")
	}
	records, err := readRecords(context.WithoutCancel(ctx), space.DB()) // there is no second try
	k.opened[weak.Make(space)] = true
	for _, r := range records {
		r.reopen()
		e := &entry{space: space, record: r}
		k.entries[r.ID] = e
		k.start(e)
	}
	if err != nil {
		return fmt.Errorf("cannot read all the Goals of Space %q: %w", space.Info().Name, err)
	}
	return nil
}

// Forget lets go of a Space's Goals as they stand, until Reopen. Call it before the Space closes.
func (k *Keeper) Forget(space *spaces.Space) {
	k.mu.Lock()
	maps.DeleteFunc(k.opened, func(other weak.Pointer[spaces.Space], _ bool) bool { return other.Value() == nil })
	k.opened[weak.Make(space)] = false // first, so that no Goal is added behind the loop
	k.mu.Unlock()
	for _, e := range k.entriesOf(space) {
		e.control.Lock()
		k.drop(e)
		e.control.Unlock()
	}
}

// Reopen is Open for a Space that was forgotten.
func (k *Keeper) Reopen(ctx context.Context, space *spaces.Space) error {
	k.mu.Lock()
	delete(k.opened, weak.Make(space))
	k.mu.Unlock()
	return k.Open(ctx, space)
}

// Close is Forget for every Space. A Goal that was running goes on at the next Open.
func (k *Keeper) Close() {
	k.mu.Lock()
	k.closed = true
	k.mu.Unlock()
	k.Forget(nil)
}

// List gives the Goals of a Space, or with nil of all, the newest first.
func (k *Keeper) List(space *spaces.Space) []Goal {
	list := []Goal{}
	for _, e := range k.entriesOf(space) {
		list = append(list, k.view(e))
	}
	slices.SortFunc(list, func(a, b Goal) int { return cmp.Or(b.Created.Compare(a.Created), cmp.Compare(a.ID, b.ID)) })
	return list
}

// Has says whether a Space, or with nil any, has a Goal in one of the states.
func (k *Keeper) Has(space *spaces.Space, states ...State) bool {
	return slices.ContainsFunc(k.entriesOf(space), func(e *entry) bool { return slices.Contains(states, k.read(e).State) })
}

// Get gives a Goal without its timeline.
func (k *Keeper) Get(id string) (Goal, error) {
	e, err := k.find(id)
	if err != nil {
		return Goal{}, err
	}
	return k.view(e), nil
}

// Show gives a Goal with its timeline.
func (k *Keeper) Show(ctx context.Context, id string) (goal Goal, err error) {
	e, err := k.find(id)
	if err != nil {
		return goal, err
	}
	e.saving.Lock()
	defer e.saving.Unlock()
	goal = k.view(e)
	goal.Timeline, err = readEvents(ctx, e.space.DB(), id)
	return goal, err
}

func unknown(id string) error {
	return problem.Bad("there is no Goal %.40q", id).WithHint("`alcove goal list` shows them")
}

func (k *Keeper) find(id string) (*entry, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if e := k.entries[id]; e != nil {
		return e, nil
	}
	return nil, unknown(id)
}

func (k *Keeper) entriesOf(space *spaces.Space) []*entry {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(k.entries)), func(e *entry) bool { return space != nil && e.space != space })
}

func (k *Keeper) read(e *entry) record {
	k.mu.Lock()
	defer k.mu.Unlock()
	return e.record
}

func (k *Keeper) view(e *entry) Goal {
	r, info := k.read(e), e.space.Info()
	goal := r.Goal
	goal.Space, goal.SpaceID, goal.Standing = info.Name, info.ID, r.standing(k.SpaceName)
	if r.State == Sleeping && !r.Due.IsZero() {
		if goal.Wakes = &r.Due; goal.Reason == "" && r.Watch == nil && r.Budget.Until != nil && !r.Due.Before(r.endTime()) {
			goal.Reason = "its end time comes before that wake"
		}
	}
	if r.State != Sleeping && r.State != Paused {
		goal.Watch = nil
	}
	return goal
}

// change is a record being edited, with what that adds to its timeline. Slices and pointers in it are shared: replace them.
type change struct {
	*record
	events []Event
}

func (c *change) note(kind EventKind, text string) {
	c.events = append(c.events, Event{At: c.Updated, Kind: kind, Text: text, Thread: c.Thread})
}

func (c *change) become(state State, reason string) {
	c.State, c.Reason, c.Asking = state, reason, false
	if reason != "" {
		reason = ": " + reason
	}
	if state != Running { // its turn says that
		c.events = append(c.events, Event{At: c.Updated, Kind: StateEvent, Text: string(state) + reason})
	}
}

// update holds even if it cannot be saved, so that a full disk does not undo a budget or a pause.
func (k *Keeper) update(e *entry, edit func(*change)) error {
	defer k.Changed()
	e.saving.Lock()
	defer e.saving.Unlock()
	r := k.read(e)
	c := change{record: &r}
	r.Updated = k.Clock.Now()
	edit(&c)
	k.publish(e, r)
	return c.write(e)
}

// publish needs e.saving.
func (k *Keeper) publish(e *entry, r record) {
	k.mu.Lock()
	defer k.mu.Unlock()
	e.record = r
}

func (c *change) write(e *entry) error {
	if err := writeRecord(e.space.DB(), *c.record, c.events); err != nil {
		return fmt.Errorf("cannot save the Goal: %w", err)
	}
	return nil
}

// record is update for a change that no caller waits on.
func (k *Keeper) record(e *entry, edit func(*change)) {
	if err := k.update(e, edit); err != nil {
		k.Report(err)
	}
}

// start needs e.control, unless nobody else has e yet.
func (k *Keeper) start(e *entry) {
	ctx, cancel := context.WithCancel(context.Background())
	e.cancel.Store(&cancel)
	var living sync.WaitGroup
	e.stop = func() {
		cancel()
		living.Wait()
	}
	living.Go(func() { k.live(ctx, e) })
}

// drop needs e.control.
func (k *Keeper) drop(e *entry) {
	e.stop()
	e.gone = true
	k.mu.Lock()
	defer k.mu.Unlock()
	delete(k.entries, e.record.ID)
}
