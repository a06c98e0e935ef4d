package tools

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"alcove/agent/page"
)

const (
	longestSought = 300
	longestRow    = 25 // lines
	// The lines that are given around a match that is in no row.
	linesBefore, linesAfter = 1, 3
	matchesSize             = 4_000
)

type findArguments struct {
	Text string `json:"text"`
	Role string `json:"role,omitempty" jsonschema:"such as link or button"`
	Tab  string `json:"tab,omitempty"`
}

func (c *call) find(ctx context.Context, a findArguments) (string, error) {
	if err := checkSought(a.Text); err != nil {
		return "", err
	}
	t, err := c.readable(ctx, a.Tab)
	if err != nil {
		return "", err
	}
	c.doing("Search the page for %q", c.gate.Secrets.Text(a.Text))
	role := strings.ToLower(strings.TrimSpace(a.Role))
	view, err := t.page.Search(ctx, a.Text, role)
	if err != nil {
		return "", err
	}
	if t.seen.Document != view.Document {
		t.seen = page.View{Document: view.Document, More: true} // so that an action tells only its changes
	}
	found := matches(view.Nodes, a.Text, role)
	if len(found) == 0 {
		advice := "Try fewer words; what is collapsed must be opened first, and what loads as it scrolls must be scrolled to."
		if len(view.Nodes) == 1 && view.Nodes[0].Role == "note" {
			return c.heading(t, view) + "\n" + view.Nodes[0].Name + ".", nil
		} else if role != "" {
			advice = "Try it without role."
		}
		return c.heading(t, view) + "\nNothing that a person could see matches. " + advice, nil
	}
	c.saw(view)
	lines := excerpts(view.Nodes, found)
	return c.heading(t, view) + "\n" + c.abridge(lines, matchesSize, "More matches; give more words or a role"), nil
}

func checkSought(text string) error {
	if squeeze(text) == "" || len(text) > longestSought {
		return errors.New(fmt.Sprint("text must have from 1 to ", longestSought, " bytes, and not only spaces"))
	}
	return nil
}

// squeeze drops what should not decide a match: letter case, spaces, and the form of quotes and dashes.
func squeeze(text string) string {
	return plain.Replace(strings.ToLower(strings.Join(strings.Fields(text), "")))
}

var plain = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "‐", "-", "‑", "-", "–", "-", "—", "-")

// matches gives the indexes of the nodes that have a text, those that are nothing else first.
func matches(nodes []page.Node, text, role string) []int {
	sought := squeeze(text)
	var exact, alike, loose []int
	for i, node := range nodes {
		name := squeeze(node.Name)
		if node.Role == "note" || !strings.Contains(name, sought) && (node.Role == "link" || !strings.Contains(squeeze(node.Value), sought)) {
			continue
		}
		if role != "" && node.Role != role {
			if i = enclosing(nodes, i, role); i < 0 {
				continue
			}
		}
		switch {
		case node.Name == text:
			exact = append(exact, i)
		case name == sought:
			alike = append(alike, i)
		default:
			loose = append(loose, i)
		}
	}
	if all := slices.Concat(exact, alike, loose); len(all) > 0 || role != "" {
		return all
	}
	return spanning(nodes, sought)
}

// spanning finds a text that runs over several lines, as a sentence with a link in it does.
func spanning(nodes []page.Node, sought string) (found []int) {
	var whole strings.Builder
	ends := make([]int, len(nodes))
	for i, node := range nodes {
		whole.WriteString(squeeze(node.Name))
		ends[i] = whole.Len()
	}
	// The outline leaves out the stop or comma after a link.
	sought = strings.TrimRight(sought, ".,")
	for from := 0; sought != ""; {
		at := strings.Index(whole.String()[from:], sought)
		if at < 0 {
			break
		}
		found, from = append(found, sort.SearchInts(ends, from+at+1)), from+at+len(sought)
	}
	return found
}

// excerpts writes each match with its row, or its neighbours, under the heading of its section.
func excerpts(nodes []page.Node, found []int) (lines []string) {
	written, section := map[int]bool{}, -1
	for _, match := range found {
		if written[match] {
			continue
		}
		first, last := surroundings(nodes, match)
		for written[first] {
			first++
		}
		if len(lines) > 0 && !written[first-1] {
			lines = append(lines, "…")
		}
		if heading := headingAbove(nodes, first); heading >= 0 && heading != section {
			section, lines = heading, append(lines, nodes[heading].String())
		}
		if list := enclosing(nodes, match, "combobox", "listbox"); list >= 0 && list < first && !written[list] {
			written[list], lines = true, append(lines, nodes[list].String())
		}
		base := slices.MinFunc(nodes[first:last+1], func(a, b page.Node) int { return a.Depth - b.Depth }).Depth
		for i := first; i <= last && (i <= match || !written[i]); i++ {
			node := nodes[i]
			if written[i] = true; !slices.Contains(found, i) {
				node.Name = shorten(node.Name, 160)
			}
			lines = append(lines, strings.Repeat("  ", node.Depth-base)+node.String())
		}
	}
	return lines
}

func surroundings(nodes []page.Node, match int) (first, last int) {
	row := match
	if role := nodes[match].Role; role != "row" && role != "listitem" {
		row = enclosing(nodes, match, "row", "listitem", "article")
	}
	if row >= 0 {
		for last = row; last+1 < len(nodes) && nodes[last+1].Depth > nodes[row].Depth && last-row <= longestRow; {
			last++
		}
		if last-row <= longestRow {
			return row, last
		}
	}
	near := func(i int) bool {
		return i >= 0 && i < len(nodes) && nodes[i].Depth >= nodes[match].Depth && nodes[i].Role != "heading"
	}
	for first = match; match-first < linesBefore && nodes[match].Role != "heading" && near(first-1); {
		first--
	}
	for last = match; last-match < linesAfter && near(last+1); {
		last++
	}
	return first, last
}

func headingAbove(nodes []page.Node, i int) int {
	if nodes[i].Role == "heading" {
		return -1
	}
	for i >= 0 && nodes[i].Role != "heading" {
		i--
	}
	return i
}
