package lean

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
)

const (
	// leastGain is how many bytes a name must save to be worth looking up.
	leastGain = 100
	// shortestNamed is the size in bytes of the least that a name stands for.
	shortestNamed = 24
	mostNames     = 300 // of each kind
	nameSize      = len("{L10}")
)

// name is what a line, a pattern or a value is called, so a text that has one of its own gets none.
var name = regexp.MustCompile(`\{[LPV]\d+\}`)

// namer gives names of one kind in the order of their first use. A name is explained at that place,
// so that a page's words stay inside their fence.
type namer[T comparable] struct {
	kind  rune
	names map[T]string // empty until the first use
	given int
}

// newNamer names the candidates that gain most.
func newNamer[T comparable](kind rune, candidates []T, gain func(T) int) *namer[T] {
	candidates = slices.DeleteFunc(candidates, func(c T) bool { return gain(c) < leastGain })
	slices.SortStableFunc(candidates, func(a, b T) int { return cmp.Compare(gain(b), gain(a)) })
	n := &namer[T]{kind: kind, names: map[T]string{}}
	for _, c := range candidates[:min(len(candidates), mostNames)] {
		n.names[c] = ""
	}
	return n
}

// of gives no name for what was not chosen.
func (n *namer[T]) of(candidate T) (name string, first bool) {
	name, chosen := n.names[candidate]
	if first = chosen && name == ""; first {
		n.given++
		name = fmt.Sprintf("{%c%d}", n.kind, n.given)
		n.names[candidate] = name
	}
	return name, first
}

// tally counts the texts that are long enough for a name.
type tally struct {
	uses     map[string]int
	repeated []string
}

func (t *tally) add(text string) {
	if len(text) < shortestNamed {
		return
	}
	if t.uses == nil {
		t.uses = map[string]int{}
	}
	if t.uses[text]++; t.uses[text] == 2 {
		t.repeated = append(t.repeated, text)
	}
}

func (t *tally) gain(text string) int { return (t.uses[text]-1)*len(text) - (t.uses[text]+2)*nameSize }
