package lean

import (
	"slices"
	"strings"
)

// dropAnnouncements takes out the lines with which `go test -v` says that a test begins or goes on,
// if a later line says that it passed. One that heads the test's output stays.
func (d *document) dropAnnouncements() {
	passed, dropped, size := map[string]bool{}, make([]bool, len(d.lines)), 0
	for i, l := range slices.Backward(d.lines) {
		text := strings.TrimLeft(l.text, " ")
		if !isTestEvent(text) {
			continue
		}
		switch words := strings.Fields(text); {
		case len(words) == 4 && words[0] == "---":
			passed[words[2]] = words[1] == "PASS:"
		case len(words) == 3 && words[0] == "===" && !l.fixed && passed[words[2]] && isTestEvent(strings.TrimLeft(d.lines[i+1].text, " ")):
			dropped[i], size = true, size+len(l.text)
			passed[words[2]] = words[1] != "RUN" // an earlier package may have a test of the same name
		}
	}
	if size < leastDropped {
		return
	}
	kept := []line{d.note("=== lines of tests that passed are left out")}
	for i, l := range d.lines {
		if !dropped[i] {
			kept = append(kept, l)
		}
	}
	d.lines = kept
}

func isTestEvent(text string) bool {
	return strings.HasPrefix(text, "=== ") || strings.HasPrefix(text, "--- ")
}
