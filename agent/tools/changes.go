package tools

import (
	"fmt"
	"slices"
	"strings"

	"alcove/agent/page"
)

// mostGone is low because what has gone cannot be used.
const mostGone = 12

type changes struct {
	lines     []string
	wholesale bool // so much is new that the outline says it better
}

// compare lists the lines that came (+), that changed places (~), and that went (-).
func compare(before, after page.View) (found changes) {
	if before.Document != after.Document {
		return found
	}
	old, now := linesOf(before.Nodes), linesOf(after.Nodes)
	came, went := missing(now, old), missing(old, now)
	marks := map[int]string{}
	for _, i := range moved(old, now, went, came) {
		marks[i] = "~ "
	}
	renewed := map[string]bool{}
	for _, i := range came {
		marks[i], renewed[after.Nodes[i].Ref] = "+ ", after.Nodes[i].Ref != ""
	}
	found.lines = marked(after.Nodes, marks)
	found.wholesale = before.URL != after.URL && len(came) > 20 && len(went) > len(old)/2 && !after.Near

	went = slices.DeleteFunc(went, func(i int) bool { return renewed[before.Nodes[i].Ref] || after.More })
	went = outermost(before.Nodes, went)
	for _, i := range went[:min(len(went), mostGone)] {
		found.lines = append(found.lines, "- "+shorten(old[i], 200))
	}
	if len(went) > mostGone {
		found.lines = append(found.lines, fmt.Sprintf("- and %d more lines", len(went)-mostGone))
	}
	return found
}

// outermost leaves out what was in a dialog or a list that has itself gone.
func outermost(nodes []page.Node, went []int) []int {
	return slices.DeleteFunc(slices.Clone(went), func(i int) bool {
		_, gone := slices.BinarySearch(went, enclosing(nodes, i, "dialog", "alertdialog", "menu", "listbox", "combobox"))
		return gone
	})
}

func linesOf(nodes []page.Node) []string {
	lines := make([]string, len(nodes))
	for i, node := range nodes {
		lines[i] = node.String()
	}
	return lines
}

// missing gives the indexes of the lines that are not in others, counting repeats.
func missing(lines, others []string) (indexes []int) {
	start, end := commonEnds(lines, others)
	counts := map[string]int{}
	for _, line := range others[start : len(others)-end] {
		counts[line]++
	}
	for i := start; i < len(lines)-end; i++ {
		if counts[lines[i]]--; counts[lines[i]] < 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// commonEnds counts the lines with which two lists begin alike, and end alike.
func commonEnds(a, b []string) (start, end int) {
	shorter := min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return start, end
}

// moved gives the indexes in now of the stretch in which lines that stayed are in another order.
// Only lines that occur once count: it is chance which of two equal lines is taken for the old one.
func moved(old, now []string, went, came []int) []int {
	counts := map[string]int{}
	for _, line := range slices.Concat(old, now) {
		counts[line]++
	}
	stayed := func(lines []string, changed []int) (kept []string, indexes []int) {
		for i, line := range lines {
			if _, is := slices.BinarySearch(changed, i); !is && counts[line] == 2 {
				kept, indexes = append(kept, line), append(indexes, i)
			}
		}
		return kept, indexes
	}
	earlier, _ := stayed(old, went)
	later, indexes := stayed(now, came)
	start, end := commonEnds(earlier, later)
	if start+end >= len(later) {
		return nil
	}
	var stretch []int
	for i := indexes[start]; i <= indexes[len(later)-1-end]; i++ {
		stretch = append(stretch, i)
	}
	return stretch
}

// marked writes the nodes that have a mark, each under the row that it is in.
func marked(nodes []page.Node, marks map[int]string) (lines []string) {
	base, named := 0, -1
	for i, node := range nodes {
		if marks[i] == "" {
			continue
		}
		if marks[i-1] == "" || node.Depth < base {
			base = node.Depth
			if row := enclosing(nodes, i, "row"); row >= 0 && row != named && marks[row] == "" {
				named = row
				lines = append(lines, fmt.Sprintf("In %s, which begins with %s:", nodes[row], shorten(nodes[row+1].Label(), 80)))
			}
		}
		lines = append(lines, marks[i]+strings.Repeat("  ", node.Depth-base)+node.String())
	}
	return lines
}

// enclosing gives the index of the nearest node around another that has one of the roles, or -1.
func enclosing(nodes []page.Node, i int, roles ...string) int {
	for depth := nodes[i].Depth; i >= 0 && depth > 0; i-- {
		if nodes[i].Depth < depth {
			if depth = nodes[i].Depth; slices.Contains(roles, nodes[i].Role) {
				return i
			}
		}
	}
	return -1
}
