package transcript

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"alcove/agent/policy"
	"alcove/ident"
	"alcove/problem"
	"alcove/spaces/store"
)

const titleLength = 60

// Book is one Space's threads. It answers from memory and writes through to the Space's
// database. It leaves the Space's name and id, which can change, for the caller to fill in.
type Book struct {
	db *store.DB

	mu       sync.Mutex
	threads  map[string]*Thread // Items is nil until somebody asks for them
	secluded map[string]album   // the threads that are kept in memory only
}

// Open reads the threads in db. One that a crash left running is marked as failed.
func Open(ctx context.Context, db *store.DB) (*Book, error) {
	if err := Migrate(ctx, db); err != nil {
		return nil, err
	}
	threads, err := readThreads(ctx, db)
	if err != nil {
		return nil, err
	}
	b := &Book{db: db, threads: threads, secluded: map[string]album{}}
	for id, t := range threads {
		if t.State != Running {
			continue
		}
		if _, err := b.load(ctx, id); err != nil {
			return nil, err
		}
		turn := &Turn{book: b, thread: t}
		turn.Fail(ctx, problem.New("Alcove closed before this task finished").WithHint("send a message to carry on"))
	}
	return b, nil
}

// Unknown is the error for an id that names no thread.
func Unknown(id string) error {
	return problem.Bad("there is no thread %q", id).WithHint("`alcove thread list` shows them; one from a Private Space is kept for an hour at most, and only while Alcove runs")
}

// Has reports whether the thread is in this book.
func (b *Book) Has(id string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.threads[id] != nil
}

// Secluded reports whether a thread is kept in memory only.
func (b *Book) Secluded(id string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.secluded[id] != nil
}

// List gives the threads, newest first.
func (b *Book) List() []Summary {
	b.mu.Lock()
	defer b.mu.Unlock()
	list := make([]Summary, 0, len(b.threads))
	for _, t := range b.threads {
		list = append(list, t.Summary)
	}
	slices.SortFunc(list, func(a, b Summary) int { return b.Updated.Compare(a.Updated) })
	return list
}

// Get gives a copy of a thread.
func (b *Book) Get(ctx context.Context, id string) (Thread, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t, err := b.load(ctx, id)
	if err != nil {
		return Thread{}, err
	}
	copied := *t
	copied.Items = slices.Clone(t.Items)
	return copied, nil
}

// Begin records a prompt and marks its thread as running. An empty id makes a new thread.
func (b *Book) Begin(ctx context.Context, id, prompt, mode, model string) (*Turn, error) {
	return b.BeginFor(ctx, "", id, prompt, mode, model)
}

// BeginFor is Begin for a thread that may be a Goal's turn.
func (b *Book) BeginFor(ctx context.Context, goal, id, prompt, mode, model string) (*Turn, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	t := Thread{Summary: Summary{ID: ident.New("h"), Title: title(prompt), Goal: goal, Created: now}}
	if id != "" {
		earlier, err := b.load(ctx, id)
		if err != nil {
			return nil, err
		}
		t = Thread{Summary: earlier.Summary, Items: earlier.Items, Scope: earlier.Scope, Given: earlier.Given}
	}
	t.State, t.Mode, t.Model, t.Updated = Running, mode, model, now
	first := len(t.Items)
	t.Items = append(t.Items, Item{ID: itemID(first), Kind: User, Text: prompt})
	if err := b.write(ctx, &t, first); err != nil {
		return nil, fmt.Errorf("cannot save the thread: %w", err)
	}
	b.threads[t.ID] = &t
	return &Turn{book: b, thread: &t, first: first, unsaved: len(t.Items)}, nil
}

// Adopt takes in a thread that has ended in another book, without its thumbnails.
func (b *Book) Adopt(ctx context.Context, t Thread) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	t.Items = slices.Clone(t.Items)
	for i := range t.Items {
		t.Items[i].Thumbnail = false
	}
	if err := b.write(ctx, &t, 0); err != nil {
		return fmt.Errorf("cannot save the thread: %w", err)
	}
	b.threads[t.ID] = &t
	return nil
}

// Delete removes a thread that is not running, and its text from the database's files.
func (b *Book) Delete(ctx context.Context, id string) error {
	b.mu.Lock()
	err := b.deleteRows(ctx, id)
	if err == nil {
		delete(b.threads, id)
		delete(b.secluded, id)
	}
	b.mu.Unlock()
	if err != nil {
		return fmt.Errorf("cannot delete the thread: %w", err)
	}
	return b.db.Scrub(ctx)
}

// SetScope holds for a thread's running turn and for later ones, even if it cannot be saved.
func (b *Book) SetScope(ctx context.Context, id string, scope policy.Scope) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	t, err := b.load(ctx, id)
	if err != nil || reflect.DeepEqual(t.Scope, scope) {
		return err
	}
	t.Scope = scope
	return b.write(ctx, t, len(t.Items))
}

func (b *Book) load(ctx context.Context, id string) (*Thread, error) {
	t := b.threads[id]
	if t == nil {
		return nil, Unknown(id)
	}
	if t.Items == nil {
		items, err := readItems(ctx, b.db, id)
		if err != nil {
			return nil, fmt.Errorf("cannot read the thread: %w", err)
		}
		t.Items = items
	}
	return t, nil
}

func itemID(position int) string { return "i" + strconv.Itoa(position+1) }

func positionOf(item string) int {
	number, _ := strconv.Atoi(strings.TrimPrefix(item, "i"))
	return number - 1
}

func title(prompt string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(prompt), "\n")
	letters := []rune(strings.Join(strings.Fields(line), " "))
	if len(letters) <= titleLength {
		return string(letters)
	}
	return strings.TrimSpace(string(letters[:titleLength-1])) + "…"
}
