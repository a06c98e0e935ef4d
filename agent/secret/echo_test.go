package secret

import (
	"encoding/base64"
	"flag"
	"html"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// A fixed seed keeps runs repeatable. -rapid.seed, parsed later, still overrides it.
func init() { _ = flag.Set("rapid.seed", "1") }

func following(secrets ...string) *Masker {
	m := &Masker{}
	m.Follow(func() []string { return secrets })
	return m
}

func TestAFilledPasswordIsMaskedInAnyOfItsForms(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`[a-z]{3}[ -~é鍵]{0,12}[0-9]{3}`).Draw(t, "secret")
		echo := rapid.SampledFrom([]string{
			secret, strings.ToUpper(secret), url.QueryEscape(secret), url.PathEscape(secret), html.EscapeString(secret),
			strings.Join(strings.Split(secret, ""), "\n"),
		}).Draw(t, "echo")
		if got := following(secret).Text("« " + echo + " »"); got != "« "+Mask+" »" {
			t.Fatalf("%q shows as %q", echo, got)
		}
		encoded := base64.StdEncoding.EncodeToString([]byte(strings.Repeat("u", rapid.IntRange(0, 5).Draw(t, "before")) + secret + "!"))
		if got := following(secret).Text(encoded); !strings.Contains(got, Mask) {
			t.Fatalf("%q shows as %q", encoded, got)
		}
	})
}

func TestMaskingDoesNotGiveAPasswordAway(t *testing.T) {
	for _, c := range [][3]string{
		{"ant", "ant, not pants or Ant", Mask + ", not pants or Ant"},
		{"Password2024!", "Password", "Password"},
		{"kV7#mq2Zx!Lw", "kV7#mq2 or kV7#mq3, as a guess at its start", "kV7#mq2 or kV7#mq3, as a guess at its start"},
		{"kV7#mq2Zx!Lw", "and at its end: kV7#mq2Z…", "and at its end: kV7#mq2Z…"},
		{"kV7#mq2Zx!Lw", "Yours is kV7#\ufdd0mq2Zx!Lw\ufdd1…, his ab\ufdd0cd\ufdd1…", "Yours is " + Mask + "…, his ab…"},
		{"Ab_c*1+x", "Ab_c%2A1%2Bx", Mask},
	} {
		if got := following(c[0]).Text(c[1]); got != c[2] {
			t.Errorf("with %q, %q shows as %q", c[0], c[1], got)
		}
	}
}
