// Package words matches typed text against titles and addresses, in any script.
package words

import (
	"cmp"
	"net/url"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const (
	longestTitle   = 300 // characters
	longestIndexed = 300 // bytes of an address; the rest is seldom words
	mostWords      = 12

	// How much better a word fits at the start of an address, or of a word, than inside one.
	atStart, atWord = 8, 2
)

// isAccent leaves out the marks that make another letter, as in Japanese, Thai and Hindi.
func isAccent(r rune) bool {
	return 0x300 <= r && r <= 0x36f || unicode.Is(unicode.Mn, r) && 0x590 <= r && r <= 0x6ff
}

var stroked = map[rune]rune{'ł': 'l', 'ø': 'o', 'đ': 'd', 'ı': 'i'}

func plainLetter(r rune) rune {
	if isAccent(r) {
		return -1
	}
	return cmp.Or(stroked[r], r)
}

// Fold drops what people do not type exactly: letter case, accents and width.
func Fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(text)
	}
	return norm.NFC.String(strings.Map(plainLetter, cases.Fold().String(norm.NFKD.String(text))))
}

// Of gives the folded words of typed text. Every one must occur in a match.
func Of(typed string) []string {
	all := strings.Fields(Fold(typed))
	for i, word := range all {
		if bare := bareAddress(word); bare != "" {
			all[i] = bare
		}
	}
	return all[:min(len(all), mostWords)]
}

func bareAddress(address string) string {
	for _, prefix := range []string{"https://", "http://", "www."} {
		address = strings.TrimPrefix(address, prefix)
	}
	return address
}

// Index is the text in which a page is looked for: its address as people read it, then its title.
func Index(address, title string) string {
	bare := bareAddress(address)
	if host, rest, _ := strings.Cut(bare, "/"); strings.Contains(host, "xn--") {
		if readable, err := idna.ToUnicode(host); err == nil {
			bare = readable + "/" + rest + " " + host
		}
	}
	if decoded, err := url.PathUnescape(bare); err == nil {
		bare = decoded
	}
	return Fold(strings.ToValidUTF8(bare[:min(len(bare), longestIndexed)], "") + " " + title)
}

// Fit is 0 unless an index has every word, and higher where they begin the address or a word of it.
func Fit(index string, words []string) float64 {
	fit := 1.0
	for _, word := range words {
		switch at := strings.Index(index, word); {
		case at < 0:
			return 0
		case at == 0:
			fit *= atStart
		case index[at-1] < 'a':
			fit *= atWord
		}
	}
	return fit
}

// Condition is SQL that holds where a column of indexes has every word.
func Condition(column string, words []string) (sql string, args []any) {
	sql = "1"
	for _, word := range words {
		sql, args = sql+" AND instr("+column+", ?) > 0", append(args, word)
	}
	return sql, args
}

// Title makes somebody's words one short line, safe to print in a terminal.
func Title(text string) string {
	blank := func(r rune) bool { return unicode.IsControl(r) || r == ' ' }
	letters := []rune(strings.Join(strings.FieldsFunc(text, blank), " "))
	return strings.TrimSpace(string(letters[:min(len(letters), longestTitle)]))
}
