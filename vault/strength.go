package vault

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// The estimate is in bits. It is rough, but quick enough to judge every login as the vault opens.
const (
	enoughBits = 50
	wordBits   = 9 // for a common word, however it is spelt
	yearBits   = 7
	runBits    = 1 // for a character that follows from those before it
	// letterBits is for a letter that goes on with something that can be pronounced.
	letterBits = 2.8
)

var commonWords = strings.Fields(`password passwort passw pass welcome letmein admin administrator login master secret
	changeme default access iloveyou love lover angel baby sunshine princess dragon monkey shadow superman batman
	starwars pokemon football baseball soccer hockey basketball liverpool chelsea arsenal trustno freedom whatever
	computer internet google hello summer winter spring autumn flower cookie cheese chocolate coffee orange banana
	purple silver golden diamond tiger killer hunter ranger buster ginger pepper charlie michael jordan jessica
	jennifer michelle ashley daniel thomas robert andrew joshua matthew george harley mustang ninja test guest user
	root family mother money happy lucky forever january february march april august september october november
	december monday friday london berlin america correct horse battery staple`)

// keyRuns are what fingers follow, in either direction.
const keyRuns = "abcdefghijklmnopqrstuvwxyz 01234567890 qwertyuiop asdfghjkl zxcvbnm qwertz azerty 1qaz2wsx3edc4rfv 1q2w3e4r5t6y !@#$%^&*()"

var unleet = strings.NewReplacer("0", "o", "1", "i", "l", "i", "!", "i", "3", "e", "4", "a", "@", "a", "5", "s", "$", "s", "7", "t")

// wordsByStart has the common words, without their look-alike characters, the longest first.
var wordsByStart = func() map[string][]string {
	byStart := map[string][]string{}
	for _, word := range slices.SortedFunc(slices.Values(commonWords), func(a, b string) int { return len(b) - len(a) }) {
		word = unleet.Replace(word)
		byStart[word[:4]] = append(byStart[word[:4]], word)
	}
	return byStart
}()

// IsWeak says whether a password would soon be guessed by somebody who knows the hints, such as
// the username and the site.
func IsWeak(password string, hints ...string) bool {
	var hinted []string
	for _, hint := range hints {
		for word := range strings.FieldsFuncSeq(strings.ToLower(hint), func(r rune) bool { return !unicode.IsLetter(r) }) {
			if len(word) >= 4 {
				hinted = append(hinted, unleet.Replace(word))
			}
		}
	}
	lower := strings.ToLower(password)
	plain, guess := unleet.Replace(lower), alphabetBits(password) // plain has lower's length
	bits, skip, before := 0.0, 0, rune(0)
	for at, r := range lower {
		if at < skip {
			continue
		}
		switch word := wordAt(plain[at:], hinted); {
		case word > 0:
			bits, skip = bits+wordBits, at+word
		case isYear(lower[at:]):
			bits, skip = bits+yearBits, at+4
		case r == before || follows(lower, at):
			bits += runBits
		case at > 0 && pronounceable(before, r):
			bits += letterBits
		default:
			bits += guess
		}
		if before = r; bits >= enoughBits {
			return false
		}
	}
	return true
}

func wordAt(rest string, hinted []string) (length int) {
	for _, words := range [][]string{hinted, wordsByStart[rest[:min(len(rest), 4)]]} {
		if i := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(rest, word) }); i >= 0 {
			return len(words[i])
		}
	}
	return 0
}

func isYear(rest string) bool {
	return len(rest) >= 4 && (rest[:2] == "19" || rest[:2] == "20") && strings.Trim(rest[2:4], "0123456789") == ""
}

// follows says whether the character at an offset goes on with a run of keys, or repeats an earlier part.
func follows(text string, at int) bool {
	if at < 2 {
		return false
	}
	three := text[at-2 : at+1]
	return strings.Contains(keyRuns, three) || strings.Contains(keyRuns, string([]byte{three[2], three[1], three[0]})) ||
		strings.Contains(text[:at], three)
}

func pronounceable(a, b rune) bool {
	const vowels = "aeiouy"
	latin := 'a' <= min(a, b) && max(a, b) <= 'z'
	return latin && (strings.ContainsRune(vowels, a) || strings.ContainsRune(vowels, b))
}

// alphabetBits is what one character is worth, were it picked at random from the kinds in use.
func alphabetBits(password string) float64 {
	size := 0
	for _, kind := range []struct {
		size int
		has  func(rune) bool
	}{
		{26, unicode.IsLower}, {26, unicode.IsUpper}, {10, unicode.IsDigit},
		{20, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }},
		{200, func(r rune) bool { return r > unicode.MaxLatin1 }},
	} {
		if strings.ContainsFunc(password, kind.has) {
			size += kind.size
		}
	}
	return math.Log2(float64(max(size, 2)))
}
