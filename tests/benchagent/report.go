package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// report writes a Markdown table, in which a cell is the median of the rounds and their range.
func report(out io.Writer, tools []string, results map[string][]figures) {
	table := tabwriter.NewWriter(out, 0, 0, 1, ' ', 0)
	defer table.Flush()
	row := func(cells ...string) { fmt.Fprintf(table, "| %s\t|\n", strings.Join(cells, "\t| ")) }

	head := slices.Concat([]string{""}, tools, []string{"to best peer", "target"})
	row(head...)
	row(slices.Repeat([]string{"---"}, len(head))...)
	for _, m := range measures() {
		cells := []string{m.label}
		medians := map[string]float64{}
		for _, tool := range tools {
			values := valuesOf(m, results[tool])
			cells = append(cells, cell(values, len(results[tool])))
			if len(values) > 0 {
				medians[tool] = median(values)
			}
		}
		ratio, verdict := judge(m, medians)
		row(append(cells, ratio, verdict)...)
	}
}

func valuesOf(m measure, rounds []figures) (values []float64) {
	for _, measured := range rounds {
		if value, ok := measured[m]; ok {
			values = append(values, value)
		}
	}
	return values
}

func cell(values []float64, rounds int) string {
	if len(values) == 0 {
		return "failed"
	}
	text := number(median(values))
	if low, high := number(slices.Min(values)), number(slices.Max(values)); low != high {
		text += fmt.Sprintf(" (%s–%s)", low, high)
	}
	if len(values) < rounds {
		text += fmt.Sprintf(", %d failed", rounds-len(values))
	}
	return text
}

func number(value float64) string {
	if value < 10 {
		return strconv.FormatFloat(value, 'f', 1, 64)
	}
	return strconv.FormatFloat(value, 'f', 0, 64)
}

// judge sets Alcove's median against the lowest of the peers', and against its target.
func judge(m measure, medians map[string]float64) (ratio, verdict string) {
	own, ran := medians[ours]
	if !ran {
		return "", ""
	}
	var peers []float64
	for tool, value := range medians {
		if tool != ours {
			peers = append(peers, value)
		}
	}
	if m.maxBytes > 0 {
		verdict = fmt.Sprintf("≤ %g: %s", m.maxBytes, outcome(own <= m.maxBytes))
	}
	if len(peers) == 0 {
		return "", verdict
	}
	times := own / slices.Min(peers)
	if m.maxRatio > 0 {
		verdict = fmt.Sprintf("≤ %g×: %s", m.maxRatio, outcome(times <= m.maxRatio))
	}
	return fmt.Sprintf("%.2f×", times), verdict
}

func outcome(met bool) string {
	if met {
		return "met"
	}
	return "missed"
}
