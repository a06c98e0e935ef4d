package lean

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// escape is a control sequence, or the start or end of a hyperlink, whose address is group 1.
var escape = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]|\x1b\(B|\x1b\]8;[^;\x07\x1b\n]*;([^\x07\x1b\n]*)(?:\x07|\x1b\\)`)

// withoutTerminalCodes gives each frame of a progress display a line, for fold to gather. A frame
// with an error stays as it is.
func withoutTerminalCodes(text string) string {
	if !strings.ContainsAny(text, "\x1b\r") {
		return text
	}
	var plain strings.Builder
	for l := range strings.Lines(text) {
		body := strings.TrimRight(l, "\r\n")
		redrawn, between := strings.Contains(body, "\r"), ""
		for frame := range strings.SplitSeq(body, "\r") {
			if frame = plainFrame(frame, redrawn); frame != "" {
				plain.WriteString(between + frame)
				between = "\n"
			}
		}
		plain.WriteString(l[len(body):])
	}
	return plain.String()
}

func plainFrame(frame string, redrawn bool) string {
	plain := frame
	if strings.Contains(frame, "\x1b") {
		plain = strings.Trim(escape.ReplaceAllStringFunc(frame, standIn), "\n")
	} else if !redrawn {
		return frame
	}
	if possible, _ := alarmIn(plain); possible {
		return frame
	}
	if redrawn {
		return strings.Join(slices.DeleteFunc(strings.Fields(plain), isDrawing), " ")
	}
	return plain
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
		return "\n"
	case last == 'C':
		return " "
	}
	return ""
}

// isDrawing is true of a piece of a bar or a spinner.
func isDrawing(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}
