package transcript

import (
	"context"
	"errors"
	"slices"
	"time"

	"alcove/problem"
)

// Turn records the work on one prompt, until Finish, Stop or Fail. A write that fails is tried
// again with the next one, and the thread says so if the last one fails too.
type Turn struct {
	book   *Book // whose lock guards the fields below
	thread *Thread

	first   int // the position of the prompt
	unsaved int // the first position that the database may lack
}

// Thread is the id of the turn's thread.
func (t *Turn) Thread() string { return t.thread.ID }

// Title is the title of the turn's thread.
func (t *Turn) Title() string { return t.thread.Title }

// Add appends an item and returns its position.
func (t *Turn) Add(ctx context.Context, item Item) int {
	t.book.mu.Lock()
	defer t.book.mu.Unlock()
	position := t.add(item)
	_ = t.save(ctx)
	return position
}

// Replace puts item in the place of an earlier one.
func (t *Turn) Replace(ctx context.Context, position int, item Item) {
	t.book.mu.Lock()
	defer t.book.mu.Unlock()
	item.ID = itemID(position)
	*t.edit(position) = item
	_ = t.save(ctx)
}

// Extend adds streamed text to an item. It is saved with the next other change.
func (t *Turn) Extend(position int, text string) {
	t.book.mu.Lock()
	defer t.book.mu.Unlock()
	t.edit(position).Text += text
}

// SetMode notes that the person changed the mode during the turn.
func (t *Turn) SetMode(mode string) {
	t.book.mu.Lock()
	defer t.book.mu.Unlock()
	t.thread.Mode = mode
}

// Give adds to what has been let into the thread. It is saved with the next other change.
func (t *Turn) Give(more Given) {
	t.book.mu.Lock()
	defer t.book.mu.Unlock()
	was := t.thread.Given
	t.thread.Given = Given{union(was.Approvals, more.Approvals), union(was.Named, more.Named), union(was.From, more.From)}
}

// union leaves out zero values.
func union[T comparable](all, more []T) []T {
	var zero T
	for _, item := range more {
		if item != zero && !slices.Contains(all, item) {
			all = append(slices.Clip(all), item)
		}
	}
	return all
}

// Seclude takes the thread off the disk, for good. It lasts until Alcove closes.
func (t *Turn) Seclude(ctx context.Context) {
	ctx = context.WithoutCancel(ctx)
	moved, err := t.moveToMemory(ctx)
	if !moved {
		return
	}
	notice := Item{Kind: Notice, Text: "This thread has entered a Private Space, so it is kept only until Alcove closes."}
	if err := errors.Join(err, t.book.db.Scrub(ctx)); err != nil {
		notice.Outcome, notice.Detail = Errored, "its earlier part could not be erased: "+err.Error()
	}
	t.book.mu.Lock()
	defer t.book.mu.Unlock()
	t.add(notice)
}

// moveToMemory deletes the thread's rows, unless it is secluded already.
func (t *Turn) moveToMemory(ctx context.Context) (moved bool, err error) {
	b := t.book
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.secluded[t.thread.ID] != nil {
		return false, nil
	}
	b.secluded[t.thread.ID] = album{}
	for position := range t.thread.Items {
		t.thread.Items[position].Thumbnail = false
	}
	return true, b.deleteRows(ctx, t.thread.ID)
}

// Finish ends the turn, with its last message as the answer.
func (t *Turn) Finish(ctx context.Context) {
	t.book.mu.Lock()
	defer t.book.mu.Unlock()
	for _, item := range t.thread.Items[t.first:] {
		if item.Kind == Assistant {
			t.thread.Answer = item.Text
		}
	}
	t.end(ctx, Done)
}

// Stop ends the turn unfinished, and says why.
func (t *Turn) Stop(ctx context.Context, why string) {
	t.book.mu.Lock()
	defer t.book.mu.Unlock()
	t.add(Item{Kind: Notice, Text: why})
	t.end(ctx, Stopped)
}

// Fail ends the turn with an error.
func (t *Turn) Fail(ctx context.Context, err error) {
	t.book.mu.Lock()
	defer t.book.mu.Unlock()
	cause := problem.From(err)
	t.thread.Error, t.thread.Hint = cause.Message, cause.Hint
	t.add(Item{Kind: Notice, Text: cause.Message, Detail: cause.Hint, Outcome: Errored})
	t.end(ctx, Failed)
}

func (t *Turn) end(ctx context.Context, state State) {
	t.thread.State = state
	for position, item := range t.thread.Items {
		if item.Outcome == Pending {
			cut := t.edit(position)
			cut.Outcome, cut.Detail = Errored, "The task ended first."
		}
	}
	if err := t.save(ctx); err != nil {
		t.add(Item{Kind: Notice, Outcome: Errored, Text: "This thread could not be saved: " + err.Error(), Detail: "copy what you need, and check that the disk has room"})
	}
}

func (t *Turn) add(item Item) int {
	position := len(t.thread.Items)
	item.ID = itemID(position)
	t.thread.Items = append(t.thread.Items, item)
	return position
}

func (t *Turn) edit(position int) *Item {
	t.unsaved = min(t.unsaved, position)
	return &t.thread.Items[position]
}

// save outlives ctx, because a stopped turn must still be recorded.
func (t *Turn) save(ctx context.Context) error {
	t.thread.Updated = time.Now()
	err := t.book.write(context.WithoutCancel(ctx), t.thread, t.unsaved)
	if err == nil {
		t.unsaved = len(t.thread.Items)
	}
	return err
}
