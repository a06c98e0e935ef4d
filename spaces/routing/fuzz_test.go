package routing

import (
	"reflect"
	"strings"
	"testing"
)

func FuzzRulesAndProxy(f *testing.F) {
	f.Add("*.Example.com/é/%2F*", "socks5://[::1]:1080")
	f.Add("https://www.a.test:8443/b/", "proxy.test:3128")
	f.Fuzz(func(t *testing.T, rule, proxy string) {
		tidy, err := Options{[]string{rule}, proxy}.Tidy()
		if err != nil {
			return
		}
		// The database keeps rules between spaces, and the form sends them back to be tidied again.
		stored := Options{strings.Fields(strings.Join(tidy.Rules, "\n")), tidy.Proxy}
		if again, err := stored.Tidy(); err != nil || !reflect.DeepEqual(again, tidy) {
			t.Errorf("%q and %q are %q, and then %q, %v", rule, proxy, tidy, again, err)
		}
	})
}

func TestRulesPastTheLimitsAreRefused(t *testing.T) {
	for words, o := range map[string]Options{
		"1000 rules": {Rules: make([]string, mostRules+1)},
		"4096 bytes": {Rules: []string{"a.test/" + strings.Repeat("x", longestRule)}},
	} {
		if _, err := o.Tidy(); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("past %s, it gives %v", words, err)
		}
	}
}
