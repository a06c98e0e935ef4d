package lean

import (
	"strings"
)

// family is lines, wherever they lie, that have the same words around their values.
type family struct {
	table // with no row but the first
	count int
	// widths has the bytes of each field, over all the lines.
	widths []int
}

// namePatterns is fold for lines of several kinds that come mixed, as in a log.
func (d *document) namePatterns() {
	families, familyOf := d.families()
	names := newNamer('P', families, (*family).gain)
	if len(names.names) == 0 {
		return
	}
	lines := []line{d.note("{P1}| stands for the line after {P1} =, with the values that follow")}
	for i, l := range d.lines {
		if called, first := names.of(familyOf[i]); called != "" {
			s := l.split()
			if first {
				lines = append(lines, line{text: called + " = " + patternOf(s, familyOf[i].columns), fixed: true})
			}
			l.text = called + familyOf[i].row(s.fields)
		}
		lines = append(lines, l)
	}
	d.lines = lines
}

func (d *document) families() (all, ofLine []*family) {
	uses := map[string]int{}
	for _, l := range d.lines {
		for _, field := range l.splitUnfolded().fields {
			if !hasDigit(field) {
				uses[field]++
			}
		}
	}
	byKey, ofLine := map[string]*family{}, make([]*family, len(d.lines))
	for i, l := range d.lines {
		s := l.splitUnfolded()
		key := kindOf(s, uses)
		if key == "" {
			continue
		}
		f := byKey[key]
		if f == nil {
			f = &family{table: tableOf(s.fields), widths: make([]int, len(s.fields))}
			byKey[key], all = f, append(all, f)
		}
		if columns, firsts := f.columnsWith(s.fields); len(firsts) <= mostColumns {
			f.columns, f.firsts, f.count, ofLine[i] = columns, firsts, f.count+1, f
			for j, field := range s.fields {
				f.widths[j] += len(field) + len(s.gaps[j])
			}
		}
	}
	return all, ofLine
}

// kindOf is the same for lines that differ only in what looks like values: in JSON all but the keys,
// and elsewhere what has a digit or is rare. It is empty for a line of nothing else.
func kindOf(s split, uses map[string]int) string {
	const common = 5
	var kind strings.Builder
	hasWords := false
	for i, field := range s.fields {
		isWord := uses[field] >= common
		if s.json {
			isWord = strings.HasPrefix(s.gaps[i+1], ":")
		}
		if s.json || i == 0 {
			kind.WriteString(s.gaps[i])
		}
		if kind.WriteByte(0); isWord {
			hasWords = true
			kind.WriteString(field)
		}
	}
	if !hasWords {
		return ""
	}
	return kind.String() + s.gaps[len(s.fields)]
}

// gain is zero unless the lines lose a fifth, and more than a word each, since they become harder to read.
func (f *family) gain() int {
	whole := 0
	for _, width := range f.widths {
		whole += width
	}
	saved := whole - whole/f.count - (f.count+1)*(nameSize+1)
	for _, i := range f.firsts {
		saved -= f.widths[i]
	}
	if saved < whole/5 || saved < f.count*shortestNamed/2 {
		return 0
	}
	return saved
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }
