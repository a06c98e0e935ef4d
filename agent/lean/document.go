package lean

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// newest is how many lines at the end stay as they are.
const newest = 3

var (
	fence = regexp.MustCompile(`(?m)^</?page-text-\w+>$`)
	// diagnostic is a compiler's file:line:column, which need not say "error".
	diagnostic = regexp.MustCompile(`^\s*\S+:\d+:\d+: `)
	alarms     = []string{"error", "err", "fail", "failed", "failure", "fatal", "panic", "exception", "traceback", "warning", "warn", "denied", "refused"}
)

// document is a result on its way through the passes.
type document struct {
	lines  []line
	mark   string
	json   bool
	fenced bool
}

type line struct {
	text  string
	vital bool // shown even if an earlier result has it
	fixed bool // neither folded nor abbreviated
}

func parse(text string, options Options) *document {
	d := &document{fenced: strings.Contains(text, "<page-text-") && fence.MatchString(text)}
	if !d.fenced { // or taking an escape out of a page's words could join them into a ref
		text = withoutTerminalCodes(text)
	}
	var texts []string
	if texts, d.json = layOutJSON(text); !d.json {
		texts = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	}
	d.lines = make([]line, len(texts))
	for i, text := range texts {
		vital := i >= len(texts)-newest || isError(text) || d.fenced && fence.MatchString(text)
		d.lines[i] = line{text: text, vital: vital, fixed: vital && !d.json || options.WholeRefs && hasRef(text)}
	}
	return d
}

func hasRef(text string) bool {
	return strings.Contains(text, "[ref=") || strings.Contains(text, "[tab=")
}

func isError(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r > 'z' || r|0x20 < 'a' || r|0x20 > 'z' }) {
		if strings.HasSuffix(word, "Error") || strings.HasSuffix(word, "Exception") ||
			slices.ContainsFunc(alarms, func(alarm string) bool { return len(alarm) == len(word) && strings.EqualFold(alarm, word) }) {
			return true
		}
	}
	return strings.Contains(text, ": ") && diagnostic.MatchString(text)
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

func counted(lines int) string {
	if lines == 1 {
		return "1 line"
	}
	return fmt.Sprint(lines, " lines")
}
