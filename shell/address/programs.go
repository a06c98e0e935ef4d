package address

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// programSchemes are written without //, where most words before a colon are a search, as site: is.
	programSchemes = []string{"tel", "sms", "callto", "sip", "sips", "facetime", "skype", "msteams", "xmpp", "matrix", "magnet", "spotify", "geo"}
	// browserSchemes are no other program's. Those that locate does not open are not opened at all.
	browserSchemes = regexp.MustCompile(`^(https?|ftp|wss?|file|about|data|mailto|view-source|javascript|blob|filesystem|devtools|(chrome|isolated|brave|edge).*)$`)
	portAndPath    = regexp.MustCompile(`^\d{1,5}(/|$)`)
)

// forProgram reads a link that Chromium offers to another program, such as a meeting's. It can hold
// a passcode or a telephone number, which a search engine must not get.
func forProgram(text string) (link string, ok bool) {
	match := schemePrefix.FindStringSubmatch(text)
	if match == nil {
		return "", false
	}
	switch scheme, rest := strings.ToLower(match[1]), match[2]; {
	case scheme == "tel" && !strings.ContainsFunc(rest, unicode.IsLetter):
		return "tel:" + strings.Join(strings.Fields(rest), ""), true
	case strings.ContainsFunc(rest, unicode.IsSpace), browserSchemes.MatchString(scheme), portAndPath.MatchString(rest):
		return "", false
	default:
		return scheme + ":" + escape(rest), strings.HasPrefix(rest, "//") || slices.Contains(programSchemes, scheme)
	}
}

// LeavesBrowser says whether a resolved address is for another program, and so loads no page.
func LeavesBrowser(url string) bool {
	_, ok := forProgram(url)
	return ok || strings.HasPrefix(url, "mailto:")
}
