package spaces

import (
	"slices"
	"testing"

	"alcove/spaces/chromium"
)

func TestOnlyAPrivateSpaceGoesWithoutSecurityUpdates(t *testing.T) {
	for _, s := range []*Space{{}, {unattended: true}, {private: true}} {
		for _, headed := range []bool{true, false} {
			options := s.launchOptions(chromium.Program{}, headed)
			for _, flag := range []string{"--disable-background-networking", "--disable-component-update"} {
				if has := slices.Contains(options.Flags, flag); has != s.private {
					t.Errorf("private %t, headed %t: has %s is %t", s.private, headed, flag, has)
				}
			}
		}
	}
}
