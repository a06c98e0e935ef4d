package page

import (
	"strings"
	"testing"
)

func FuzzKeys(f *testing.F) {
	for _, seed := range []string{"Control+a Enter", "Shift + +", " ", "é", "+++", strings.Repeat("a ", mostChords+1)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		chords, err := ParseKeys(text)
		if err == nil && (len(chords) == 0 || len(chords) > mostChords) {
			t.Errorf("%q is %d chords", text, len(chords))
		}
		for _, chord := range chords {
			for _, held := range chord[:len(chord)-1] {
				if held.modifier == 0 {
					t.Errorf("%q holds down %+v", text, held)
				}
			}
		}
	})
}
