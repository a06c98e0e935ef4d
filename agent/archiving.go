package agent

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"alcove/agent/goals"
	"alcove/agent/memory"
	"alcove/agent/tools"
	"alcove/agent/transcript"
	"alcove/origin"
	"alcove/spaces"
	"alcove/spaces/store"
)

// What is archived of the pages that one turn sees.
const mostPages, longestPage = 100, 32 << 10

// reading is the words of those pages, each line once.
type reading struct {
	mu    sync.Mutex
	pages []*pageRead
}

type pageRead struct {
	address string
	text    strings.Builder
	lines   map[string]bool
}

func (r *reading) add(seen tools.Sighting) {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.IndexFunc(r.pages, func(p *pageRead) bool { return p.address == seen.Address })
	if i < 0 && len(r.pages) >= mostPages {
		return
	} else if i < 0 {
		i, r.pages = len(r.pages), append(r.pages, &pageRead{address: seen.Address, lines: map[string]bool{"": true}})
	}
	for p := r.pages[i]; len(seen.Lines) > 0 && p.text.Len() < longestPage; seen.Lines = seen.Lines[1:] {
		if line := seen.Lines[0]; !p.lines[line] {
			p.lines[line] = true
			p.text.WriteString(line + "\n")
		}
	}
}

func (r *run) saw(seen tools.Sighting) {
	if from := originOf(seen.Address); from != "" {
		r.read.add(seen)
		r.record.Give(transcript.Given{Origins: []string{from}})
	}
}

func originOf(address string) string {
	if o, err := origin.Parse(address); err == nil {
		return o.String()
	}
	return ""
}

// file archives what a thread has had since it last was, with the pages that it has read meanwhile.
func (d *desk) file(ctx context.Context, id string, pages []*pageRead) error {
	d.archiving.Lock()
	defer d.archiving.Unlock()
	if !d.book.Has(id) || d.book.Secluded(id) {
		return nil
	}
	thread, err := d.book.Get(ctx, id)
	position, failed := d.archive.Reach(ctx, id)
	if err = errors.Join(err, failed); err != nil {
		return err
	}
	var records []memory.Record
	for _, p := range pages {
		records = append(records, memory.Record{
			Voice: memory.Page, Text: p.text.String(), Title: thread.Title, Where: p.address, Origins: []string{originOf(p.address)}, Spaces: thread.Given.Spaces,
		})
	}
	origins := slices.Clone(thread.Given.Origins)
	for i, item := range thread.Items {
		if from := originOf(item.Where); from != "" && item.Outcome == transcript.Succeeded && !slices.Contains(origins, from) {
			origins = append(origins, from)
		}
		switch {
		case i < position:
		case item.Kind == transcript.User:
			records = append(records, memory.Record{Voice: memory.Person, Text: item.Text, Title: thread.Title})
		case item.Kind == transcript.Assistant:
			records = append(records, memory.Record{Voice: memory.Agent, Text: item.Text, Title: thread.Title, Origins: origins, Spaces: thread.Given.Spaces})
		}
	}
	return d.archive.Add(ctx, memory.Source{Thread: id, Goal: thread.Goal, At: thread.Updated}, len(thread.Items), records)
}

// search first archives the threads that a crash or an older Alcove left out.
func (d *desk) search(ctx context.Context, q memory.Query) ([]memory.Hit, error) {
	if !d.caughtUp.Load() {
		for _, thread := range slices.Backward(d.book.List()) {
			if position, err := d.archive.Reach(ctx, thread.ID); err == nil && thread.State != transcript.Running && d.book.SpeaksFrom(ctx, thread.ID, position) {
				_ = d.file(ctx, thread.ID, nil) // a thread that cannot be read costs only itself
			}
		}
		d.caughtUp.Store(ctx.Err() == nil)
	}
	return d.archive.Search(ctx, q)
}

// erase removes a thread from the book and the archive.
func (d *desk) erase(ctx context.Context, id string) error {
	d.archiving.Lock()
	defer d.archiving.Unlock()
	if err := d.archive.DeleteThread(ctx, id); err != nil {
		return err
	}
	return d.book.Delete(ctx, id)
}

// Search is the person's, in one Space's archive.
func (s *Service) Search(ctx context.Context, space *spaces.Space, text string, limit int) ([]memory.Hit, error) {
	d, err := s.deskOf(space)
	if err != nil {
		return nil, err
	}
	return d.search(ctx, memory.Query{Text: text, Limit: limit})
}

// ForgetSite erases from a Space's archive the pages of an origin.
func (s *Service) ForgetSite(ctx context.Context, space *spaces.Space, of origin.Origin) error {
	d, err := s.deskOf(space)
	if err != nil {
		return err
	}
	return d.archive.DeletePages(ctx, of.String())
}

// Naturalise readies a copy of a Space's database for a home that may have the original. Its archive is made again from its threads.
func Naturalise(ctx context.Context, db *store.DB) error {
	archive, err := memory.Open(ctx, db)
	if err != nil {
		return err
	}
	return errors.Join(archive.Clear(ctx), transcript.Renumber(ctx, db), goals.Disarm(ctx, db))
}
