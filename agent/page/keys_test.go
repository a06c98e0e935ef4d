package page

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAnyTextIsKeysOrAnError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"+", " ", "ctrl", "Shift", "a", "Z", "é", "Enter", "f5", "\x00", "\xff", "~", "😀"}
	for range 5000 {
		var text strings.Builder
		for range random.IntN(6) {
			text.WriteString(parts[random.IntN(len(parts))])
		}
		chords, err := ParseKeys(text.String())
		if (err == nil) == (len(chords) == 0) {
			t.Fatalf("%q gave %v and %v", text.String(), chords, err)
		}
		for _, chord := range chords {
			for _, held := range chord[:len(chord)-1] {
				if held.modifier == 0 {
					t.Fatalf("%q holds %q", text.String(), held.name)
				}
			}
		}
	}
}

func TestKeysAreReadAsModelsWriteThem(t *testing.T) {
	for text, want := range map[string]string{"ctrl + A": "Control A", "Control++": "Control +", "+": "+", "ESC": "Escape", " ": " "} {
		chords, err := ParseKeys(text)
		var names []string
		for _, chord := range chords {
			for _, k := range chord {
				names = append(names, k.name)
			}
		}
		if got := strings.Join(names, " "); err != nil || got != want {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}
