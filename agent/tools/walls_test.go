package tools_test

import (
	"context"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"alcove/agent/page"
	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/tests/rig"
)

func TestAWallIsNamedAndAMereWayToSignInIsNot(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	article := "<main><h1>Kettles</h1><p>" + strings.Repeat("A kettle boils water, and this one does so quietly. ", 40) + "</main>"
	menus := "<nav>" + strings.Repeat("<a href=/x>Another department of the shop</a> ", 60) + "</nav>"
	for _, c := range []struct {
		name, html string
		want       page.Wall
	}{
		{"a form among menus", menus + signInForm, page.PasswordWall},
		{"a form in a frame", b.frame("id.test", "", signInForm), page.PasswordWall},
		{"a dialog over an article", article + "<dialog id=d>" + signInForm + "</dialog><script>d.showModal()</script>", page.PasswordWall},
		{"a form over small print", "<h1>Log in</h1>" + signInForm + article, page.PasswordWall},
		{"a form under a cookie notice", signInForm + "<div role=dialog>" + strings.Repeat("We use cookies. ", 99) + "</div>", page.PasswordWall},
		{"a form beside a sign-up", signInForm + signInForm, page.PasswordWall},
		{"a push", `<h1>2-Step Verification</h1><p>Check your phone, and tap Yes`, page.DeviceWall},
		{"a first step", `<h1>Sign in</h1><input aria-label="Email or phone"><button>Next</button>`, page.SignInWall},
		{"a code", `<h1>Check your phone</h1><input aria-label=Code autocomplete=one-time-code>`, page.CodeWall},
		{"boxes for a code", "<div>" + strings.Repeat("<input maxlength=1 size=1>", 6) + "</div>", page.CodeWall},
		{"only providers", `<h1>Welcome</h1><button>Continue with Acme ID</button>`, page.ProviderWall},
		{"a consent", `<script>history.replaceState(null, "", "?client_id=7&response_type=code")</script><p>Shop wants your name</p><button>Allow</button>`, page.ProviderWall},
		{"a QR code", `<h1>Log in with your phone</h1><p>Scan this QR code</p><canvas></canvas>`, page.QRWall},
		{"a CAPTCHA's frame", `<iframe title=reCAPTCHA srcdoc="<input type=checkbox>"></iframe>`, page.CaptchaWall},
		{"a challenge", `<h1>Just a moment</h1><p>Verify you are human</p>`, page.CaptchaWall},

		{"a link", `<a href=/in>Sign in</a><h1>Kettles</h1><input aria-label=Search>`, ""},
		{"a form beside an article", "<aside>" + signInForm + "</aside>" + article, ""},
		{"a form in the banner", "<header>" + signInForm + "</header><h1>News</h1>", ""},
		{"a hidden form", "<h1>Kettles</h1><div hidden>" + signInForm + "</div>", ""},
		{"a change of password", `<input type=password aria-label=Old><input type=password aria-label=New>`, ""},
		{"a card's code", `<input type=password aria-label=CVV>`, ""},
		{"a saved key", `<h1>Wi-Fi</h1><input type=password aria-label=Key value=secret>`, ""},
		{"a basket", `<h1>Basket</h1><button>Continue with PayPal</button>`, ""},
		{"a ticket", `<h1>Your ticket</h1><p>Scan this QR code at the gate</p><canvas aria-label="QR code"></canvas>`, ""},
		{"an article about it", article + "<p>A CAPTCHA asks you to verify you are human.", ""},
		{"a watching badge", `<h1>Contact</h1><iframe title=reCAPTCHA src="/sink/?size=invisible"></iframe>`, ""},
	} {
		b.each(c.name, func(t *testing.T) {
			if reply := b.show(c.html); c.want == "" {
				lacks(t, reply, "is blocked by")
			} else {
				has(t, reply, "This page is blocked by "+string(c.want)+".")
			}
			lacks(t, b.do("snapshot", nil), "is blocked by") // once is enough
		})
	}
	b.show(`<button onclick="d.showModal()">Buy</button><dialog id=d>` + signInForm + "</dialog>" + article)
	has(t, b.click("Buy").Text, "blocked by a password form")
}

func TestAnAgentTypesIntoAPasswordFieldOnlyIfItIsAllowedTo(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.show(reporting + `<input aria-label=Name value=x><input name=a type=password aria-label=One><input name=b aria-label=Password>
		<div role=textbox tabindex=0 aria-label=Widget onclick="c.focus()"><input id=c name=c type=password aria-label=Inner><input aria-label=Spare></div>
		<input name=cvv type=password aria-label=CVV> <input aria-label="Search passwords">
		<input aria-label=ID oninput="value.length == 2 && next.focus()"><input id=next name=d type=password aria-label=Next>`)
	for _, name := range []string{"One", "Password", "Inner"} {
		field := b.ref("textbox", name)
		refused(t, b.call("type", args{"ref": field, "text": "hunter2"}))
		refused(t, b.call("drag", args{"from": b.ref("textbox", "Name"), "to": field}))
		b.do("click", args{"ref": field})
		refused(t, b.call("press", args{"keys": "h"}))
		b.do("press", args{"keys": "Tab"})
	}
	b.fails("type", args{"ref": b.ref("textbox", "Widget"), "text": "hunter2"})
	refused(t, b.call("type", args{"ref": b.ref("textbox", "ID"), "text": "12hunter2"}))
	b.fill("textbox", "Search passwords", "bank")
	b.fill("textbox", "CVV", "1")
	if got := b.given(); got != "cvv=1DIGITS" {
		t.Errorf("the fields got %q", got)
	}
	b.session.Configure(tools.Setup{TypePasswords: true})
	b.fill("textbox", "One", "x")
	if got := b.given(); got != "a=x" {
		t.Errorf("once allowed, the fields got %q", got)
	}
}

func TestALeaseOutlastsAPauseBetweenStepsAndAPopUp(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.session.Configure(tools.Setup{Handoff: func(context.Context, string, string) (bool, error) { return false, nil }, Lent: func() bool { return true }})
	b.site.pages.Store("/made/popup", signInForm)
	b.show(signInForm)
	b.do("handoff", args{"reason": "Sign in"})
	person, err := b.space.Session(t.Context(), b.space.Tabs()[0].ID)
	rig.Check(t, err)
	does := func(script string) {
		_, err := proto.RuntimeEvaluate{Expression: script, UserGesture: true}.Call(person.With(t.Context()))
		rig.Check(t, err)
	}
	does(`document.body.innerHTML = "Loading"; setTimeout(() => document.body.innerHTML = "<input autocomplete=one-time-code>", 800)`)
	has(t, b.fails("snapshot", nil), "still has the tab")
	does(`document.body.innerHTML = "Finish in the other window"; other = open("/made/popup")`)
	has(t, b.fails("snapshot", nil), "still has the tab")
	does(`other.close(); document.body.innerHTML = "Welcome"`)
	has(t, b.do("wait", args{"seconds": 30}), "Welcome")
}
