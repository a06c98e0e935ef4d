package lean

import (
	"cmp"
	"regexp"
	"slices"
)

const (
	// leastGain is how many bytes a name must save to be worth looking up.
	leastGain = 150
	nameSize  = len("{a}")
)

// name is how a pattern or a value is called, so a text that has one of its own gets none.
var name = regexp.MustCompile(`\{[A-Za-z]\}`)

// mostGainful gives the candidates that deserve one of the 26 names.
func mostGainful[T any](candidates []T, gain func(T) int) []T {
	candidates = slices.DeleteFunc(candidates, func(c T) bool { return gain(c) < leastGain })
	slices.SortStableFunc(candidates, func(a, b T) int { return cmp.Compare(gain(b), gain(a)) })
	return candidates[:min(len(candidates), 26)]
}

func nthName(first rune, n int) string { return "{" + string(first+rune(n)) + "}" }
