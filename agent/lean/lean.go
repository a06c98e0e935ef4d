// Package lean shortens long tool results without a model. It takes out only what is said twice:
// ids, addresses, refs and numbers stay whole, in the result or in an earlier one that it names.
package lean

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Long is the size in bytes from which a result is worth shortening.
const Long = 1024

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
	// WholeRefs keeps each ref on a line with its role and name, for a reader that acts on them.
	WholeRefs bool
}

// Result is a tool result as the reader should get it.
type Result struct {
	Text  string   // shorter than the original, or else the original
	Lines []string // what later results can be shortened against; nil for short or binary input
}

// Shorten takes time in proportion to the size of text and of the earlier results.
func Shorten(text string, options Options) Result {
	if len(text) < Long || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return Result{Text: text}
	}
	d := parse(text, options)
	unchanged := Result{Text: text, Lines: d.texts()}
	free := slices.IndexFunc(marks, func(mark string) bool { return !strings.Contains(text, mark) })
	if free < 0 {
		return unchanged
	}
	d.mark = marks[free]
	shown := d.dropRepeats(options.Earlier)
	d.fold()
	d.abbreviate()
	short := strings.Join(d.texts(), "\n")
	if strings.Contains(short, d.mark) {
		short = fmt.Sprintf("%[1]s Shortened. Only lines that begin with %[1]s are notes on that.\n%s", d.mark, short)
	}
	if strings.HasSuffix(text, "\n") {
		short += "\n"
	}
	if len(short) > len(text)-len(text)/20 { // a small gain does not pay for the notes' reading
		return unchanged
	}
	return Result{Text: short, Lines: shown}
}
