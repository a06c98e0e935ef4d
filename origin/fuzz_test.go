package origin

import (
	"strings"
	"testing"
)

func FuzzOrigin(f *testing.F) {
	for _, seed := range []string{"https://a:b@Café.example:443/x?y#z", `http:\\0x7f.1\`, "ws://[::ffff:1.2.3.4]:80", "http://%41.test.", "http://xn--.test"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, address string) {
		o, err := Parse(address)
		if err != nil {
			return
		}
		if again, err := Parse(o.String()); err != nil || again != o {
			t.Errorf("%q is %+v, whose spelling is %+v, %v", address, o, again, err)
		}
	})
}

func TestAHostPastTheLimitIsRefused(t *testing.T) {
	ignored := strings.Repeat("\u00ad", maxRawHost/2) // a host's spelling drops soft hyphens
	_, within := Parse("http://a.test" + ignored[:maxRawHost-6])
	if _, past := Parse("http://a.test" + ignored); within != nil || past == nil {
		t.Errorf("within the limit: %v; past it: %v", within, past)
	}
}
