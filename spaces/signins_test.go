package spaces

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"alcove/tests/rig"
)

// signInPages accept the password "right". Their fields are u, p, n and m, and their button is go.
var signInPages = map[string]string{
	"form":   `<form method=post action=/check><input id=u name=user><input id=p name=p type=password><button id=go>Sign in</button></form>`,
	"script": `<main><input id=u placeholder=Email><input id=p type=password><div id=go onclick="if (p.value == 'right') parentNode.remove()">Go</div><a id=forgot href=/home>Lost it?</a></main>`,
	"first":  `<form action=/second><input id=u type=email><button id=go>Next</button></form>`,
	"second": `<form method=post action=/check><input id=p name=p type=password><button id=go>Sign in</button></form>`,
	"change": `<form onsubmit="event.preventDefault(); reset()"><input id=p type=password><input id=n type=password><input id=m type=password><button id=go>Change</button></form>`,
	"shadow": `<x-in></x-in><script>const host = document.querySelector("x-in"), root = host.attachShadow({mode: "closed"});
		root.innerHTML = "<input name=user><input type=password><button>Sign in</button>";
		[u, p, go] = root.children; go.onclick = () => host.remove()</script>`,
	"join": `<form action=/home><input id=u type=email><input id=t type=tel placeholder=Phone><input id=n type=password><input id=m type=password><button id=go>Join</button></form>`,
	"card": `<form action=/home><input id=u type=email><input id=p type=password placeholder=CVV><button id=go>Pay</button></form>`,
	"home": `<h1>Welcome</h1>`,
}

func TestASignInIsToldAsAcceptedOnlyIfItsFormGoesAway(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.URL.Path[1:]
		if name == "check" {
			name = map[bool]string{true: "home", false: "form"}[r.FormValue("p") == "right"]
		}
		fmt.Fprintf(w, "<!doctype html><title>%s</title>%s", r.URL.Path[1:], signInPages[name])
	}))
	defer site.Close()
	var mu sync.Mutex
	var accepted []string
	m := openBrowsing(t, Config{
		SignedIn: func(_ context.Context, _ *Space, in SignIn) {
			mu.Lock()
			defer mu.Unlock()
			if in.Accepted && in.Origin.String() == site.URL {
				accepted = append(accepted, strings.TrimSpace(in.Username+" "+in.Password+" "+in.Previous))
			}
		},
	})
	defer m.Close()
	private, err := m.Create(t.Context(), Options{Name: "Private", Private: true})
	rig.Check(t, err)

	// A step is field=text, a thing to click, or >title to wait for a page.
	act := func(s *Space, owner, page, steps string) {
		ctx := t.Context()
		tab, err := s.Open(ctx, Opening{URL: site.URL + "/" + page, Owner: owner})
		rig.Check(t, err)
		session, err := s.Session(ctx, tab.ID)
		rig.Check(t, err)
		rig.Check(t, proto.EmulationSetFocusEmulationEnabled{Enabled: true}.Call(session.With(ctx)))
		for step := range strings.FieldsSeq(">" + page + " " + steps) {
			if title, ok := strings.CutPrefix(step, ">"); ok {
				rig.Becomes(t, "the page", title, func() (now string) {
					_ = session.Evaluate(ctx, 0, `performance.getEntriesByName("first-contentful-paint").length ? document.title : ""`, &now)
					return now
				})
				continue
			}
			id, text, _ := strings.Cut(step, "=")
			var at struct{ X, Y float64 }
			rig.Check(t, session.Evaluate(ctx, 0, id+".getBoundingClientRect().toJSON()", &at))
			for _, kind := range []proto.InputDispatchMouseEventType{proto.InputDispatchMouseEventTypeMousePressed, proto.InputDispatchMouseEventTypeMouseReleased} {
				rig.Check(t, proto.InputDispatchMouseEvent{Type: kind, X: at.X + 5, Y: at.Y + 5, Button: proto.InputMouseButtonLeft, ClickCount: 1}.Call(session.With(ctx)))
			}
			if text != "" {
				rig.Check(t, proto.InputInsertText{Text: text}.Call(session.With(ctx)))
			}
		}
	}
	lasting := m.List()[0]
	// Those that must give nothing come first, so that they have had longer than the others.
	act(private, "", "form", "u=private p=right go >check")
	act(lasting, "task", "form", "u=agent p=right go >check")
	act(lasting, "", "form", "u=mistyped p=wrong go >check")
	act(lasting, "", "script", "u=gave-up p=wrong go forgot >home")
	act(lasting, "", "card", "u=buyer@m.test p=123 go >home")
	act(lasting, "", "change", "p=old n=new m=typo go")

	act(lasting, "", "form", "u=ann p=wrong go >check u=ann p=right go")
	act(lasting, "", "script", "u=bob p=right go")
	act(lasting, "", "first", "u=cy@m.test go >second p=right go")
	act(lasting, "", "shadow", "u=dee p=right go")
	act(lasting, "", "change", "p=old n=new m=new go")
	act(lasting, "", "join", "u=eve@m.test t=5551234 n=mine m=mine go")
	rig.Becomes(t, "the accepted sign-ins", "ann right; bob right; cy@m.test right; dee right; eve@m.test mine; new old", func() string {
		mu.Lock()
		defer mu.Unlock()
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(accepted))), "; ")
	})
}
