package agent

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"alcove/agent/goals"
	"alcove/agent/memory"
	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/agent/transcript"
	"alcove/origin"
	"alcove/spaces"
	"alcove/spaces/store"
)

// What is archived of the pages that one turn sees.
const mostPages, longestPage = 100, 32 << 10

// reading is the words of those pages, each line once, and what a Goal's turn has declared.
type reading struct {
	mu       sync.Mutex
	pages    []*pageRead
	declared []string
}

func (r *reading) declare(text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if text = strings.TrimSpace(text); text != "" {
		r.declared = append(r.declared, text)
	}
}

type pageRead struct {
	address string
	from    policy.Provenance
	text    strings.Builder
	lines   map[string]bool
}

func (r *reading) add(seen tools.Sighting, from policy.Provenance) {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.IndexFunc(r.pages, func(p *pageRead) bool { return p.address == seen.Address && p.from == from })
	if i < 0 && len(r.pages) >= mostPages {
		return
	} else if i < 0 {
		i, r.pages = len(r.pages), append(r.pages, &pageRead{address: seen.Address, from: from, lines: map[string]bool{"": true}})
	}
	for p := r.pages[i]; len(seen.Lines) > 0 && p.text.Len() < longestPage; seen.Lines = seen.Lines[1:] {
		if line := seen.Lines[0]; !p.lines[line] {
			p.lines[line] = true
			p.text.WriteString(line + "\n")
		}
	}
}

// saw follows every call, even one that saw no page.
func (r *run) saw(seen tools.Sighting) {
	read := r.gate.Read()
	r.drawOn(read...)
	from := policy.Provenance{Origin: originOf(seen.Address), Space: elsewhere(seen.Space, r.home), SignedIn: true}
	if from.SignedIn = slices.Contains(read, from); from.Origin != "" {
		r.read.add(seen, from)
		r.drawOn(from)
	}
}

func (r *run) drawOn(from ...policy.Provenance) {
	if r.record.Give(transcript.Given{From: from}); r.goal != nil {
		r.goal.DrawsOn(from)
	}
}

// elsewhere gives a Space's id as a policy.Provenance has it for a reader in home.
func elsewhere(id string, home *spaces.Space) string {
	if id == home.Info().ID {
		return ""
	}
	return id
}

func originOf(address string) string {
	if o, err := origin.Parse(address); err == nil {
		return o.String()
	}
	return ""
}

// file archives what a thread has had since it last was, with the pages that it has read and what it has declared meanwhile.
func (d *desk) file(ctx context.Context, id string, pages []*pageRead, declared ...string) error {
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
			Voice: memory.Page, Text: p.text.String(), Title: thread.Title, Where: p.address, From: []policy.Provenance{p.from},
		})
	}
	places := slices.Clone(thread.Given.From)
	for i, item := range thread.Items {
		at := originOf(item.Where)
		if at != "" && item.Outcome == transcript.Succeeded && !slices.ContainsFunc(places, func(p policy.Provenance) bool { return p.Origin == at }) {
			places = append(places, policy.Provenance{Origin: at})
		}
		switch {
		case i < position:
		case item.Kind == transcript.User:
			records = append(records, memory.Record{Voice: memory.Person, Text: item.Text, Title: thread.Title})
		case item.Kind == transcript.Assistant:
			records = append(records, memory.Record{Voice: memory.Agent, Text: item.Text, Title: thread.Title, From: places})
		}
	}
	for _, text := range declared {
		records = append(records, memory.Record{Voice: memory.Agent, Text: text, Title: thread.Title, From: places})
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

// ForgetSite erases the pages of an origin that were read in a Space, by its own threads or another's.
func (s *Service) ForgetSite(ctx context.Context, space *spaces.Space, of origin.Origin) (faults error) {
	for _, reader := range s.config.Spaces.List() {
		d, err := s.deskOf(reader)
		if err == nil {
			err = d.archive.DeletePages(ctx, elsewhere(space.Info().ID, reader), of.String())
		}
		faults = errors.Join(faults, err)
	}
	return faults
}

// Naturalise readies a copy of a Space's database for a home that may have the original. Its archive is made again from its threads.
func Naturalise(ctx context.Context, db *store.DB) error {
	archive, err := memory.Open(ctx, db)
	if err != nil {
		return err
	}
	return errors.Join(archive.Clear(ctx), transcript.Renumber(ctx, db), goals.Disarm(ctx, db))
}
