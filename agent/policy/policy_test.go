package policy

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"alcove/problem"
)

const ui = "http://127.0.0.1:4100"

var (
	forbidden = []string{
		"file:///notes.txt", "chrome://settings", "devtools://devtools", "javascript:1", " JavaScript:1", "data:text/html,x",
		"view-source:https://shop.example", "chrome-extension://abc/x", "about:settings", "blob:null/1", "", "https://",
		ui, "blob:" + ui + "/1", "ws://127.0.0.1:4100", "http://localhost:4100", "http://LOCALHOST.:4100", "http://a.localhost:4100",
		"http://[::1]:4100", "http://[::ffff:127.0.0.1]:4100", "http://0.0.0.0:4100", "http://2130706433:4100", "http://0x7f.1:04100",
		"http://shop.example@127.0.0.1:4100", `http:\\127.0.0.1:4100\@shop.example`,
	}
	ordinary = []string{"https://shop.example/a", "https://www.mail.example", "http://127.0.0.1:8000", "http://printer.local", "about:blank"}
	sites    = rapid.SampledFrom(Sites{"shop.example", "mail.example", "127.0.0.1:8000", "127.0.0.1:4100", "printer.local"})
)

func anyTask(t *rapid.T) Task {
	return Task{
		Mode: rapid.SampledFrom(modes).Draw(t, "mode"), Own: ui, Shown: sites.Draw(t, "shown"),
		Named: rapid.SliceOfN(sites, 0, 3).Draw(t, "named"), Seen: rapid.SliceOfN(sites, 0, 2).Draw(t, "seen"),
		Scope: anyScope(t), Standing: rapid.SliceOfN(rapid.Custom(anyApproval), 0, 3).Draw(t, "standing"),
	}
}

func anyApproval(t *rapid.T) Approval {
	given, _ := Lasting(anyAction(t, ordinary), rapid.SampledFrom([]Reach{ThisAddress, ThisSite}).Draw(t, "reach"))
	return given
}

func anyAction(t *rapid.T, urls []string) Action {
	return Action{
		Class: Class(rapid.IntRange(0, int(UseProgram)).Draw(t, "class")),
		URL:   rapid.SampledFrom(urls).Draw(t, "url"), SignedIn: rapid.Bool().Draw(t, "signed in"),
		Method: "POST", Sender: rapid.SampledFrom(ordinary).Draw(t, "sender"), Place: anyPlace(t),
		Program: rapid.SampledFrom([]string{"Editor", "Mail"}).Draw(t, "program"),
	}
}

func TestAWiderModeNeverAllowsLess(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		task, action := anyTask(t), anyAction(t, slices.Concat(ordinary, ordinary, ordinary, forbidden))
		var decisions []Decision
		for _, task.Mode = range []Mode{"unknown", Observe, Guided, Full} {
			decisions = append(decisions, Decide(task, action).Decision)
		}
		if !slices.IsSorted(decisions) || !action.Class.isProgram() && (decisions[1] == Ask || decisions[3] == Ask) {
			t.Fatalf("decisions from narrow to wide: %v", decisions)
		}
	})
}

func TestNamingASiteNeverAllowsLessAndReadingOneNeverMore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		task, action, site := anyTask(t), anyAction(t, ordinary), sites.Draw(t, "site")
		named, seen := task, task
		named.Named, seen.Seen = task.Named.With(site), task.Seen.With(site)
		if now := Decide(task, action).Decision; Decide(named, action).Decision < now || Decide(seen, action).Decision > now {
			t.Fatal("the order does not hold")
		}
	})
}

func TestForbiddenAddressesAreRefusedWhateverIsNamed(t *testing.T) {
	for _, url := range forbidden {
		for _, mode := range modes {
			for _, class := range []Class{Read, Visit, Click, Type, Fetch, OwnEffect, Effect, Upload, Download, FillLogin, ListLogins, Embed, Beacon, Unheld} {
				if v := Decide(Task{Mode: mode, Own: ui, Named: NamedIn(url)}, Action{Class: class, URL: url}); v.Decision != Refuse || v.Reason == "" {
					t.Errorf("%s, class %d, %q: %+v", mode, class, url, v)
				}
			}
		}
	}
}

func TestEachClassHasItsDocumentedDecision(t *testing.T) {
	const named, public, shown = "https://www.shop.example/a", "https://news.example", "https://mail.example"
	for name, c := range map[string]struct {
		action          Action
		seen            Sites
		observe, guided Decision
	}{
		"read":                      {Action{Class: Read, URL: public}, nil, Allow, Allow},
		"read the person's tab":     {Action{Class: Read, URL: shown, SignedIn: true}, nil, Allow, Allow},
		"read a signed-in site":     {Action{Class: Read, URL: public, SignedIn: true}, nil, Refuse, Ask},
		"open a named site":         {Action{Class: Visit, URL: named, SignedIn: true}, Sites{"mail.example"}, Allow, Allow},
		"open another site":         {Action{Class: Visit, URL: public}, nil, Refuse, Allow},
		"open a signed-in site":     {Action{Class: Visit, URL: public, SignedIn: true}, nil, Refuse, Ask},
		"open another local port":   {Action{Class: Visit, URL: "http://127.0.0.1:9000"}, nil, Refuse, Ask},
		"carry by address":          {Action{Class: Visit, URL: public}, Sites{"mail.example"}, Refuse, Ask},
		"carry by clicks":           {Action{Class: Click, URL: public}, Sites{"mail.example"}, Refuse, Ask},
		"carry to the shown site":   {Action{Class: Type, URL: shown}, Sites{"shop.example"}, Refuse, Ask},
		"stay on a signed-in site":  {Action{Class: Type, URL: shown, SignedIn: true}, Sites{"mail.example"}, Refuse, Allow},
		"click":                     {Action{Class: Click, URL: named}, nil, Refuse, Allow},
		"more tabs":                 {Action{Class: ManageTabs}, nil, Refuse, Allow},
		"a page's own post":         {Action{Class: OwnEffect, URL: named, Sender: named, SignedIn: true}, nil, Refuse, Allow},
		"its post to a sign-in":     {Action{Class: OwnEffect, URL: named, Sender: public, SignedIn: true}, nil, Refuse, Ask},
		"its beacon elsewhere":      {Action{Class: Beacon, URL: named, Sender: public}, nil, Refuse, Refuse},
		"its image from the router": {Action{Class: Fetch, URL: "http://192.168.0.1", Sender: public}, nil, Refuse, Refuse},
		"a local page's own API":    {Action{Class: Fetch, URL: "http://127.0.0.1:9000", Sender: "http://127.0.0.1:8000"}, nil, Allow, Allow},
		"what cannot be held":       {Action{Class: Unheld, URL: named}, nil, Refuse, Ask},
		"the first tab":             {Action{Class: OpenTab}, nil, Allow, Allow},
		"an effect":                 {Action{Class: Effect, URL: named}, nil, Refuse, Ask},
		"close the person's tab":    {Action{Class: CloseUserTab}, nil, Refuse, Ask},
	} {
		for mode, want := range map[Mode]Decision{Observe: c.observe, Guided: c.guided, Full: Allow} {
			task := Task{Mode: mode, Named: Sites{"shop.example", "127.0.0.1:8000"}, Shown: "mail.example", Seen: c.seen}
			if got := Decide(task, c.action); got.Decision != want {
				t.Errorf("%s in %s: got %+v, want %d", name, mode, got, want)
			}
		}
	}
}

func TestNoModeEntersAProgramThatWasNotGranted(t *testing.T) {
	for _, c := range []struct {
		granted, wanted Class
		of              string
		observe, others Decision
	}{
		{UseProgram, ReadProgram, "Mail", Ask, Ask}, {UseProgram, UseProgram, "Mail", Refuse, Ask}, {ReadProgram, UseProgram, "Editor", Refuse, Ask},
		{ReadProgram, ReadProgram, "Editor", Allow, Allow}, {UseProgram, ReadProgram, "Editor", Allow, Allow}, {UseProgram, UseProgram, "Editor", Refuse, Allow},
	} {
		given, _ := Lasting(Action{Class: c.granted, Program: "Editor"}, Once)
		for mode, want := range map[Mode]Decision{Observe: c.observe, Guided: c.others, Full: c.others} {
			if got := Decide(Task{Mode: mode, Standing: []Approval{given}}, Action{Class: c.wanted, Program: c.of}); got.Decision != want {
				t.Errorf("%+v in %s: got %+v", c, mode, got)
			}
		}
	}
	if got := Decide(Task{Mode: Guided, SeenProgram: "Mail"}, Action{Class: Visit, URL: "https://news.example"}); got.Decision != Ask {
		t.Errorf("carrying a program's words to a site: %+v", got)
	}
}

func TestAStandingApprovalReachesNoFurtherThanItSays(t *testing.T) {
	post := Action{Class: Effect, Method: "POST", URL: "https://shop.example/cart?item=1", Sender: "https://shop.example"}
	for name, c := range map[string]struct {
		change        func(*Action)
		address, site Decision
	}{
		"another query":  {func(a *Action) { a.URL = "https://shop.example/cart?item=2" }, Allow, Allow},
		"another path":   {func(a *Action) { a.URL = "https://shop.example/cart/buy" }, Ask, Allow},
		"another method": {func(a *Action) { a.Method = "DELETE" }, Ask, Allow},
		"another host":   {func(a *Action) { a.URL = "https://pay.shop.example/cart" }, Ask, Allow},
		"another site":   {func(a *Action) { a.URL = "https://evil.example/cart" }, Ask, Ask},
		"another sender": {func(a *Action) { a.Sender = "https://evil.example" }, Ask, Ask},
		"a hidden one":   {func(a *Action) { a.Sender = "null" }, Ask, Ask},
		"another Space":  {func(a *Action) { a.Place.Space = "work" }, Ask, Ask},
		"a login":        {func(a *Action) { a.Class = FillLogin }, Ask, Ask},
	} {
		for reach, want := range map[Reach]Decision{ThisAddress: c.address, ThisSite: c.site} {
			given, _ := Lasting(post, reach)
			next := post
			c.change(&next)
			if got := Decide(Task{Mode: Guided, Standing: []Approval{given}, Scope: Scope{Spaces: []string{"work"}}}, next); got.Decision != want {
				t.Errorf("%s after %q: %+v", name, given, got)
			}
		}
	}
}

func TestWordsMeanTheSitesThatThePersonUses(t *testing.T) {
	used := Sites{"bankofamerica.com", "amazon.de", "societe-generale.fr", "mail.example", "news.example", "127.0.0.1:8000"}
	words := WordsIn("Pay Amazon's bill at Bank of America or Société Générale, via https://news.example, and tell mail@x.org by 127. 去Kayak看看")
	for wanted, want := range map[Site]Sites{
		"amazon.de":      {"amazon.de", "bankofamerica.com", "societe-generale.fr"},
		"kayak.com":      {"kayak.com", "amazon.de", "bankofamerica.com", "societe-generale.fr"},
		"amazon.example": nil, "mail.example": nil, "127.0.0.1:8000": nil,
	} {
		if got := words.Meant(wanted, used); !slices.Equal(got, want) {
			t.Errorf("for %s: %q, want %q", wanted, got, want)
		}
	}
}

func TestAPromptNamesSitesByTheirAddresses(t *testing.T) {
	for prompt, want := range map[string]Sites{
		"Compare https://www.shop.example/a?b=1, (docs.python.org) and Amazon.co.uk.": {"amazon.co.uk", "python.org", "shop.example"},
		"open localhost:3000/x, then <http://127.0.0.1:8000> and [::1]:81":            {"127.0.0.1:8000", "[::1]:81", "localhost:3000"},
		"see [this](https://a.github.io/x) or printer.local":                          {"a.github.io", "printer.local"},
		"mail ann@bank.com at 10:30 about notes.txt, e.g. version 3.14":               nil,
	} {
		if got := NamedIn(prompt); !slices.Equal(got, want) {
			t.Errorf("%q names %q, want %q", prompt, got, want)
		}
	}
}

func TestAnUnknownModeOrSiteIsABadArgument(t *testing.T) {
	_, modeErr := ParseMode("root")
	_, siteErr := ParseSite("file:///notes")
	for _, err := range []error{modeErr, siteErr} {
		if err == nil || problem.From(err).Kind != problem.BadArgument {
			t.Errorf("got %v", err)
		}
	}
	if !Full.Exceeds(Guided) || Guided.Exceeds(Guided) || Observe.Exceeds(Guided) {
		t.Error("the modes are out of order")
	}
}
