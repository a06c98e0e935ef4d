package lean

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// escape is a control sequence, or the start or end of a hyperlink, whose address is group 1.
var escape = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]|\x1b\(B|\x1b\]8;[^;\x07\x1b\n]*;([^\x07\x1b\n]*)(?:\x07|\x1b\\)`)

// withoutTerminalCodes gives each frame of a progress display a line, for fold to gather.
func withoutTerminalCodes(text string) string {
	if !strings.ContainsAny(text, "\x1b\r") {
		return text
	}
	var plain strings.Builder
	for l := range strings.Lines(escape.ReplaceAllStringFunc(text, standIn)) {
		l, ended := strings.CutSuffix(l, "\n")
		frames := strings.Split(strings.TrimRight(l, "\r"), "\r")
		for _, frame := range frames[:len(frames)-1] {
			if !isError(frame) {
				frame = strings.Join(slices.DeleteFunc(strings.Fields(frame), isDrawing), " ")
			}
			if frame != "" {
				plain.WriteString(frame + "\n")
			}
		}
		if plain.WriteString(frames[len(frames)-1]); ended {
			plain.WriteByte('\n')
		}
	}
	return plain.String()
}

func standIn(sequence string) string {
	if sequence[1] == ']' {
		if address := escape.FindStringSubmatch(sequence)[1]; address != "" {
			return " " + address + " "
		}
		return ""
	}
	switch last := sequence[len(sequence)-1]; {
	case sequence[1] == '[' && strings.IndexByte("ABDEFGHdfu", last) >= 0: // the cursor leaves, to write over something
		return "\r"
	case last == 'C':
		return " "
	}
	return ""
}

// isDrawing is true of a piece of a bar or a spinner.
func isDrawing(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}
