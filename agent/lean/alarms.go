package lean

import (
	"slices"
	"strings"
)

var (
	// stems are also inside names, such as that of a test which passed.
	stems = []string{"error", "fail", "fatal", "panic", "exception", "traceback", "warn", "assert"}
	words = []string{
		"error", "err", "fail", "failed", "failure", "fatal", "panic", "panicked", "exception", "traceback", "warning", "warn",
		"critical", "severe", "denied", "refused", "forbidden", "unauthorized", "cannot", "unable", "undefined", "invalid",
		"expected", "unexpected", "aborted", "killed", "crashed", "segfault", "segmentation", "econnrefused", "econnreset",
		"etimedout", "enoent", "eacces",
	}
	phrases = []string{"not ok", "not found", "no such", "could not", "timed out", "caused by", "exit status", "exit code", "✗", "✕", "✖", "×", "❌"}
	// nothing is how a JSON member such as "error" says that there was none.
	nothing = []string{"null", "false", "0,", "0}", `""`, "[]", "{}"}
)

// alarmIn says whether a line may report an error, and whether it likely does.
func alarmIn(text string) (possible, likely bool) {
	if strings.HasPrefix(text, "E  ") || isDiagnostic(text) { // pytest begins the lines of a failure so
		return true, true
	}
	lower := strings.ToLower(text)
	if slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(lower, phrase) }) {
		return true, true
	}
	for start, end := 0, 0; start < len(lower); start = end + 1 {
		for end = start; end < len(lower) && 'a' <= lower[end] && lower[end] <= 'z'; {
			end++
		}
		word := lower[start:end]
		if len(word) < len("err") {
			continue
		}
		if slices.Contains(words, word) || strings.HasSuffix(word, "error") || strings.HasSuffix(word, "exception") {
			if !saysNothing(lower[end:]) {
				return true, true
			}
		} else if slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(word, stem) }) {
			possible = possible || !saysNothing(lower[end:])
		}
	}
	return possible, false
}

// saysNothing takes what follows a word, which may be the end of a JSON key.
func saysNothing(rest string) bool {
	value, isKey := strings.CutPrefix(rest, `":`)
	value = strings.TrimPrefix(value, " ")
	return isKey && (value == "0" || slices.ContainsFunc(nothing, func(none string) bool { return strings.HasPrefix(value, none) }))
}

// isDiagnostic is true of a line that begins with file.ext:line:, which need not say "error".
func isDiagnostic(text string) bool {
	place, _, _ := strings.Cut(strings.TrimLeft(text, " \t"), " ")
	file, numbers, _ := strings.Cut(place, ":")
	return strings.Contains(file, ".") && len(numbers) > 1 && strings.HasSuffix(numbers, ":") && strings.Trim(numbers, "0123456789:") == ""
}
