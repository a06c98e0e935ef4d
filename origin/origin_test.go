package origin_test

import (
	"flag"
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"alcove/origin"
)

// A fixed seed keeps runs repeatable. -rapid.seed, parsed later, still overrides it.
func init() { _ = flag.Set("rapid.seed", "1") }

func parse(t rapid.TB, rawURL string) origin.Origin {
	t.Helper()
	o, err := origin.Parse(rawURL)
	if err != nil {
		t.Fatalf("Parse(%q): %v", rawURL, err)
	}
	return o
}

func TestSpellingsOfOneOriginAreEqual(t *testing.T) {
	for want, spellings := range map[string][]string{
		"https://example.com": {
			"HTTPS://Example.COM:443/a?b#c", "wss://example.com/socket", "https://ada:p@ss@example.com",
			"https:example.com", `https:\\example.com\@other.test`, " https://exam\tple.com:\n", "https://ex%61mple。com",
			"https://example.com#@other.test", "https://example.com:0443",
		},
		"http://example.com:443":  {"ws://example.com:443"},
		"http://example.com.":     {"http://EXAMPLE.com.:80"},
		"https://xn--caf-dma.com": {"https://café.com", "https://CAFÉ.com", "https://caf%C3%A9.com"},
		"https://xn--fa-hia.de":   {"https://faß.de"},
		"http://r3---a_b.test":    {"http://R3---a_b.test/"},
		"http://127.0.0.1": {
			"http://127.1", "http://0177.0.0.01", "http://0x7F.0x.1", "http://2130706433", "http://127.0.0.1.", "http://１２７.0.0.1",
		},
		"http://[::1]:8000":      {"http://[0:0:0:0:0:0:0:1]:8000"},
		"http://[::ffff:7f00:1]": {"http://[::FFFF:127.0.0.1]"},
	} {
		for _, spelling := range spellings {
			if got := parse(t, spelling); got != parse(t, want) || got.String() != want {
				t.Errorf("Parse(%q) = %s, want %s", spelling, got, want)
			}
		}
	}
}

func TestMalformedAddressesAreRefusedWithoutBeingQuoted(t *testing.T) {
	for _, rawURL := range []string{
		"", "http", "example.com", "file:///etc", "blob:https://example.com/1", "http://", "http://.", "http://ada:secret@",
		"http://ada:secret", "http://a b", "http://a%2fb", "http://%ff", "http://[bad", "http://[::1]x", "http://[1.2.3.4]",
		"http://[fe80::1%25eth0]", "http://a:65536", "http://a:-1", "http://a:+1", "http://1.2.3.256", "http://1.2.3.4.5",
		"http://08.0.0.1", "http://4294967296", "http://example.1", "http://1..1", "http://" + strings.Repeat("é", 5000),
	} {
		if got, err := origin.Parse(rawURL); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("Parse(%.40q) = %v, %v", rawURL, got, err)
		}
	}
}

func TestSiteAndReach(t *testing.T) {
	type facts struct {
		site            string
		loopback, local bool
	}
	for host, want := range map[string]facts{
		"a.b.example.co.uk":     {site: "example.co.uk"},
		"www.example.com.":      {site: "example.com"},
		"ada.github.io":         {site: "ada.github.io"},
		"www.shop.test":         {site: "shop.test"},
		"localhost.example.com": {site: "example.com"},
		"172.32.0.1":            {site: "172.32.0.1"},
		"[2001:db8::1]":         {site: "2001:db8::1"},
		"localhost.":            {"localhost", true, true},
		"app.localhost":         {"app.localhost", true, true},
		"127.9.9.9":             {"127.9.9.9", true, true},
		"0":                     {"0.0.0.0", true, true},
		"[::]":                  {"::", true, true},
		"[::ffff:127.0.0.1]":    {"127.0.0.1", true, true},
		"[::ffff:10.0.0.1]":     {site: "10.0.0.1", local: true},
		"0xc0a80101":            {site: "192.168.1.1", local: true},
		"169.254.1.1":           {site: "169.254.1.1", local: true},
		"100.100.1.1":           {site: "100.100.1.1", local: true},
		"[fd00::1]":             {site: "fd00::1", local: true},
		"[fe80::1]":             {site: "fe80::1", local: true},
		"printer.local.":        {site: "printer.local", local: true},
		"wiki.corp.internal":    {site: "corp.internal", local: true},
		"intranet":              {site: "intranet", local: true},
	} {
		o := parse(t, "http://"+host)
		if got := (facts{o.Site(), o.Loopback(), o.Local()}); got != want {
			t.Errorf("%s: got %+v, want %+v", host, got, want)
		}
	}
}

func TestEverySpellingOfAnIPv4AddressIsRecognised(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.Uint32().Draw(t, "address")
		want := netip.AddrFrom4([4]byte{byte(n >> 24), byte(n >> 16), byte(n >> 8), byte(n)})
		for _, host := range []string{
			fmt.Sprint(n), fmt.Sprintf("%#X", n), fmt.Sprintf("0%o.%#x", n>>24, n&0xffffff), "[::ffff:" + want.String() + "]",
		} {
			if got, _ := parse(t, "http://"+host).IP(); got != want {
				t.Fatalf("%s is %s, want %s", host, got, want)
			}
		}
	})
}

func TestAnOriginSurvivesBeingWrittenDown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o, err := origin.Parse(rapid.StringMatching(`(https?|wss?):/{0,3}[a-cA0-2xéß。.:@\[\]%\\/-]{1,10}`).Draw(t, "url"))
		if err == nil && parse(t, o.String()) != o {
			t.Fatalf("%+v reads back as %+v", o, parse(t, o.String()))
		}
	})
}
