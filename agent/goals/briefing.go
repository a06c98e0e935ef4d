package goals

import (
	_ "embed" // the instructions
	"fmt"
	"slices"
	"strings"
	"time"
)

// Instructions tell the model how Goals work.
//
//go:embed instructions.md
var Instructions string

// mostListed bounds each list in a briefing.
const mostListed = 40

// Briefing is all that a turn is told, so that its cost does not grow with the Goal's age.
type Briefing struct {
	Why       string // the turn begins
	Prompt    string // the person's words, which can name sites
	Situation string // Alcove's, which the model trusts
	Notes     string // the model's own from earlier turns, which a page may have dictated
	Traces    string // the requests that it has sent and the files that it has saved, whose names pages chose
}

func (r *record) briefing(now time.Time) Briefing {
	dated := func(t time.Time) string { return t.In(now.Location()).Format("Monday, 2006-01-02 15:04 (-07:00)") }
	b := Briefing{Why: r.Woke, Prompt: strings.TrimSpace(r.Objective + "\n\n" + r.Note)}
	b.Situation = fmt.Sprintf("This is turn %d of at most %d on a Goal. %s It is now %s.",
		r.Spent.Turns+1, r.Budget.Turns, r.Woke, dated(now))
	if r.Every != "" {
		b.Situation += fmt.Sprintf(" The Goal repeats (%s): when this run's work is done, just answer, and it sleeps until the next.", r.Every)
	}
	if r.Every != "" && !r.RunBegan.IsZero() {
		b.Situation += " This run began on " + dated(r.RunBegan) + "."
	}
	if r.Budget.Until != nil {
		b.Situation += " It ends at " + r.Budget.Until.In(now.Location()).Format("2006-01-02 15:04") + "."
	}

	var notes []string
	add := func(title string, lines ...string) {
		if text := strings.Join(lines[max(0, len(lines)-mostListed):], "\n"); text != "" {
			notes = append(notes, title+":\n"+text)
		}
	}
	var requests []string
	for _, effect := range r.Stint.Sent {
		if !slices.Contains(requests, effect.Request) {
			requests = append(requests, effect.Request)
		}
	}
	if r.Noted.IsZero() {
		add("My checkpoint", r.Checkpoint)
	} else { // or the last run's would pass for this one's
		add("My checkpoint, of "+dated(r.Noted), r.Checkpoint)
	}
	add("My question to the person", r.Asked)
	add("My last answer", shortened(r.Result, 2000))
	b.Notes, notes = strings.Join(notes, "\n\n"), nil
	add("Requests already sent in this run", requests...)
	add("Files already saved in this run", r.Stint.Files...)
	b.Traces = strings.Join(notes, "\n\n")
	return b
}

func shortened(text string, size int) string {
	if text = strings.TrimSpace(text); len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "…"
}
