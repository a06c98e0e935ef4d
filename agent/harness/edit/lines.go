package edit

import (
	"errors"
	"slices"
	"strings"
)

// setAside begins a line of the person's while Alcove's entry stands in for it. As a comment, it keeps its place.
const setAside = "# until `alcove uninstall`: "

var errForm = errors.New("it is written in a form that Alcove does not edit")

// dialect is a format in which an entry is some whole lines. Lines keep their ends.
type dialect interface {
	check(text string) error
	// locate gives the numbers of the entry's lines, from 0, and what it runs.
	locate(lines []string, key []string) (own []int, runs launch)
	// obstacles are the lines that must go for anything to be appended.
	obstacles(lines []string) []int
	render(lines []string, e Edit) []string
	update(lines []string, to Edit, changed []field) []string
}

type lineDocument struct {
	dialect
	lines   []string
	newline string
	open    bool // the file has no final newline
}

func parseLines(text string, in dialect) (document, error) {
	d := &lineDocument{dialect: in, newline: lineEnding(text), open: text != "" && !strings.HasSuffix(text, "\n")}
	if err := in.check(text); err != nil {
		return nil, err
	}
	if d.open {
		text += d.newline
	}
	d.lines = slices.Collect(strings.Lines(text))
	return d, nil
}

func (d *lineDocument) tenant(e Edit) tenant {
	switch own, runs := d.locate(d.lines, e.Key); {
	case len(own) == 0:
		return nobody
	case runs.Command == launchOf(e).Command:
		return alcove
	}
	return person
}

func (d *lineDocument) launch(e Edit) launch {
	_, runs := d.locate(d.lines, e.Key)
	return runs
}

func (d *lineDocument) add(e Edit) (was *string, err error) {
	theirs, _ := d.locate(d.lines, e.Key)
	if theirs = append(theirs, d.obstacles(d.lines)...); len(theirs) > 0 {
		older := slices.Clone(d.lines)
		was = new("")
		for _, i := range theirs {
			*was += d.lines[i]
			d.lines[i] = setAside + d.lines[i]
		}
		// The entry that the person wrote last is the one to come back.
		d.lines = without(d.lines, func(i int) bool { return strings.HasPrefix(older[i], setAside) })
	}
	d.appendBlock(d.render(d.lines, e))
	if d.check(d.text()) != nil || d.tenant(e) != alcove {
		return nil, errForm
	}
	return was, nil
}

func (d *lineDocument) appendBlock(block []string) {
	if len(d.lines) > 0 {
		d.lines = append(d.lines, "")
	}
	d.lines = ended(append(d.lines, block...), d.newline)
}

func ended(lines []string, newline string) []string {
	for i, line := range lines {
		if !strings.HasSuffix(line, "\n") {
			lines[i] += newline
		}
	}
	return lines
}

func (d *lineDocument) update(to Edit, changed []field) error {
	if d.lines = d.dialect.update(d.lines, to, changed); d.check(d.text()) != nil || d.tenant(to) != alcove {
		return errForm
	}
	return nil
}

func (d *lineDocument) remove(e Edit) error {
	own, _ := d.locate(d.lines, e.Key)
	d.lines = withoutBlock(d.lines, own)
	if e.Was == nil {
		return nil
	}
	spare, found := slices.Clone(d.lines), false
	for i, line := range d.lines {
		if line, marked := strings.CutPrefix(line, setAside); marked {
			d.lines[i], found = line, true
		}
	}
	if !found { // the harness has rewritten the file without its comments
		d.appendBlock(slices.Collect(strings.Lines(*e.Was)))
	}
	if d.check(d.text()) == nil {
		return nil
	}
	// An empty list has no place beside the items that the person has added since.
	if strings.TrimSpace(*e.Was) != "[]" {
		return errors.New("the entry that it had before no longer fits in")
	}
	d.lines = slices.DeleteFunc(spare, func(line string) bool { return strings.HasPrefix(line, setAside) })
	return nil
}

func (d *lineDocument) text() string { return strings.Join(d.lines, "") }

func (d *lineDocument) finish() (string, []Hollow, error) {
	text := d.text()
	if d.check(text) != nil {
		return "", nil, errForm
	}
	if d.open {
		text = strings.TrimSuffix(text, d.newline)
	}
	return text, nil, nil
}

func without(lines []string, goes func(i int) bool) (kept []string) {
	for i, line := range lines {
		if !goes(i) {
			kept = append(kept, line)
		}
	}
	return kept
}

// withoutBlock also drops the blank line that sets a block apart.
func withoutBlock(lines []string, own []int) []string {
	return without(lines, func(i int) bool {
		return slices.Contains(own, i) || strings.TrimSpace(lines[i]) == "" && slices.Contains(own, i+1)
	})
}
