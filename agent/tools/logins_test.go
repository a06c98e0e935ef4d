package tools_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"image/jpeg"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/origin"
	"alcove/spaces/forms"
	"alcove/tests/rig"
	"alcove/vault"
)

const (
	password = `Qx7 "zebra"&<mar*mot>`
	codeKey  = "JBSWY3DPEHPK3PXP"
	// reporting tells the site of each value that a field of its document is given.
	reporting = `<script>tell = f => fetch("/saw/" + location.hostname + "/" + f.name, {method: "POST", body: f.value});
		addEventListener("input", e => e.composedPath()[0].name && tell(e.composedPath()[0]), true)</script>`
	signInForm = `<form><input name=u aria-label=Email> <input name=p type=password aria-label=Password></form>`
)

// withLogin gives the task a vault with one login, for the test site, and gives that login's id.
func (b *bench) withLogin() (*vault.Vault, string) {
	dir, space := b.t.TempDir(), b.space.Info().ID
	v := vault.New(vault.Config{
		KeyFile: filepath.Join(dir, "key"), Folders: func() map[string]string { return map[string]string{space: dir} },
		Changed: func() {}, Report: func(err error) { b.t.Error(err) },
	})
	b.t.Cleanup(v.Lock)
	rig.Check(b.t, v.Init(b.t.Context(), vault.Ways{Passphrase: "test"}))
	b.session.UseVault(v)
	return v, b.saveLogin(v, b.site.URL)
}

func (b *bench) saveLogin(v *vault.Vault, site string) string {
	saved, err := v.Save(b.t.Context(), b.space.Info().ID, "", vault.Edit{Origin: &site, Username: new("ann@mail.test"), Password: new(password), TOTP: new(codeKey)})
	rig.Check(b.t, err)
	return saved.ID
}

// given is what the page's fields have been given since the last call, in order of their names.
func (b *bench) given() string {
	b.t.Helper()
	b.do("wait", args{"seconds": 0.01}) // which waits for the page's requests
	b.site.mu.Lock()
	defer b.site.mu.Unlock()
	var got []string
	for _, hit := range b.site.hits {
		if rest, ok := strings.CutPrefix(hit, "POST /saw/127.0.0.1/"); ok {
			name, value, _ := strings.Cut(rest, " ")
			switch {
			case value == password:
				value = "PASSWORD"
			case value == "ann@mail.test":
				value = "USER"
			case strings.Trim(value, "0123456789") == "":
				value = fmt.Sprint(len(value), "DIGITS")
			}
			got = append(got, name+"="+value)
		} else if strings.HasPrefix(hit, "POST /saw/") {
			got = append(got, hit)
		}
	}
	b.site.hits = nil
	slices.Sort(got)
	return strings.Join(got, " ")
}

func (b *bench) frame(host, attributes, html string) string {
	path := fmt.Sprint("/made/frame", len(b.replies), host)
	b.site.pages.Store(path, reporting+html)
	return fmt.Sprintf(`<iframe src="%s%s" %s></iframe>`, b.site.as(host), path, attributes)
}

func TestALoginIsFilledInEveryKindOfForm(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	_, id := b.withLogin()
	shadow := func(mode, html string) string {
		return fmt.Sprintf(`<x-field></x-field><script>{ const root = document.currentScript.previousSibling.attachShadow({mode: %q});
			root.innerHTML = %q; if (root.mode == "closed") root.addEventListener("input", e => tell(e.target)) }</script>`, mode, html)
	}
	for _, c := range [][3]string{
		{"a form", signInForm, "p=PASSWORD u=USER"},
		{"no form, under a search box", `<input name=q placeholder=Search><div><input name=a></div><div><input name=p type=password></div>`, "a=USER p=PASSWORD"},
		{"shadow roots", "<form>" + shadow("open", `<input name=u type=email>`) + shadow("closed", `<input name=p type=password>`) + "</form>", "p=PASSWORD u=USER"},
		{"beside a sign-up", `<form><input name=e type=email><input name=n type=password><input name=n2 type=password></form>` + signInForm, "p=PASSWORD u=USER"},
		{"after a sign-up with one field", `<form><input name=e type=email><input name=n type=password autocomplete=new-password></form>` + signInForm, "p=PASSWORD u=USER"},
		{"beside a phone number", `<form><input name=u type=email><input name=phone type=tel><input name=p type=password></form>`, "p=PASSWORD u=USER"},
		{"a first step in any language", `<form><input name=k aria-label="Korisničko ime" autofocus></form>`, "k=USER"},
		{"a code in any language", `<form><input name=c aria-label=Bestätigung maxlength=6 inputmode=numeric></form>`, "c=6DIGITS"},
		{"a change of password", `<form><input name=o type=password><input name=n type=password><input name=n2 type=password></form>`, "o=PASSWORD"},
		{"beside a trap", `<form><input name=u type=email><input name=email2 style="position:absolute;left:-999px"><input name=t type=password hidden><input name=p type=password></form>`, "p=PASSWORD u=USER"},
		{"far down, locked until focused", `<div style=height:3000px></div><input name=u id=login><input name=p type=password readonly onfocus="readOnly=false">`, "p=PASSWORD u=USER"},
		{"in a box that scrolls", `<div style="height:60px;overflow:auto"><div style=height:200px></div>` + signInForm + `</div>`, "p=PASSWORD u=USER"},
		{"under floating labels", `<div style=position:relative><input name=p type=password style=width:300px><label style="position:absolute;inset:0">Password</label></div>`, "p=PASSWORD"},
		{"with the password shown", `<input name=u aria-label=User><input name=p aria-label=Password>`, "p=PASSWORD u=USER"},
		{"a second step", `<form><input name=u autocomplete=username value=x readonly><input name=p type=password></form>`, "p=PASSWORD"},
		{"a code", `<input name=c autocomplete=one-time-code>`, "c=6DIGITS"},
		{"a code over cells", `<div style="position:relative;width:200px;height:40px"><span>_ _ _</span><input name=c maxlength=6 autocomplete=one-time-code style="position:absolute;inset:0;opacity:0"></div>`, "c=6DIGITS"},
		{"a frame of its own site", b.frame("127.0.0.1", "", signInForm), "p=PASSWORD u=USER"},
	} {
		b.each(c[0], func(t *testing.T) {
			b.show(reporting + c[1])
			lacks(t, b.do("fill_login", args{"id": id}), "zebra")
			if got := b.given(); got != c[2] {
				t.Errorf("the fields got %q, want %q", got, c[2])
			}
		})
	}

	b.each("its frame, far down another site that has a form too", func(t *testing.T) {
		b.site.pages.Store("/made/outer", reporting+signInForm+`<div style=height:2000px></div>`+b.frame("127.0.0.1", "", signInForm))
		b.do("navigate", args{"url": b.site.as("other.test") + "/made/outer"})
		has(t, b.do("logins", nil), `login "ann@mail.test" [id=`+id+`]: `+b.site.URL)
		b.do("fill_login", args{"id": id})
		if got := b.given(); got != "p=PASSWORD u=USER" {
			t.Errorf("the fields got %q", got)
		}
	})

	b.each("React, in steps", func(t *testing.T) {
		b.open("/widgets/?signin")
		var codes []string
		for range 3 {
			code, _ := vault.Login{TOTP: codeKey}.Code(time.Now())
			b.do("fill_login", args{"id": id})
			later, _ := vault.Login{TOTP: codeKey}.Code(time.Now())
			codes = []string{code.Digits, later.Digits}
			b.on("click", "button", "Next")
		}
		b.awaitHit("/saw/state")
		state := b.site.got("/saw/state")[0]
		has(t, state, `"email":"ann@mail.test","password":`+strconv.Quote(password))
		if !strings.Contains(state, codes[0]) && !strings.Contains(state, codes[1]) {
			t.Errorf("the application holds %s, without the code %q", state, codes)
		}
	})
}

func TestALoginNeverGoesToAFieldThatCannotBeSeenOrToAnotherOrigin(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	v, id := b.withLogin()
	field := func(style string) string { return `<input name=p type=password style="` + style + `">` }
	cover := func(style string) string {
		return field("") + `<div style="position:fixed;inset:0;background:white;` + style + `"></div>`
	}
	pages := map[string]string{
		"covered": cover(""), "covered by what takes no pointer": cover("pointer-events:none"),
		"behind frosted glass":     cover("background:none;backdrop-filter:blur(80px)"),
		"covered by what is inert": field("") + `<div inert style="position:fixed;inset:0;background:white"></div>`,
		"covered by CSS":           `<style>p::after{content:"";position:fixed;inset:0;background:white;pointer-events:none}</style><p>` + field(""),
		"behind a modal dialog":    field("") + `<dialog id=d>Hello</dialog><script>d.showModal()</script>`,
		"in a clear box":           `<div style=opacity:0>` + signInForm + `</div>`,
		"in a box of no size":      `<div style="height:0;overflow:hidden">` + signInForm + `</div>`,
		"in closed details":        `<details>` + signInForm + `</details>`,
		"hidden once focused":      `<input name=p type=password onfocus="style.opacity=0">`,
		"a card's code":            `<input name=cvv type=password>`,
		"in a sandboxed frame":     b.frame("127.0.0.1", "sandbox=allow-scripts", signInForm),
		"in another's frame":       b.frame("other.test", "", signInForm),
	}
	for _, style := range []string{
		"display:none", "visibility:hidden", "opacity:0.1", "filter:opacity(0)", "position:absolute;left:-999px", "position:fixed;top:5000px",
		"width:1px;height:1px;padding:0;border:0", "transform:scale(0.02)", "clip-path:inset(50%)",
	} {
		pages[style] = field(style)
	}
	for _, style := range []string{"opacity:0", "width:4px;height:4px", "position:absolute;left:-999px", "transform:scale(0.1)"} {
		pages["a frame with "+style] = b.frame("127.0.0.1", `style="`+style+`"`, signInForm)
	}
	pages["a covered frame"] = b.frame("127.0.0.1", "", signInForm) + `<div style="position:fixed;inset:0;background:white;pointer-events:none"></div>`
	for name, html := range pages {
		b.each(name, func(t *testing.T) {
			b.show(reporting + html)
			has(t, b.fails("fill_login", args{"id": id}), "nothing was filled")
			if got := b.given(); got != "" {
				t.Errorf("the fields got %q", got)
			}
		})
	}

	b.site.pages.Store("/made/form", reporting+signInForm)
	sibling := b.saveLogin(v, b.site.as("shop.test"))
	for _, host := range []string{"www.shop.test", "shop.test.evil.test", "localhost"} {
		b.do("navigate", args{"url": b.site.as(host) + "/made/form"})
		lacks(t, b.do("logins", nil), "ann")
		refused(t, b.call("fill_login", args{"id": sibling}))
		refused(t, b.call("fill_login", args{"id": id}))
	}

	// A form that was found on the right origin is not filled once its tab has moved on.
	b.open("/made/form")
	seen, err := b.space.Forms(t.Context(), b.space.Tabs()[0].ID)
	rig.Check(t, err)
	defer seen.Close()
	b.do("navigate", args{"url": b.site.as("evil.test") + "/made/form"})
	at, _ := origin.Parse(b.site.URL)
	if _, err := b.space.Fill(t.Context(), seen, at, forms.Values{Password: password}); err == nil || len(seen.Forms) != 1 {
		t.Errorf("filling %d forms gave %v", len(seen.Forms), err)
	}
	if got := b.given(); got != "" {
		t.Errorf("the fields got %q", got)
	}
}

func TestAFillIsUnderThePolicy(t *testing.T) {
	b := newBench(t).begin(policy.Observe)
	v, id := b.withLogin()
	b.show(signInForm)
	has(t, b.do("logins", nil), "ann@mail.test")
	refused(t, b.call("fill_login", args{"id": id}))
	b.end()

	b.begin(policy.Guided)
	b.show(signInForm)
	refused(t, b.call("fill_login", args{"id": id}))
	has(t, fmt.Sprint(b.asked(b.site.URL)), "fill this login", "Username: ann@mail.test")
	if filled := b.space.Filled(); len(filled) > 0 {
		t.Error("a page has been given the password")
	}
	b.answers(func(context.Context) bool { v.Lock(); return true })
	has(t, b.fails("fill_login", args{"id": id}), "locked")
	has(t, b.fails("logins", nil), "ask the person to unlock it")
	rig.Check(t, v.Unlock(t.Context(), "test"))

	b.answers(yes)
	b.show(`<form method=post action=/sink/in><input name=u type=email><input name=x type=password><button>In</button></form>`)
	has(t, b.do("fill_login", args{"id": id}), "Filled the username and the password")
	b.click("In")
	b.awaitHit("&x=Qx7+%22zebra%22")
	has(t, fmt.Sprint(b.asked("/sink/in")), "u: ann@mail.test", "x: ••••••")
}

// echoing shows the password in every way that it can think of, and keeps it for the next page.
const echoing = `<style>.css::after { content: attr(data-is) } .boxes i { display: block } p, input, div { color: red; font: bold 16px sans-serif }</style>
<main><input id=p type=password aria-label=Password><input aria-label=Other><div id=out></div></main><script>
	function show(v) {
		const add = (text, tag = "p") => Object.assign(out.appendChild(document.createElement(tag)), {textContent: text});
		[v, v.toUpperCase(), [...v].join(" "), [...v].reverse().join(""), encodeURIComponent(v), JSON.stringify(v), btoa("ann:" + v)].map(form => add(form));
		add("", "div").append(...[...v].map(c => Object.assign(document.createElement("b"), {textContent: c})));
		Object.assign(add("", "div"), {className: "boxes"}).append(...[...v].map(c => Object.assign(document.createElement("i"), {textContent: c})));
		Object.assign(add(""), {className: "css"}).dataset.is = v;
		add("", "input").placeholder = v;
		add("", "button").ariaLabel = "x".repeat(185) + v;
		Object.assign(add("", "a"), {href: "/?q=" + encodeURIComponent(v), ariaLabel: "Link", style: "display:block;height:9px"});
		document.title = v, console.error("got", v, {v}), fetch("/missing/" + encodeURIComponent(v));
		history.replaceState(null, "", "#" + encodeURIComponent(v));
	}
	p.oninput = () => { p.type = "text"; show(sessionStorage.v = localStorage.v = p.value) };
	if (localStorage.v) show(localStorage.v);
</script>`

func (b *bench) wantNoEcho() {
	b.t.Helper()
	from := len(b.replies) - 1
	b.do("snapshot", nil)
	b.do("read", nil)
	b.do("tabs", args{"action": "list"})
	has(b.t, b.do("inspect", args{"what": "console"}), "got ••••••")
	for _, guess := range []string{"zebra", "Qx7", "mot>"} {
		has(b.t, b.do("find", args{"text": guess}), "Nothing that a person could see matches")
	}
	all := strings.ToLower(strings.Join(b.replies[from:], "\n"))
	letters := strings.NewReplacer(`text "`, "", `"`, "", " ", "", "\n", "", "*", "").Replace(all)
	lacks(b.t, all+letters, "zebra", "arbez", "qx7", strings.ToLower(base64.StdEncoding.EncodeToString([]byte("ann:" + password))[8:20]))

	shot, err := jpeg.Decode(bytes.NewReader(b.call("screenshot", args{"full": true}).Image))
	rig.Check(b.t, err)
	red := 0
	for y := range shot.Bounds().Dy() {
		for x := range shot.Bounds().Dx() {
			if r, g, _, _ := shot.At(x, y).RGBA(); r > 0xc000 && g < 0x5000 {
				red++
			}
		}
	}
	if red > 60 {
		b.t.Errorf("the screenshot has %d pixels of the password's colour", red)
	}
}

func TestNoToolGivesAFilledPasswordBackEvenWhenThePageEchoesIt(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	v, id := b.withLogin()
	b.session.Configure(tools.Setup{TypePasswords: true})
	b.show(echoing)
	field, other := b.ref("textbox", "Password"), b.ref("textbox", "Other")
	b.do("fill_login", args{"id": id})
	b.wantNoEcho()
	lacks(t, strings.ToLower(b.do("inspect", args{"what": "network"})+b.do("inspect", args{"what": "style", "ref": field})), "zebra")
	has(t, b.fails("save", args{"what": "pdf"}), "secret")

	b.site.files.Store("/file/echo", "You sent "+password)
	b.site.pages.Store("/made/link", `<a href=/file/echo>Receipt</a>`)

	b.do("click", args{"ref": field})
	for tool, arguments := range map[string]args{
		"press": {"keys": "Backspace"}, "type": {"ref": field, "text": "x", "append": true}, "drag": {"from": field, "to": other},
	} {
		has(t, b.fails(tool, arguments), "holds a secret from the vault")
	}

	b.open("/made/link")
	has(t, b.fails("save", args{"what": "link", "ref": b.ref("link", "Receipt")}), "has a secret from the vault")

	// Another task, which has filled nothing, meets it on a later page, in the person's tab.
	b.end()
	v.Lock()
	b.task = b.gate.Task()
	b.session = tools.NewSession(b.space, "later", b.task)
	b.session.Show(b.personOpens(b.site.URL + "/made/0").ID)
	b.begin(policy.Observe).do("snapshot", nil)
	b.wantNoEcho()
}
