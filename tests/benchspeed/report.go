package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"
)

// measure is the label of a line in the report.
type measure string

const (
	pageLoaded  measure = "first page loaded, ms"
	pageShown   measure = "first page on the screen, ms"
	dockReady   measure = "a dock that takes keys, ms"
	keyToPage   measure = "key to page, ms"
	pageSpeed   measure = "page speed, rounds a second"
	tabSwitch   measure = "tab switch, ms"
	spaceSwitch measure = "switch between live Spaces, ms"
	memory      measure = "memory of all processes, MB"
	goMemory    measure = "memory of the Go process, MB"
	idleCPU     measure = "idle CPU, % of a core"
)

// figures has a value of each measure for each round.
type figures map[measure][]float64

func (f figures) add(m measure, value float64) { f[m] = append(f[m], value) }

type row struct {
	measure measure
	target  target // nil if there is none
}

// target judges a median, beside that of the other side.
type target func(ours, theirs float64) (text string, met bool)

func atMostTimes(n float64) target {
	return func(ours, theirs float64) (string, bool) { return fmt.Sprintf("≤ %g×", n), ours <= n*theirs }
}

func atLeastTimes(n float64) target {
	return func(ours, theirs float64) (string, bool) { return fmt.Sprintf("≥ %g×", n), ours >= n*theirs }
}

func atMostMore(n float64) target {
	return func(ours, theirs float64) (string, bool) { return fmt.Sprintf("≤ %g more", n), ours <= theirs+n }
}

func under(n float64) target {
	return func(ours, _ float64) (string, bool) { return fmt.Sprintf("< %g", n), ours < n }
}

// report writes a Markdown table, in which a cell is the median of the rounds and their range.
func report(out io.Writer, t trial, results [2]figures) {
	fmt.Fprintf(out, "\n| %s (%d rounds) | %s | %s | ratio | target |\n| --- | --- | --- | --- | --- |\n", t.title, t.rounds, t.sides[0].name, t.sides[1].name)
	for _, r := range t.rows {
		ours, theirs := results[0][r.measure], results[1][r.measure]
		var other float64
		var ratio, verdict string
		if len(theirs) > 0 {
			other = median(theirs)
			ratio = fmt.Sprintf("%.2f×", median(ours)/other)
		}
		if r.target != nil {
			text, met := r.target(median(ours), other)
			verdict = text + map[bool]string{true: ": met", false: ": **missed**"}[met]
		}
		fmt.Fprintf(out, "| %s | %s | %s | %s | %s |\n", r.measure, cell(ours), cell(theirs), ratio, verdict)
	}
}

func cell(values []float64) string {
	if len(values) == 0 {
		return ""
	}
	return fmt.Sprintf("%s (%s–%s)", number(median(values)), number(slices.Min(values)), number(slices.Max(values)))
}

func number(value float64) string {
	decimals := 0
	if value < 1 {
		decimals = 2
	} else if value < 100 {
		decimals = 1
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}
