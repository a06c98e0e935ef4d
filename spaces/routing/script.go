package routing

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"
)

var (
	beyondASCII = regexp.MustCompile(`[^\x00-\x7f]+`)
	// escapedCharacter is the escapes of one character beyond ASCII.
	escapedCharacter = regexp.MustCompile(`(?i)%[c-f][0-9a-f](%[89ab][0-9a-f])+`)
)

// inOwnScript spells a path as people read it, and in lower case, as the sites that put names there
// ignore that. What cannot be seen, or would turn the text round, stays escaped.
func inOwnScript(path string) string {
	hidden := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.P) || unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
	}
	return strings.ToLower(escapedCharacter.ReplaceAllStringFunc(path, func(escapes string) string {
		if character, err := url.PathUnescape(escapes); err == nil && !strings.ContainsFunc(character, hidden) {
			return character
		}
		return escapes
	}))
}
