package goals

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"alcove/agent/policy"
)

const (
	longestCheckpoint = 8 << 10
	longestReason     = 1000
	usualLookEvery    = "15m"
	endYourTurn       = " End your turn now, with a short answer."
)

// ToolDescription describes the tool whose arguments are a Declaration.
const ToolDescription = "Say how the Goal stands. checkpoint: save text for your next turn. sleep: until a time. " +
	"watch: sleep until the lines around text change on the current page, or its main text if you give none. " +
	"met: it is done; text is the result. ask: wait for the person's answer to text. failed: it cannot be done, for the reason in text."

// Declaration is the model's word on its Goal.
type Declaration struct {
	Action   string `json:"action"`
	Text     string `json:"text,omitempty"`
	Until    string `json:"until,omitempty" jsonschema:"for sleep, and the latest for watch: 90m, 3d, or a local 2031-03-14 09:00"`
	Every    string `json:"every,omitempty" jsonschema:"how often watch looks; by default 15m"`
	Alone    bool   `json:"alone,omitempty" jsonschema:"for watch: only the lines that have text, if those around it change anyway, as a clock does"`
	Evidence string `json:"evidence,omitempty" jsonschema:"for met: what shows it, and at which address"`
}

// Actions lists those of a Declaration.
func Actions() []string { return []string{"checkpoint", "sleep", "watch", "met", "ask", "failed"} }

// Declared says whether the model has said how the turn ends.
func (t *Turn) Declared() bool { return t.keeper.read(t.entry).Ending != nil }

// Declare stores the model's word, and gives the reply to it. For watch, look gives the current page's address and that part of it.
func (t *Turn) Declare(d Declaration, look func(text string) (url, part string, err error)) (string, error) {
	if !slices.Contains(Actions(), d.Action) {
		return "", fmt.Errorf("there is no action %.40q; use one of %s", d.Action, strings.Join(Actions(), ", "))
	}
	if d.Text = strings.TrimSpace(d.Text); d.Text == "" && d.Action != "sleep" && d.Action != "watch" {
		return "", fmt.Errorf("%s needs text", d.Action)
	}
	if t.Declared() && d.Action != "checkpoint" {
		return "", errors.New("you have already said how the Goal stands; end your turn")
	}
	save := func(reply string, edit func(*change)) (string, error) { return reply, t.keeper.update(t.entry, edit) }
	reason := shortened(d.Text, longestReason)
	switch d.Action {
	case "checkpoint":
		if len(d.Text) > longestCheckpoint {
			return "", fmt.Errorf("a checkpoint has at most %d bytes; keep what your next turn needs", longestCheckpoint)
		}
		return save("Saved.", func(c *change) {
			c.Checkpoint, c.Noted = d.Text, c.Updated
			c.note(CheckpointEvent, reason)
		})
	case "sleep":
		due, err := t.due(d.Until)
		if err != nil || due.IsZero() && t.Goal.Every == "" {
			return "", cmp.Or(err, errors.New("sleep needs until"))
		}
		return save("The Goal will sleep."+endYourTurn, func(c *change) { c.Due, c.Ending = due, &ending{Sleeping, reason} })
	case "watch":
		return t.watch(d, look)
	case "met":
		if strings.TrimSpace(d.Evidence) == "" {
			return "", errors.New("met needs evidence: what shows it, and at which address")
		}
		if r := t.keeper.read(t.entry); r.overdrawn(t.keeper.Clock.Now()) != "" {
			return "", errBudget
		}
		return save("The Goal is met."+endYourTurn, func(c *change) {
			c.Result, c.Evidence, c.Ending = shortened(d.Text, longestResult), shortened(d.Evidence, longestResult), &ending{State: Completed}
			c.note(ResultEvent, c.Result)
		})
	case "ask":
		return save("The person will be asked."+endYourTurn, func(c *change) { c.Asked, c.Ending = reason, &ending{Waiting, "the agent asks: " + reason} })
	}
	return save("The Goal has failed."+endYourTurn, func(c *change) { c.Ending = &ending{Failed, "the agent gave up: " + reason} })
}

func (t *Turn) due(until string) (time.Time, error) {
	if until == "" {
		return time.Time{}, nil
	}
	now := t.keeper.Clock.Now()
	due, err := ParseMoment(until, now)
	switch {
	case err != nil:
		return due, errors.New(explained(err))
	case due.Before(now):
		return due, fmt.Errorf("that time has passed; it is now %s", now.Format("2006-01-02 15:04"))
	case due.Sub(now) < shortestWait:
		return now.Add(shortestWait), nil
	}
	return due, nil
}

func (t *Turn) watch(d Declaration, look func(string) (string, string, error)) (string, error) {
	watch := Watch{Text: d.Text, Alone: d.Alone, Every: cmp.Or(d.Every, usualLookEvery)}
	if every, ok := parseSpan(watch.Every); !ok || every.roughly() < shortestWait {
		return "", errors.New("every must be a minute or more, such as 15m or 1d")
	}
	due, err := t.due(d.Until)
	if err != nil {
		return "", err
	}
	var part string
	if watch.URL, part, err = look(d.Text); err != nil {
		return "", err
	}
	return "The Goal will sleep until that changes." + endYourTurn, t.keeper.update(t.entry, func(c *change) {
		c.Due, c.Watch, c.Sight, c.Misses, c.Ending = due, watch.after(c.Updated), sumOf(part), 0, &ending{State: Sleeping}
		c.WatchNamed = policy.NamedIn(c.Note)
	})
}
