package routing_test

import (
	"flag"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"alcove/spaces/routing"
)

// A fixed seed keeps runs repeatable. -rapid.seed, parsed later, still overrides it.
func init() { _ = flag.Set("rapid.seed", "1") }

func TestARuleCoversItsSubdomainsAndWhatIsUnderItsPath(t *testing.T) {
	o, err := routing.Options{Rules: []string{" https://WWW.Work.example/ ", "code.example/Acme/*", "localhost:3000", "*.bücher.example", ""}}.Tidy()
	if err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]bool{
		"http://work.example/a?%zz": true, "https://mail.work.example:8443/": true, "https://code.example/acme": true,
		"https://code.example/ACME/app#x": true, "http://localhost:3000/": true, "https://xn--bcher-kva.example/": true,
		"https://homework.example/": false, "https://work.example.evil.test/": false, "https://work.example@evil.test/": false,
		"https://code.example/acme-rival": false, "https://code.example/acme/../other": false, "http://localhost:4000/": false, "about:blank": false,
	} {
		if got := o.Claim(address) > 0; got != want {
			t.Errorf("%s: claimed is %t", address, got)
		}
	}
}

func TestARuleIsReadInItsOwnScriptAndIsNeverWidened(t *testing.T) {
	o, err := routing.Options{Rules: []string{"ru.test/Москва%2F%E2%80%AE", "ru.test/%d0%9c"}}.Tidy()
	if want := []string{"ru.test/москва%2f%e2%80%ae", "ru.test/м"}; err != nil || !reflect.DeepEqual(o.Rules, want) {
		t.Errorf("got %q, %v", o.Rules, err)
	}
	if o.Claim("https://ru.test/%D0%9C/a") == 0 || o.Claim("https://ru.test/%D0%BC") == 0 {
		t.Error("an escaped address is not claimed")
	}
	for _, rule := range []string{"a.test/x?y=1", "a.test/#/inbox"} {
		if _, err := (routing.Options{Rules: []string{rule}}).Tidy(); err == nil {
			t.Errorf("%s is accepted", rule)
		}
	}
}

func TestAProxyIsOneAddressWithNoPassword(t *testing.T) {
	for written, want := range map[string]string{
		"Proxy.example:3128": "http://proxy.example:3128", "socks5://[::1]:1080/": "socks5://[::1]:1080",
		"proxy.example": "", "ftp://proxy.example:21": "", "http://a:1,direct://": "", "http://ann:secret@proxy.example:1": "",
	} {
		o, err := routing.Options{Proxy: written}.Tidy()
		if o.Proxy != want || (err == nil) != (want != "") || err != nil && strings.Contains(err.Error(), "secret") {
			t.Errorf("%q gives %q, %v", written, o.Proxy, err)
		}
	}
}

func TestATidyRuleStaysAsItIsAndCoversItsOwnAddress(t *testing.T) {
	piece := rapid.SampledFrom([]string{"a", "É", ".", "example", "/", ":", "81", "*", "%2F", "?", " ", "[::1]", "https://", "..", "@"})
	rapid.Check(t, func(t *rapid.T) {
		o, err := routing.Options{Rules: []string{strings.Join(rapid.SliceOfN(piece, 1, 6).Draw(t, "rule"), "")}}.Tidy()
		if err != nil || len(o.Rules) == 0 {
			return
		}
		if again, err := o.Tidy(); err != nil || !reflect.DeepEqual(again, o) || o.Claim("https://"+o.Rules[0]) == 0 {
			t.Fatalf("%q became %q, %v", o.Rules, again.Rules, err)
		}
	})
}
