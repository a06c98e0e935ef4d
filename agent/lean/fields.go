package lean

import "strings"

// split is a line as its fields, with the gaps around them: gaps[i] comes before fields[i], and
// one more gap ends the line. No pass divides a field, which is what keeps an id or an address whole.
type split struct {
	gaps, fields []string
	json         bool
}

// longestSplit bounds what one line's fields cost, in bytes.
const longestSplit = 8 << 10

// split gives nothing for a line that must stay as it is.
func (l line) split() (s split) {
	if l.fixed || len(l.text) > longestSplit {
		return s
	}
	text, separators := l.text, " \t"
	if s.json = l.json; l.json {
		separators = " {}[]:,"
	}
	gap := 0
	for i := 0; i < len(text); {
		end := i
		if l.json && text[i] == '[' {
			end = endOfList(text, i)
		}
		if end == i {
			end = endOfField(text, i, separators)
		}
		if end == i {
			i++
			continue
		}
		s.gaps, s.fields = append(s.gaps, text[gap:i]), append(s.fields, text[i:end])
		gap, i = end, end
	}
	s.gaps = append(s.gaps, text[gap:])
	return s
}

func (s split) String() string {
	var text strings.Builder
	for i, field := range s.fields {
		text.WriteString(s.gaps[i])
		text.WriteString(field)
	}
	return text.String() + s.gaps[len(s.fields)]
}

func endOfField(text string, i int, separators string) int {
	for i < len(text) && strings.IndexByte(separators, text[i]) < 0 {
		if text[i] == '"' {
			i = endOfQuoted(text, i)
		} else {
			i++
		}
	}
	return i
}

// endOfQuoted gives the end of the text if the quotation does not close.
func endOfQuoted(text string, start int) int {
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(text)
}

// endOfList gives start unless a list of plain JSON values begins there.
func endOfList(text string, start int) int {
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = endOfQuoted(text, i) - 1
		case '[', '{':
			return start
		case ']':
			return i + 1
		}
	}
	return start
}
