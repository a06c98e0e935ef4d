package address

import (
	"strings"
	"testing"
)

func FuzzTypedAddress(f *testing.F) {
	for _, seed := range []string{"example.com/a b", "?kettle", "localhost:8080", "[::1]/", " Java\tScript:alert(1)", "view-source:javascript:1", "~/é", "tel:+1", "a@b.test"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		to, err := Resolve(text)
		if err != nil || len(to.URL) > MaxLength {
			return
		}
		if strings.HasPrefix(strings.ToLower(to.URL), "javascript:") {
			t.Errorf("%q runs a script", text)
		}
		if again, err := Resolve(to.URL); err != nil || again != (Destination{KindURL, to.URL}) {
			t.Errorf("%q leads to %q, and that to %+v, %v", text, to.URL, again, err)
		}
	})
}
