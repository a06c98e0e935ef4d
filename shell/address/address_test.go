package address_test

import (
	"flag"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"alcove/problem"
	"alcove/shell/address"
)

// A fixed seed keeps runs repeatable. -rapid.seed, parsed later, still overrides it.
func init() { _ = flag.Set("rapid.seed", "1") }

func TestAddressesOpen(t *testing.T) {
	for text, want := range map[string]string{
		"example.com":                        "https://example.com/",
		"  example.net  ":                    "https://example.net/",
		"EXAMPLE.ORG/Path":                   "https://example.org/Path",
		"example.com.":                       "https://example.com./",
		"example.com?q=tea":                  "https://example.com/?q=tea",
		"example.com:443":                    "https://example.com/",
		"example.com:80":                     "http://example.com/",
		"example.com/@ada":                   "https://example.com/@ada",
		`example.com\a?b\c`:                  `https://example.com/a?b\c`,
		"ada.github.io":                      "https://ada.github.io/",
		"café.com":                           "https://xn--caf-dma.com/",
		"пример.рф/я%20":                     "https://xn--e1afmkfd.xn--p1ai/%D1%8F%20",
		"en.wikipedia.org/wiki/Ada Lovelace": "https://en.wikipedia.org/wiki/Ada%20Lovelace",
		"https://user:pw@example.com/":       "https://user:pw@example.com/",
		"user:pw@example.com":                "https://user:pw@example.com/",
		"shop.example":                       "https://shop.example/",
		"shop.test":                          "http://shop.test/",
		"printer.local":                      "http://printer.local/",
		"localhost":                          "http://localhost/",
		"localhost:3000":                     "http://localhost:3000/",
		"app.localhost":                      "http://app.localhost/",
		"devbox:8080":                        "http://devbox:8080/",
		"wiki/":                              "http://wiki/",
		"wiki/page?id=1":                     "http://wiki/page?id=1",
		"HTTP://Intranet":                    "http://intranet/",
		"http://nowhere.invalid":             "http://nowhere.invalid/",
		"127.0.0.1":                          "http://127.0.0.1/",
		"127.1/":                             "http://127.0.0.1/",
		"0.0.0.0:8000":                       "http://0.0.0.0:8000/",
		"192.168.1.10:8080/admin":            "http://192.168.1.10:8080/admin",
		"[::1]:8000":                         "http://[::1]:8000/",
		"About:blank":                        "about:blank",
		"chrome://version":                   "chrome://version",
		"data:text/html,<b>a b</b>":          "data:text/html,<b>a b</b>",
		"mailto:ada@example.com":             "mailto:ada@example.com",
		"view-source:example.com":            "view-source:https://example.com/",
		"file:///tmp/a b.html#top":           "file:///tmp/a%20b.html#top",
		"/tmp/100% #1.pdf":                   "file:///tmp/100%25%20%231.pdf",
	} {
		if got, err := address.Resolve(text); err != nil || got != (address.Destination{Kind: "url", URL: want}) {
			t.Errorf("Resolve(%q) = %v, %v; want %s", text, got, err, want)
		}
		if got, err := address.Parse(text); err != nil || got != want {
			t.Errorf("Parse(%q) = %q, %v; want %s", text, got, err, want)
		}
	}
}

func TestAFileAtHomeAndALinkForAnotherProgramAreNotSearchedFor(t *testing.T) {
	t.Setenv("HOME", "/home/ada")
	for text, want := range map[string]string{
		"~/a b.pdf": "file:///home/ada/a%20b.pdf", "ZoomMtg://x/join?pwd=1": "zoommtg://x/join?pwd=1", "msteams:/l/1": "msteams:/l/1",
		"tel:+1 23": "tel:+123", "tel:112": "tel:112", "sip:ada@example.com": "sip:ada@example.com", "matrix:8008": "http://matrix:8008/",
	} {
		if got, err := address.Resolve(text); err != nil || got != (address.Destination{Kind: "url", URL: want}) {
			t.Errorf("Resolve(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestEverythingElseIsSearchedFor(t *testing.T) {
	for _, text := range []string{
		"weather", "com", "test", "docs/setup", "foo.bar baz", "user@host", "ada@example.com", "file.txt", "node.js", "1.5",
		"42", "16:9", "13.5/7.25", "0.1.2.3", "c++", "c++/", "c#", "?foo", "?example.com", "site:x.com y", "site:x.com",
		"192.168.0.256", "example.com:123456", "a..com", ".com", "what is a/", "missing: @scope/", "file: not found",
		"http://", "ftp://example.com/", "日本語", "a&b=c", "javascript:the good parts", "javascript:alert(1)",
		"JavaScript://example.com/%0Aalert(1)", "java\tscript:alert(1)", "view-source:javascript:alert(1)",
		"matrix:the film", "devtools://devtools/", "~",
	} {
		want := "https://www.google.com/search?q=" + url.QueryEscape(strings.TrimPrefix(text, "?"))
		if got, err := address.Resolve(text); err != nil || got != (address.Destination{Kind: "search", URL: want}) {
			t.Errorf("Resolve(%q) = %v, %v; want a search", text, got, err)
		}
	}
}

func TestEmptyAndOverlongTextIsRefused(t *testing.T) {
	for _, text := range []string{"", " \t\n", strings.Repeat("a", address.MaxLength+1)} {
		if _, err := address.Resolve(text); err == nil || problem.From(err).Kind != problem.BadArgument {
			t.Errorf("Resolve(%.20q): %v", text, err)
		}
	}
}

func TestAMalformedAddressIsExplainedWithoutItsPassword(t *testing.T) {
	for text, cause := range map[string]string{
		"http://":                          "no host",
		"http://[bad":                      "IPv6",
		"http://exa mple.com":              "valid name",
		"https://ada:secret@a.test:70000/": "port",
		"https://ada:secret/x@a.test":      "port",
		"ftp://ada:secret@a.test":          "scheme",
		"javascript:alert(1)":              "never run",
		"plain words":                      "words",
	} {
		_, err := address.Parse(text)
		if err == nil || problem.From(err).Kind != problem.BadArgument ||
			!strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "secret") {
			t.Errorf("Parse(%q): %v; want it to say %q", text, err, cause)
		}
	}
}

func TestAResolvedAddressResolvesToItselfAndRunsNoScript(t *testing.T) {
	piece := rapid.OneOf(rapid.StringN(0, 3, -1), rapid.SampledFrom([]string{
		"http://", "javascript:", "view-source:", "example", ".com", "localhost", ":80", "1.", "[::1]", "@", "/", "?", "#", " ", "%",
	}))
	rapid.Check(t, func(t *rapid.T) {
		first, err := address.Resolve(strings.Join(rapid.SliceOfN(piece, 1, 6).Draw(t, "text"), ""))
		if err != nil {
			return
		}
		again, err := address.Resolve(first.URL)
		if err != nil || again.URL != first.URL || strings.HasPrefix(again.URL, "javascript:") {
			t.Fatalf("%q became %q, %v", first.URL, again, err)
		}
	})
}
