package lean

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
)

// A value is written on one line up to these sizes in bytes. An array's elements get more, so
// that fold can gather their keys.
const (
	widestMember  = 300
	widestElement = 1200
	// shortestItem keeps a list of numbers from taking a line for each.
	shortestItem = 10
)

// span is a stretch of a text, in bytes.
type span struct{ start, end int }

// layOutJSON writes one or more JSON values without white space, about a record to a line.
// Strings and numbers keep their spelling, and members their order. Other text is left as it is.
func layOutJSON(text string) (laidOut string, isJSON bool) {
	if !isJSONStream(text) {
		return text, false
	}
	compact, untouched := withoutSpace(text)
	breaks := breaksIn(compact)
	for _, s := range untouched {
		clear(breaks[s.start:s.end])
		breaks[s.end-1] = true
		if s.start > 0 {
			breaks[s.start-1] = true
		}
	}
	var lines strings.Builder
	for i, broken := range breaks {
		if lines.WriteByte(compact[i]); broken && i < len(compact)-1 {
			lines.WriteByte('\n')
		}
	}
	return lines.String(), true
}

func isJSONObject(text string) bool { return strings.HasPrefix(text, `{"`) && json.Valid([]byte(text)) }

func isJSONStream(text string) bool {
	if start := strings.TrimSpace(text); start == "" || start[0] != '{' && start[0] != '[' {
		return false
	}
	var value json.RawMessage
	for decoder := json.NewDecoder(strings.NewReader(text)); ; {
		if err := decoder.Decode(&value); err != nil || value[0] != '{' && value[0] != '[' {
			return errors.Is(err, io.EOF)
		}
	}
}

// withoutSpace leaves the last line and those with errors untouched, unless one line is all there is.
func withoutSpace(text string) (compact string, untouched []span) {
	var out strings.Builder
	lines := strings.Count(text, "\n") + 1
	left := lines
	for l := range strings.SplitSeq(text, "\n") {
		if left--; lines > 1 && l != "" {
			if possible, _ := alarmIn(l); possible || left == 0 {
				untouched = append(untouched, span{out.Len(), out.Len() + len(l)})
				out.WriteString(l)
				continue
			}
		}
		for i := 0; i < len(l); i++ {
			if l[i] == '"' {
				end := endOfQuoted(l, i)
				out.WriteString(l[i:end])
				i = end - 1
			} else if l[i] > ' ' {
				out.WriteByte(l[i])
			}
		}
	}
	return out.String(), untouched
}

// breaksIn marks the bytes that end a line: a whole value's last, and in a container that is too
// wide, its opening and its commas.
func breaksIn(compact string) []bool {
	type container struct {
		start  int
		commas []int
	}
	var open []container
	breaks := make([]bool, len(compact))
	for i := 0; i < len(compact); i++ {
		switch top := len(open) - 1; compact[i] {
		case '"':
			i = endOfQuoted(compact, i) - 1
		case '{', '[':
			open = append(open, container{start: i})
		case ',':
			open[top].commas = append(open[top].commas, i)
		case '}', ']':
			c, widest := open[top], widestElement
			if open = open[:top]; c.start > 0 && compact[c.start-1] == ':' {
				widest = widestMember
			}
			breaks[i] = top == 0
			if shortItems := i-c.start < len(c.commas)*shortestItem; i-c.start > widest && !shortItems {
				breaks[c.start], breaks[i-1] = true, true
				for _, comma := range c.commas {
					breaks[comma] = true
				}
			}
		}
	}
	return breaks
}
