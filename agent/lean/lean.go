// Package lean shortens long tool results without a model. It takes out only what is said twice:
// ids, addresses, refs and numbers stay whole, in the result or in an earlier one that it names.
package lean

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// Long is the size in bytes from which a result is worth shortening.
	Long = 1024
	// MostBytes and mostLines bound the time and the memory that one result takes.
	MostBytes = 64 << 20
	mostLines = 2_000_000
)

// marks begin notes. A result gets one that its text lacks, so that no text can pass for a note.
var marks = []string{"※", "‡", "◊", "⁂"}

// Earlier is a result that the reader still has.
type Earlier struct {
	ID    string   `json:"id"`    // by which the reader knows it
	Lines []string `json:"lines"` // Result.Lines
}

// Options say what the reader has and needs. The zero value suits a result that stands alone.
type Options struct {
	Earlier []Earlier // oldest first
	// Notices are words that warn the reader. A line that has one is always shown.
	Notices []string
	// Plain is for a reader that acts on a page: each ref stays on a line with its role and name,
	// and no line or value is given a name to look up.
	Plain bool
}

// Result is a tool result as the reader should get it.
type Result struct {
	Text  string   // shorter than the original, or else the original
	Lines []string // what later results can be shortened against; nil for input that is short, huge or binary
}

// Shorten takes time in proportion to the size of text and of the earlier results.
func Shorten(text string, options Options) Result {
	if len(text) < Long || len(text) > MostBytes || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return Result{Text: text}
	}
	d, fits := parse(text, options)
	if !fits {
		return Result{Text: text}
	}
	unchanged := Result{Text: text, Lines: d.texts()}
	free := slices.IndexFunc(marks, func(mark string) bool { return !strings.Contains(text, mark) })
	if free < 0 {
		return unchanged
	}
	d.mark = marks[free]
	d.dropAnnouncements()
	shown := d.dropRepeats(options.Earlier)
	d.fold()
	if !options.Plain && !name.MatchString(text) {
		d.nameLines()
		d.namePatterns()
		d.nameValues()
	}
	short := strings.Join(d.texts(), d.lineEnd)
	if strings.Contains(short, d.mark) {
		short = fmt.Sprintf("%[1]s Shortened. Only lines that begin with %[1]s are notes on that.%s%s", d.mark, d.lineEnd, short)
	}
	if strings.HasSuffix(text, "\n") {
		short += d.lineEnd
	}
	if len(short) > len(text)-len(text)/10 { // a small gain does not pay for the notes' reading
		return unchanged
	}
	return Result{Text: short, Lines: shown}
}
