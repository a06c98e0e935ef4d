package tools

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"alcove/agent/page"
)

// Sizes in bytes. A page leaves room for the heading and for Alcove's notes.
const (
	replySize = 16_000
	notesSize = 2_200
	pageSize  = 13_000
)

// heading says which page the text after it is from.
func (c *call) heading(t *tab, view page.View) string {
	return fmt.Sprintf("tab %q [tab=%s]: %s", shorten(c.gate.Secrets.Text(view.Title), 100), t.id, shorten(c.gate.Secrets.Address(view.URL), 300))
}

// present gives one page of lines under their heading. tool is what gives the other pages.
func (c *call) present(t *tab, view page.View, lines []string, number int, tool string) (string, error) {
	pages := paginate(lines)
	if number == 0 {
		number = 1
	}
	if number < 1 || number > len(pages) {
		return "", fmt.Errorf("there is no page %d; the last is %d", number, len(pages))
	}
	text := c.heading(t, view) + "\n" + pages[number-1]
	if strings.TrimSpace(pages[0]) == "" {
		text += "The page shows no text."
	}
	if number < len(pages) {
		text += fmt.Sprintf("Page %d of %d. For more, call %s with page=%d.", number, len(pages), tool, number+1)
	}
	return strings.TrimRight(text, "\n"), nil
}

// paginate gives at least one page, and breaks a line only if it is longer than one.
func paginate(lines []string) (pages []string) {
	var current strings.Builder
	for _, line := range lines {
		if current.Len() > 0 && current.Len()+len(line) >= pageSize {
			pages = append(pages, current.String())
			current.Reset()
		}
		for len(line) >= pageSize {
			part := cut(line, pageSize-1)
			pages, line = append(pages, part+"\n"), line[len(part):]
		}
		current.WriteString(line + "\n")
	}
	return append(pages, current.String())
}

func indented(nodes []page.Node) []string {
	lines := make([]string, len(nodes))
	for i, node := range nodes {
		lines[i] = strings.Repeat("  ", node.Depth) + node.String()
	}
	return lines
}

// describeChanges lists the lines that came, then those that went.
func describeChanges(before, after []page.Node) string {
	came, went := missing(after, before), missing(before, after)
	var lines []string
	changed := map[string]bool{}
	for _, node := range came {
		lines = append(lines, "+ "+node.String())
		changed[node.Ref] = node.Ref != ""
	}
	for _, node := range went {
		if !changed[node.Ref] {
			lines = append(lines, "- "+node.String())
		}
	}
	pages := paginate(lines)
	switch {
	case len(lines) == 0:
		return "Nothing on the page changed."
	case len(pages) > 1:
		return pages[0] + "More changed; a snapshot shows the whole page."
	}
	return strings.TrimRight(pages[0], "\n")
}

// missing gives the nodes that are not in others, counting repeats.
func missing(nodes, others []page.Node) []page.Node {
	counts := map[string]int{}
	for _, node := range others {
		counts[node.String()]++
	}
	return slices.DeleteFunc(slices.Clone(nodes), func(node page.Node) bool {
		line := node.String()
		counts[line]--
		return counts[line] >= 0
	})
}

func compose(notes []string, body string) string {
	return shorten(strings.TrimSpace(shorten(strings.Join(notes, "\n"), notesSize)+"\n"+body), replySize)
}

// shorten keeps text within size bytes.
func shorten(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return cut(text, size-len("…")) + "…"
}

func cut(text string, size int) string {
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size]
}
