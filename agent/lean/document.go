package lean

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// newest is how many lines at the end stay as they are.
const newest = 3

var fence = regexp.MustCompile(`^</?page-text-\w+>$`)

// document is a result on its way through the passes.
type document struct {
	lines   []line
	lineEnd string
	mark    string
}

type line struct {
	text  string
	json  bool // all or part of a valid JSON value
	row   bool // of a table
	alarm bool // may report an error
	vital bool // shown even if an earlier result has it
	fixed bool // shown as it is, if at all
}

// parse gives up on a text of more than mostLines.
func parse(text string, options Options) (d *document, fits bool) {
	d = &document{lineEnd: "\n"}
	if ends := strings.Count(text, "\n"); ends > 0 && ends == strings.Count(text, "\r\n") {
		d.lineEnd, text = "\r\n", strings.ReplaceAll(text, "\r\n", "\n")
	}
	fenced := strings.Contains(text, "<page-text-")
	if !fenced { // or taking an escape out of a page's words could join them into a ref
		text = withoutTerminalCodes(text)
	}
	text, allJSON := layOutJSON(strings.TrimSuffix(text, "\n"))
	count := strings.Count(text, "\n") + 1
	if count > mostLines {
		return nil, false
	}
	d.lines = make([]line, 0, count)
	var l line
	for text := range strings.SplitSeq(text, "\n") {
		if text != l.text {
			l = line{text: text, json: allJSON || isJSONObject(text)}
			l.alarm, l.vital = alarmIn(text)
			l.vital = l.vital || fenced && fence.MatchString(text) ||
				slices.ContainsFunc(options.Notices, func(notice string) bool { return strings.Contains(text, notice) })
			l.fixed = l.alarm || l.vital || options.Plain && hasRef(text)
		}
		d.lines = append(d.lines, l)
	}
	for i := max(0, count-newest); i < count; i++ {
		d.lines[i].vital, d.lines[i].fixed = true, true
	}
	return d, true
}

func hasRef(text string) bool {
	return strings.Contains(text, "[ref=") || strings.Contains(text, "[tab=")
}

// note never has words of the input's.
func (d *document) note(format string, args ...any) line {
	return line{text: d.mark + " " + fmt.Sprintf(format, args...), fixed: true}
}

func (d *document) texts() []string {
	texts := make([]string, len(d.lines))
	for i, l := range d.lines {
		texts[i] = l.text
	}
	return texts
}

func sizeOf(lines []line) (size int) {
	for _, l := range lines {
		size += len(l.text) + 1
	}
	return size
}
