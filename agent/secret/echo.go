package secret

import (
	"encoding/base64"
	"encoding/hex"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file finds a password from the vault in whatever form a page shows it again: in another
// letter case, spaced out, split among elements, escaped, encoded, or reversed.
// Only the whole of one is ever looked for: a mask on a part would let it be guessed letter by letter.

// overhang is as agent/page/script/cut.ts writes it. A mask may have taken either of its marks.
var overhang = regexp.MustCompile(`\x{fdd0}[^\x{fdd1}]*\x{fdd1}?|\x{fdd1}`)

var escape = regexp.MustCompile(`^(?:(?:%[0-9a-fA-F]{2})+|\\u[0-9a-fA-F]{4}|&#?\w{1,8};)`)

// echoes are the secrets that pages have been given, ready to be looked for.
type echoes struct {
	secrets []string
	needles []string // squeezed
}

func (e *echoes) add(secret string) {
	e.secrets = append(e.secrets, secret)
	reversed := []rune(secret)
	slices.Reverse(reversed)
	forms := []string{secret, string(reversed), hex.EncodeToString([]byte(secret))}
	// In a longer text, as after "user:", base64 has three spellings, whose ends depend on the neighbours.
	for before := range 3 {
		padded := append(make([]byte, before), secret...)
		for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
			encoded := encoding.EncodeToString(padded)
			forms = append(forms, encoded[min((before*8+5)/6, len(padded)*8/6):len(padded)*8/6])
		}
	}
	for _, form := range forms {
		for _, unescape := range []bool{false, true} { // the secret itself may look escaped
			if needle, _ := squeeze(form, unescape); len(form) >= shortest && len(needle) >= shortest-2 && !slices.Contains(e.needles, needle) {
				e.needles = append(e.needles, needle)
			}
		}
	}
}

type span struct{ start, end int }

// squeeze lowers a text and drops what layout and Markdown add. from has the source of each byte.
func squeeze(text string, unescape bool) (squeezed string, from []span) {
	kept := make([]byte, 0, len(text))
	from = make([]span, 0, len(text))
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		part := text[at : at+size]
		if unescape && (r == '%' || r == '\\' || r == '&') {
			if escaped := escape.FindString(text[at:]); escaped != "" {
				part, size = unescaped(escaped), len(escaped)
			}
		}
		for _, r := range part {
			if !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) && !strings.ContainsRune("\\*_~`+|\ufdd0\ufdd1", r) {
				kept = utf8.AppendRune(kept, unicode.ToLower(r))
			}
		}
		for len(from) < len(kept) {
			from = append(from, span{at, at + size})
		}
		at += size
	}
	return string(kept), from
}

func unescaped(escaped string) string {
	switch escaped[0] {
	case '%':
		plain, _ := hex.DecodeString(strings.ReplaceAll(escaped, "%", "")) // escape has checked these
		return string(plain)
	case '\\':
		code, _ := strconv.ParseUint(escaped[2:], 16, 16)
		return string(rune(code))
	}
	return html.UnescapeString(escaped)
}

// find gives the places of the secrets in a text, in order and apart.
func (e *echoes) find(text string) (found []span) {
	if len(e.secrets) == 0 {
		return nil
	}
	for _, secret := range e.secrets {
		for _, at := range places(text, secret) {
			// Inside a word, a very short one would match by chance, and so give itself away.
			if len(secret) >= shortest || standsAlone(text, at) {
				found = append(found, at)
			}
		}
	}
	squeezed, from := squeeze(text, true)
	for _, needle := range e.needles {
		for _, at := range places(squeezed, needle) {
			found = append(found, span{from[at.start].start, from[at.end-1].end})
		}
	}
	slices.SortFunc(found, func(a, b span) int { return a.start - b.start })
	var apart []span
	for _, at := range found {
		if last := len(apart) - 1; last >= 0 && at.start <= apart[last].end {
			apart[last].end = max(apart[last].end, at.end)
		} else {
			apart = append(apart, at)
		}
	}
	return apart
}

func places(text, part string) (found []span) {
	for from := 0; ; {
		at := strings.Index(text[from:], part)
		if at < 0 {
			return found
		}
		found, from = append(found, span{from + at, from + at + len(part)}), from+at+len(part)
	}
}

func standsAlone(text string, at span) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at.start])
	after, _ := utf8.DecodeRuneInString(text[at.end:])
	inWord := func(r rune) bool { return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
	return !inWord(before) && !inWord(after)
}

// blank masks the parts of a text that lie in spans, which count from offset.
func blank(text string, offset int, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	var masked strings.Builder
	done := 0
	for _, at := range spans {
		if at.start-offset >= len(text) {
			break
		}
		if start, end := max(0, at.start-offset), min(len(text), at.end-offset); start < end {
			masked.WriteString(text[done:start] + Mask)
			done = end
		}
	}
	return masked.String() + text[done:]
}

// mask also drops what the page's script has sent from past a cut, so that a secret there could be found.
func (e *echoes) mask(text string) string {
	if len(e.secrets) == 0 {
		return text
	}
	return overhang.ReplaceAllString(blank(text, 0, e.find(text)), "")
}

// Follow has the masker know what the vault has put in pages. The list may only grow.
func (m *Masker) Follow(filled func() []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.filled = append(m.filled, filled)
}

// echoesNow is called with the lock held.
func (m *Masker) echoesNow() *echoes {
	for _, filled := range m.filled {
		for _, secret := range filled() {
			if !slices.Contains(m.echoes.secrets, secret) {
				m.echoes.add(secret)
			}
		}
	}
	return &m.echoes
}

// HasFilled says whether the vault has put anything in a page, which is then worth a closer look.
func (m *Masker) HasFilled() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.echoesNow().secrets) > 0
}

// Echoes says whether a text has a secret from the vault in it.
func (m *Masker) Echoes(text string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.echoesNow().find(text)) > 0
}

// Filled says whether a field's value is a secret from the vault.
func (m *Masker) Filled(value string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	// A field drops line breaks.
	return value != "" && slices.ContainsFunc(m.echoesNow().secrets, func(secret string) bool {
		return strings.Join(strings.Fields(secret), "") == strings.Join(strings.Fields(value), "")
	})
}

// Across masks a secret from the vault that runs over several texts, as letters in boxes do.
func (m *Masker) Across(texts []*string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.echoesNow().secrets) == 0 {
		return
	}
	var whole strings.Builder
	for _, text := range texts {
		whole.WriteString(*text + "\n")
	}
	spans, offset := m.echoes.find(whole.String()), 0
	for _, text := range texts {
		for len(spans) > 0 && spans[0].end <= offset {
			spans = spans[1:]
		}
		size := len(*text)
		*text, offset = blank(*text, offset, spans), offset+size+1
	}
}
