package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

const mostKept = 20

// kept is a result that was too long for its reply, or a long reply itself.
type kept struct {
	number int
	lines  []string
	reply  bool     // so it fits in one
	shown  []string // of a reply that the model still has, for lean
}

func (k kept) id() string { return fmt.Sprint("r", k.number) }

// abridge gives as many lines as fit in size, and says how to get the rest.
func (c *call) abridge(lines []string, size int, more string) string {
	fit, used := 0, 0
	for fit < len(lines) && (fit == 0 || used+len(lines[fit]) < size) {
		fit, used = fit+1, used+len(lines[fit])+1
	}
	text := strings.Join(lines[:fit], "\n")
	if fit == len(lines) {
		return text
	}
	return fmt.Sprintf("%s\n%s. For all %d lines, call recall with id=%s and page=1.", text, more, len(lines), c.remember(kept{lines: lines}))
}

func (c *call) remember(whole kept) (id string) {
	whole.number = 1
	if n := len(c.kept); n > 0 {
		whole.number = c.kept[n-1].number + 1
	}
	c.kept = append(c.kept[max(0, len(c.kept)-c.keeps()+1):], whole)
	return whole.id()
}

func (c *call) keeps() int {
	if c.setup.Lean {
		return mostKeptLean
	}
	return mostKept
}

type recallArguments struct {
	ID    string `json:"id"`
	Query string `json:"query,omitempty"`
	Page  int    `json:"page,omitempty"`
}

func (c *call) recall(_ context.Context, a recallArguments) (string, error) {
	index := slices.IndexFunc(c.kept, func(k kept) bool { return k.id() == a.ID })
	if index < 0 {
		return "", fmt.Errorf("there is no result %.40q; a shortened reply names its id, and the last %d are kept", a.ID, c.keeps())
	}
	reply := c.kept[index].reply
	if reply && a.Query == "" && a.Page <= 1 {
		return strings.Join(c.kept[index].lines, "\n"), nil
	}
	sought := squeeze(a.Query)
	lines := slices.DeleteFunc(slices.Clone(c.kept[index].lines), func(line string) bool { return !strings.Contains(squeeze(line), sought) })
	if len(lines) == 0 {
		return "No line of that result has that text.", nil
	}
	text, next, err := pageOf(lines, a.Page, false)
	if reply && err == nil {
		text = fenced(text) // these lines may have left their own fence behind
	}
	if next != "" {
		text += "\nFor more, call recall with " + next
	}
	return text, err
}
