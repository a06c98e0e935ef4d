package words

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTypedTextFindsAPageInAnyScript(t *testing.T) {
	for _, c := range []struct {
		typed, address, title string
		found                 bool
	}{
		{"KETTLE blue", "https://shop.test/blue", "A kettle", true},
		{"kettle red", "https://shop.test/blue", "A kettle", false},
		{"https://www.shop.test/bl", "http://shop.test/blue", "", true},
		{"https", "https://shop.test/", "", false},
		{"cafe lodz", "https://a.test/", "Café w Łodzi, Łódź", true},
		{"strasse", "https://a.test/", "Straße", true},
		{"istanbul", "https://a.test/", "İSTANBUL", true},
		{"οδος", "https://a.test/", "ΟΔΌΣ", true},
		{"москва", "https://a.test/%D0%9C%D0%BE%D1%81%D0%BA%D0%B2%D0%B0", "", true},
		{"bücher", "https://xn--bcher-kva.test/", "", true},
		{"xn--bcher", "https://xn--bcher-kva.test/", "", true},
		{"京", "https://a.test/", "東京の天気", true},
		{"ｶﾞｲﾄﾞ", "https://a.test/", "ガイド", true},
		{"カイト", "https://a.test/", "ガイド", false},
		{"서울", "https://a.test/", "서울의 날씨", true},
		{"محمد", "https://a.test/", "مُحَمَّد", true},
		{"हिन्दी", "https://a.test/", "हिन्दी समाचार", true},
		{`100% "_`, "https://a.test/", `100% "_sure_"`, true},
		{"%", "https://a.test/", "none", false},
	} {
		if found := Fit(Index(c.address, c.title), Of(c.typed)) > 0; found != c.found {
			t.Errorf("%q finds %s %q: %v", c.typed, c.address, c.title, found)
		}
	}
}

func TestATitleIsOneShortLineWithNoControlCharacters(t *testing.T) {
	if got := Title(" a\x1b[2J\n\tb\xff "); got != "a [2J b\uFFFD" {
		t.Errorf("got %q", got)
	}
	if got := Title(strings.Repeat("é", 1000)); got != strings.Repeat("é", longestTitle) {
		t.Errorf("got %d bytes", len(got))
	}
}

func TestASketchNeverRulesOutOrUnderratesAMatch(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 1)), []rune("ab /.яж東京한🙂")
	text := func(length int) string {
		made := make([]rune, length)
		for i := range made {
			made[i] = letters[random.IntN(len(letters))]
		}
		return string(made)
	}
	matches := 0
	for range 20_000 {
		index, typed := Index(text(10), text(20)), Of(text(1+random.IntN(4)))
		if fit, has, needs := Fit(index, typed), SketchOf(index), SketchOf(typed...); fit > 0 {
			if matches++; !has.Holds(&needs) || has.BestFit(typed) < fit {
				t.Fatalf("%q in %q", typed, index)
			}
		}
	}
	if matches < 1000 {
		t.Errorf("only %d texts matched", matches)
	}
}
