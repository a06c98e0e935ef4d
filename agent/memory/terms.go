package memory

import (
	"strings"
	"unicode"

	"alcove/spaces/words"
)

// Stored indexes rest on this file: a change to it needs a migration that builds them again.

const longestTerm = 40 // letters

// unspaced are the scripts in which a word cannot be told by its spaces. Korean has them, but glues on its particles.
var unspaced = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar}

// run is a word, or a stretch of a script without spaces.
type run struct {
	letters  []rune
	unspaced bool
}

func runsOf(text string) (runs []run) {
	letters, begun := []rune(words.Fold(text)), false
	for i, r := range letters {
		if !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) {
			begun = false
			continue
		}
		dense := r > unicode.MaxLatin1 && (r == 'ー' || unicode.In(r, unspaced...))
		if last := len(runs) - 1; begun && runs[last].unspaced == dense {
			runs[last].letters = runs[last].letters[:len(runs[last].letters)+1]
		} else {
			runs, begun = append(runs, run{letters[i : i+1], dense}), true
		}
	}
	return runs
}

// terms are those by which a run is looked up: a word itself, or each pair of neighbours.
func (r run) terms() (terms []string) {
	if !r.unspaced || len(r.letters) == 1 {
		return []string{string(r.letters[:min(len(r.letters), longestTerm)])}
	}
	for i := range len(r.letters) - 1 {
		terms = append(terms, string(r.letters[i:i+2]))
	}
	return terms
}

// termsOf gives a record's, each once.
func termsOf(record Record) string {
	var all strings.Builder
	seen := map[string]bool{}
	add := func(term string) {
		if !seen[term] {
			seen[term] = true
			all.WriteString(term + " ")
		}
	}
	for _, r := range runsOf(record.searched()) {
		for _, term := range r.terms() {
			add(term)
		}
		if r.unspaced {
			for _, letter := range r.letters {
				add(string(letter))
			}
		}
	}
	return all.String()
}

func (r Record) searched() string { return r.Text + "\n" + r.Where }
