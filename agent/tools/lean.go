package tools

import (
	"fmt"
	"strings"

	"alcove/agent/lean"
)

const (
	// With Setup.Lean every long reply is kept. A note names one of the last mostKept, so recall
	// has it for long after.
	mostKeptLean = 3 * mostKept
	labelSize    = 100
)

// Forget says that the model no longer has the replies so far, so none is shortened against them.
// It does not wait for a call.
func (s *Session) Forget() { s.forgotten.Store(true) }

// LeanOptions shorten a tool's reply so that a model can still act on it.
func LeanOptions() lean.Options {
	return lean.Options{Plain: true, Notices: []string{quotedIsThePages, "[tab="}}
}

// shortened gives a long reply an id by which later ones can name it, and takes out what it repeats.
func (c *call) shortened(r Result) Result {
	if !c.setup.Lean || r.Err != nil || len(r.Text) < lean.Long || len(r.Text) > replySize-labelSize {
		return r
	}
	if c.forgotten.Swap(false) {
		for i := range c.kept {
			c.kept[i].shown = nil
		}
	}
	options := LeanOptions()
	for _, k := range c.kept[max(0, len(c.kept)-mostKept):] {
		if k.shown != nil {
			options.Earlier = append(options.Earlier, lean.Earlier{ID: k.id(), Lines: k.shown})
		}
	}
	r.Whole = r.Text
	short := lean.Shorten(r.Whole, options)
	id := c.remember(kept{lines: strings.Split(r.Whole, "\n"), reply: true, shown: short.Lines})
	if r.Text = fmt.Sprintf("Result %s.\n%s", id, r.Whole); short.Text != r.Whole {
		r.Text = fmt.Sprintf("Result %[1]s. For the whole, call recall with id=%[1]s.\n%s", id, short.Text)
	}
	return r
}
