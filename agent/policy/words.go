package policy

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Words are the names by which a prompt could mean a site: its words, alone or run together, as
// "Bank of America" means bankofamerica.com. A match is only ever a reason to ask the person.
type Words map[string]bool

// WordsIn reads the start of a prompt, where a person names sites; a pasted document is no list of them.
func WordsIn(prompt string) Words {
	const mostWords, longestName = 400, 3
	words := Words{}
	var latest []string
	for text := range strings.FieldsSeq(prompt) {
		if isAddress(strings.Trim(text, ".,;:!?*_()<>\"'")) || strings.Contains(text, "@") {
			latest = nil
			continue
		}
		for _, word := range strings.FieldsFunc(plainLetters(text), func(r rune) bool { return r > unicode.MaxASCII || !isLetterOrDigit(r) }) {
			latest = append(latest[max(0, len(latest)+1-longestName):], word)
			for i := range latest {
				words[strings.Join(latest[i:], "")] = true
			}
		}
		if len(words) > mostWords*longestName {
			break
		}
	}
	return words
}

// Mention says whether one of the words is the site's name.
func (w Words) Mention(site Site) bool { return len(nameOf(site)) > 1 && w[nameOf(site)] }

// Meant gives the sites to confirm in one card when a task first wants one of them: that one, and
// the others that the words mention among those that the person uses. It gives none for a site that
// only shares its name with one that they use, as a look-alike does.
func (w Words) Meant(wanted Site, used Sites) Sites {
	if !w.Mention(wanted) {
		return nil
	}
	meant := Sites{wanted}
	for _, site := range slices.Sorted(slices.Values(used)) {
		if nameOf(site) == nameOf(wanted) && !used.Has(wanted) {
			return nil
		}
		if w.Mention(site) {
			meant = meant.With(site)
		}
	}
	return meant
}

// nameOf is the first label of a registrable domain. A host of the local network has none.
func nameOf(site Site) string {
	name, rest, _ := strings.Cut(string(site), ".")
	if rest == "" || strings.ContainsAny(string(site), ":[") || !strings.ContainsFunc(rest, unicode.IsLetter) {
		return ""
	}
	return strings.ReplaceAll(name, "-", "")
}

func plainLetters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
