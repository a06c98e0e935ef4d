package main

import "slices"

// measure is one line of the report.
type measure struct {
	label    string
	maxRatio float64 // Alcove's target against the best peer, if it has one
	maxBytes float64 // or its target by itself
}

var (
	snapshotMedian     = measure{label: "snapshot, median over the pages, ms", maxRatio: 0.25}
	openLargest        = measure{label: "open and snapshot the largest page, ms", maxRatio: 0.3}
	idleClick          = measure{label: "click on an idle button, ms", maxRatio: 1.5}
	coldStart          = measure{label: "cold start to first snapshot, ms", maxRatio: 1}
	largestReply       = measure{label: "largest text reply, bytes", maxBytes: 16 << 10}
	definitionBytes    = measure{label: "all tool definitions, bytes", maxBytes: 10 << 10}
	linkTime           = measure{label: "find a link and click it, ms"}
	openAndLinkTime    = measure{label: "open the largest page, find the link and click it, ms"}
	linkBytes          = measure{label: "the same, bytes of replies"}
	linkBytesWithFiles = measure{label: "the same, with snapshot files"}
)

func snapshotOf(p page) measure { return measure{label: "snapshot of " + p.path[1:] + ", ms"} }

func measures() []measure {
	all := []measure{snapshotMedian, openLargest, idleClick, coldStart, largestReply, definitionBytes, linkTime, linkBytes, linkBytesWithFiles, openAndLinkTime}
	for _, p := range spread {
		all = append(all, snapshotOf(p))
	}
	return all
}

// figures are what one round measured.
type figures map[measure]float64

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
