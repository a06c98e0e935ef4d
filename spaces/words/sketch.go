package words

import "unicode"

// Sketch sums up a text in a few bytes, so that most texts can be ruled out without being read.
type Sketch struct {
	bits  [4]uint64 // one for each pair of letters, and each letter outside ASCII
	first byte
}

// SketchOf sums up an index, or typed words.
func SketchOf(texts ...string) (s Sketch) {
	set := func(before, r rune) {
		bit := (uint32(before)*0x10ffff + uint32(r)) * 0x9e3779b1 >> 24
		s.bits[bit/64] |= 1 << (bit % 64)
	}
	for _, text := range texts {
		var before rune
		for at, r := range text {
			if at == 0 {
				s.first = text[0]
			} else {
				set(before, r)
			}
			if before = r; r > unicode.MaxASCII {
				set(0, r)
			}
		}
	}
	return s
}

// Holds is false if an index cannot have all of the typed words.
func (s *Sketch) Holds(typed *Sketch) bool {
	return typed.bits[0]&^s.bits[0]|typed.bits[1]&^s.bits[1]|typed.bits[2]&^s.bits[2]|typed.bits[3]&^s.bits[3] == 0
}

// BestFit is the most that Fit can be for the index.
func (s *Sketch) BestFit(words []string) float64 {
	fit := 1.0
	for _, word := range words {
		if word[0] == s.first {
			fit *= atStart
		} else {
			fit *= atWord
		}
	}
	return fit
}
