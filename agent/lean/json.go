package lean

import (
	"bytes"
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
)

// layOutJSON writes one or more JSON values without white space, about a record to a line.
// Strings and numbers keep their spelling, and members their order.
func layOutJSON(text string) (lines []string, isJSON bool) {
	if start := strings.TrimSpace(text); start == "" || start[0] != '{' && start[0] != '[' {
		return nil, false
	}
	for decoder := json.NewDecoder(strings.NewReader(text)); ; {
		var value json.RawMessage
		var compact bytes.Buffer
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			return lines, true
		} else if err != nil || value[0] != '{' && value[0] != '[' || json.Compact(&compact, value) != nil {
			return nil, false
		}
		lines = appendBroken(lines, compact.String())
	}
}

// appendBroken breaks each container that is too wide after its opening and its commas. A list of
// plain values stays on one line.
func appendBroken(lines []string, compact string) []string {
	type container struct {
		start  int
		commas []int
		nested bool
	}
	var open []container
	breaks := make([]bool, len(compact))
	for i := 0; i < len(compact); i++ {
		switch top := len(open) - 1; compact[i] {
		case '"':
			i = endOfQuoted(compact, i) - 1
		case '{', '[':
			if top >= 0 {
				open[top].nested = true
			}
			open = append(open, container{start: i})
		case ',':
			open[top].commas = append(open[top].commas, i)
		case '}', ']':
			c, widest := open[top], widestElement
			if open = open[:top]; c.start > 0 && compact[c.start-1] == ':' {
				widest = widestMember
			}
			if i-c.start > widest && (c.nested || compact[i] == '}') {
				breaks[c.start], breaks[i-1] = true, true
				for _, comma := range c.commas {
					breaks[comma] = true
				}
			}
		}
	}
	start := 0
	for i, broken := range breaks {
		if broken {
			lines, start = append(lines, compact[start:i+1]), i+1
		}
	}
	return append(lines, compact[start:])
}
