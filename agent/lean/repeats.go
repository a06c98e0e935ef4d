package lean

import (
	"slices"

	"alcove/plural"
)

const (
	longestBlock = 8 // lines that repeat together
	// leastDropped is the fewest bytes that a note replaces.
	leastDropped = 120
	// absent stands for a line that a result left to an earlier one. No line equals it, so a note
	// never sends the reader to another note.
	absent = "\n"
)

// source is a result in which lines may have been shown already.
type source struct {
	id    string // empty for the result in hand
	lines []string
	at    map[string]int
}

// sourceOf leaves out a line that occurs twice, since it would not say which place is meant.
func sourceOf(earlier Earlier) source {
	s := source{id: earlier.ID, lines: earlier.Lines, at: make(map[string]int, len(earlier.Lines))}
	for i, text := range earlier.Lines {
		if _, twice := s.at[text]; twice {
			i = -1
		}
		s.at[text] = i
	}
	return s
}

// match counts the lines from the first on that the source has in the same order. A vital line is the last.
func (s source) match(lines []line) (count int) {
	at, found := s.at[lines[0].text]
	if !found || at < 0 {
		return 0
	}
	for count < len(lines) && at+count < len(s.lines) && s.lines[at+count] == lines[count].text {
		if count++; count > 1 && lines[count-1].vital {
			break
		}
	}
	return count
}

// dropRepeats replaces lines that the reader has had, here or earlier. A stretch keeps its first and
// last line, which show where it lies in its source. It returns the lines for Result.Lines.
func (d *document) dropRepeats(earlier []Earlier) []string {
	sources := []source{{at: map[string]int{}}}
	for _, e := range slices.Backward(earlier) {
		sources = append(sources, sourceOf(e))
	}
	here := &sources[0]
	var kept []line
	pass := func(text string) {
		if _, seen := here.at[text]; !seen {
			here.at[text] = len(here.lines)
		}
		here.lines = append(here.lines, text)
	}
	for rest := d.lines; len(rest) > 0; {
		from, count := longestMatch(sources, rest)
		size, times := echoes(rest)
		taken := 1
		switch {
		case times > 1 && size*times >= count:
			taken = size * times
			for _, l := range rest[:size] {
				kept = append(kept, line{text: l.text, fixed: true})
			}
			kept = append(kept, d.echoNote(size, times))
		case count > 2 && sizeOf(rest[1:count-1]) >= leastDropped:
			taken, rest[count-1].fixed, rest[count-1].alarm = count-1, true, false // which keeps a name from hiding it
			kept = append(kept, line{text: rest[0].text, fixed: true}, d.stretchNote(count-2, from))
			if from != "" {
				for i := 1; i < taken; i++ {
					rest[i].text = absent
				}
			}
		default:
			kept = append(kept, rest[0])
		}
		for _, l := range rest[:taken] {
			pass(l.text)
		}
		rest = rest[taken:]
	}
	d.lines = kept
	return here.lines
}

func longestMatch(sources []source, lines []line) (id string, most int) {
	for _, s := range sources {
		if count := s.match(lines); count > most {
			id, most = s.id, count
		}
	}
	return id, most
}

// echoes finds a block at the start that comes several times running, short of the newest lines.
func echoes(lines []line) (size, times int) {
	for size = 1; size <= longestBlock; size++ {
		end := size
		for end < len(lines)-newest && lines[end].text == lines[end-size].text {
			end++
		}
		if times = end / size; times > 1 && sizeOf(lines[size:size*times]) >= leastDropped {
			return size, times
		}
	}
	return 0, 0
}

func (d *document) echoNote(size, times int) line {
	if size == 1 {
		return d.note("the line above, %d times in all", times)
	}
	return d.note("the %d lines above, %d times in all", size, times)
}

func (d *document) stretchNote(count int, id string) line {
	if id == "" {
		return d.note("%s as after that line's first use", plural.Of(count, "line"))
	}
	return d.note("%s as in %s", plural.Of(count, "line"), id)
}
