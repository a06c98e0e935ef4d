package lean

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"alcove/plural"
)

// A table is kept small enough to read: its pattern is never far above, and its columns can be counted.
const (
	fewestRows  = 3
	mostRows    = 200
	mostColumns = 16
	// foldedAtOnce bounds the lines whose fields are held.
	foldedAtOnce = 4000
	// constant is the column of a field that is the same in every row.
	constant = -1
)

// slot is how a pattern shows a column, so a line that has one of its own is not folded.
var slot = regexp.MustCompile(`\{\d+\}`)

// table is a run of blocks of lines that differ only in some fields.
type table struct {
	height  int        // of a block, in lines
	rows    [][]string // each block's fields
	columns []int      // for each field; those that always agree share one
	firsts  []int      // for each column, its first field
	saved   int        // bytes, roughly
}

// fold writes each such run as one pattern, and a row of values for each block.
func (d *document) fold() {
	var folded []line
	for lines := range slices.Chunk(d.lines, foldedAtOnce) {
		splits := make([]split, len(lines))
		for i, l := range lines {
			splits[i] = l.splitUnfolded()
		}
		var resume [longestBlock + 1]int // for each height, the line at which to try it again
		for i := 0; i < len(lines); {
			var best table
			for height := 1; height <= longestBlock; height++ {
				if i < resume[height] {
					continue
				}
				t, read := tableAt(splits[i:], height)
				if read > 2*fewestRows { // or a long run that is not worth a table is read again from each of its lines
					resume[height] = i + read*height/2
				}
				// A taller block must do clearly better, since it is harder to read.
				if t.saved > best.saved && t.density() > best.density()*1.1 {
					best = t
				}
			}
			if best.saved <= 0 {
				folded, i = append(folded, lines[i]), i+1
				continue
			}
			folded, i = append(folded, d.write(best, splits[i:])...), i+best.height*len(best.rows)
		}
	}
	d.lines = folded
}

// splitUnfolded also gives nothing for a row, or for a line that could be taken for a pattern.
func (l line) splitUnfolded() split {
	if l.row || strings.Contains(l.text, "{") && slot.MatchString(l.text) {
		return split{}
	}
	return l.split()
}

func tableOf(first []string) table {
	return table{rows: [][]string{first}, columns: slices.Repeat([]int{constant}, len(first))}
}

func (t table) density() float64 { return float64(t.saved) / float64(max(1, t.height*len(t.rows))) }

// tableAt adds rows for as long as each saves more than it costs the others. It also says how many it read.
func tableAt(splits []split, height int) (t table, read int) {
	const noteSize = 70
	alike := func(row int) bool {
		return (row+1)*height <= len(splits) && slices.EqualFunc(splits[:height], splits[row*height:(row+1)*height], sameShape)
	}
	if !alike(1) || !alike(fewestRows-1) {
		return table{}, 0
	}
	first, patternSize := fieldsOf(splits[:height])
	t = tableOf(first)
	t.height = height
	whole, widths := patternSize, make([]int, len(first))
	for i, field := range first {
		widths[i] = len(field) + 1
	}
	for row := 1; row < mostRows && alike(row); row++ {
		fields, size := fieldsOf(splits[row*height : (row+1)*height])
		columns, firsts := t.columnsWith(fields)
		whole += size
		for i, field := range fields {
			widths[i] += len(field) + 1
		}
		saved := whole - patternSize - noteSize - len("| ")*(row+1)
		for _, i := range firsts {
			saved -= widths[i] - len(first[i]) + len("{1}")
		}
		if len(firsts) > mostColumns || row > 1 && saved <= t.saved {
			break
		}
		t.rows, t.columns, t.firsts, t.saved = append(t.rows, fields), columns, firsts, saved
	}
	if len(t.rows) < fewestRows || len(t.firsts) == 0 || t.saved < whole/4 {
		return table{}, len(t.rows)
	}
	return t, len(t.rows)
}

// sameShape overlooks the padding between the columns of a text, but not its indent.
func sameShape(a, b split) bool {
	if a.gaps == nil || a.json != b.json || len(a.gaps) != len(b.gaps) {
		return false
	}
	return a.gaps[0] == b.gaps[0] && (!a.json || slices.Equal(a.gaps, b.gaps))
}

func fieldsOf(block []split) (fields []string, size int) {
	for _, s := range block {
		fields = append(fields, s.fields...)
		for _, gap := range s.gaps {
			size += len(gap)
		}
	}
	for _, field := range fields {
		size += len(field)
	}
	return fields, size + len(block)
}

// columnsWith gives the columns as another row would leave them. It gives up past mostColumns.
func (t table) columnsWith(fields []string) (columns, firsts []int) {
	columns = make([]int, len(fields))
	for i := 0; i < len(fields) && len(firsts) <= mostColumns; i++ {
		if t.columns[i] == constant && fields[i] == t.rows[0][i] {
			columns[i] = constant
			continue
		}
		columns[i] = slices.IndexFunc(firsts, func(first int) bool {
			return t.columns[first] == t.columns[i] && t.rows[0][first] == t.rows[0][i] && fields[first] == fields[i]
		})
		if columns[i] < 0 {
			columns[i], firsts = len(firsts), append(firsts, i)
		}
	}
	return columns, firsts
}

func (d *document) write(t table, splits []split) []line {
	lines := []line{d.note("%s, repeated with the values of each of %d | rows:", plural.Of(t.height, "line"), len(t.rows))}
	columns := t.columns
	for _, s := range splits[:t.height] {
		lines, columns = append(lines, line{text: patternOf(s, columns), fixed: true}), columns[len(s.fields):]
	}
	for _, fields := range t.rows {
		lines = append(lines, line{text: t.row(fields), json: splits[0].json, row: true})
	}
	return lines
}

func patternOf(s split, columns []int) string {
	s.fields = slices.Clone(s.fields)
	for i := range s.fields {
		if columns[i] != constant {
			s.fields[i] = fmt.Sprintf("{%d}", columns[i]+1)
		}
	}
	return s.String()
}

// row begins with a bar, so that a value cannot pass for a line of another kind.
func (t table) row(fields []string) string {
	row := []string{"|"}
	for _, i := range t.firsts {
		row = append(row, fields[i])
	}
	return strings.Join(row, " ")
}
