package policy

import (
	"encoding/json"
	"strings"
	"testing"
)

var anywhere = Surroundings{
	Tab: "t1", HasTab: func(id string) bool { return id == "t1" },
	Space: func(name string) (string, bool, error) { return name, false, nil },
}

func FuzzOrders(f *testing.F) {
	f.Add("/scope only shop.example, [::1]:80\n/deny download this tab\n/allow space Work\nBuy from “https://é.example/a”.")
	f.Add("/scope tabs 5\r\n\n/SCOPE forget a.test\n/denny")
	f.Fuzz(func(t *testing.T, message string) {
		orders, prompt, err := SplitOrders(message)
		if err != nil {
			return
		}
		if again, _, err := SplitOrders(prompt); len(again) > 0 {
			t.Errorf("%q leaves the orders %q for the model, %v", message, again, err)
		}
		for _, site := range NamedIn(prompt) {
			if again, err := ParseSite(string(site)); err != nil || again != site {
				t.Errorf("%q names %q, which reads as %q, %v", prompt, site, again, err)
			}
		}
		leave := Leave{Mode: Guided}
		for _, order := range orders {
			before, _ := json.Marshal(leave)
			after, _ := leave.After(order, anywhere)
			if now, _ := json.Marshal(leave); string(now) != string(before) {
				t.Errorf("%q changed the leave that it was given from %s to %s", order, before, now)
			}
			if leave = after; leave.Mode != Guided && !strings.Contains(strings.ToLower(message), "/scope") {
				t.Errorf("%q changed the mode", order)
			}
		}
	})
}

func TestAnOrderPastTheLimitIsRefused(t *testing.T) {
	if _, err := (Leave{}).After("/deny"+strings.Repeat(" vault", longestOrder/6+1), anywhere); err == nil || !strings.Contains(err.Error(), "4096 bytes") {
		t.Errorf("it gives %v", err)
	}
}
