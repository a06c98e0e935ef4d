package lean

import (
	"cmp"
	"regexp"
	"slices"
)

const (
	shortestValue = 24 // bytes
	// leastGain is what a name must save to be worth looking up.
	leastGain = 100
	letters   = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

var name = regexp.MustCompile(`\{[A-Z]\}`)

// abbreviate names the long values that come most often, and spells each out once at the top.
func (d *document) abbreviate() {
	// The top is outside a fence, where a page's words must not go.
	if d.fenced || slices.ContainsFunc(d.lines, func(l line) bool { return name.MatchString(l.text) }) {
		return
	}
	splits, uses := make([]split, len(d.lines)), map[string]int{}
	var values []string
	for i, l := range d.lines {
		if l.fixed || l.vital {
			continue
		}
		splits[i] = d.split(l.text)
		for _, field := range splits[i].fields {
			if len(field) < shortestValue {
				continue
			}
			if uses[field]++; uses[field] == 2 {
				values = append(values, field)
			}
		}
	}
	gain := func(value string) int { return (uses[value]-1)*len(value) - (uses[value]+2)*len("{A}") }
	var best []string
	for _, value := range values {
		if gain(value) >= leastGain {
			best = append(best, value)
			slices.SortStableFunc(best, func(a, b string) int { return cmp.Compare(gain(b), gain(a)) })
			best = best[:min(len(best), len(letters))]
		}
	}
	if len(best) == 0 {
		return
	}
	names, legend := map[string]string{}, []line{d.note("names for values that repeat below:")}
	for i, value := range best {
		names[value] = "{" + letters[i:i+1] + "}"
		legend = append(legend, line{text: names[value] + " = " + value})
	}
	for i, s := range splits {
		for j, field := range s.fields {
			s.fields[j] = cmp.Or(names[field], field)
		}
		if s.fields != nil {
			d.lines[i].text = s.String()
		}
	}
	d.lines = append(legend, d.lines...)
}
