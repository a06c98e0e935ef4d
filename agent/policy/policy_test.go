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
	}
}

func anyAction(t *rapid.T, urls []string) Action {
	return Action{
		Class: Class(rapid.IntRange(0, int(FillLogin)).Draw(t, "class")),
		URL:   rapid.SampledFrom(urls).Draw(t, "url"), SignedIn: rapid.Bool().Draw(t, "signed in"),
	}
}

func TestAWiderModeNeverAllowsLess(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		task, action := anyTask(t), anyAction(t, slices.Concat(ordinary, ordinary, ordinary, forbidden))
		var decisions []Decision
		for _, task.Mode = range []Mode{"unknown", Observe, Guided, Full} {
			decisions = append(decisions, Decide(task, action).Decision)
		}
		if !slices.IsSorted(decisions) || decisions[1] == Ask || decisions[3] == Ask {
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
			for _, class := range []Class{Read, Visit, Click, Type, Fetch, OwnEffect, Effect, Upload, Download, FillLogin} {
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
		"read":                     {Action{Read, public, false}, nil, Allow, Allow},
		"read the person's tab":    {Action{Read, shown, true}, nil, Allow, Allow},
		"read a signed-in site":    {Action{Read, public, true}, nil, Refuse, Ask},
		"open a named site":        {Action{Visit, named, true}, Sites{"mail.example"}, Allow, Allow},
		"open another site":        {Action{Visit, public, false}, nil, Refuse, Allow},
		"open a signed-in site":    {Action{Visit, public, true}, nil, Refuse, Ask},
		"open another local port":  {Action{Visit, "http://127.0.0.1:9000", false}, nil, Refuse, Ask},
		"carry by address":         {Action{Visit, public, false}, Sites{"mail.example"}, Refuse, Ask},
		"carry to the shown site":  {Action{Type, shown, false}, Sites{"shop.example"}, Refuse, Ask},
		"stay on a signed-in site": {Action{Type, shown, true}, Sites{"mail.example"}, Refuse, Allow},
		"click":                    {Action{Click, named, false}, nil, Refuse, Allow},
		"more tabs":                {Action{Class: ManageTabs}, nil, Refuse, Allow},
		"a page's own post":        {Action{OwnEffect, named, false}, nil, Refuse, Allow},
		"an effect":                {Action{Effect, named, false}, nil, Refuse, Ask},
		"close the person's tab":   {Action{Class: CloseUserTab}, nil, Refuse, Ask},
	} {
		for mode, want := range map[Mode]Decision{Observe: c.observe, Guided: c.guided, Full: Allow} {
			task := Task{Mode: mode, Named: Sites{"shop.example", "127.0.0.1:8000"}, Shown: "mail.example", Seen: c.seen}
			if got := Decide(task, c.action); got.Decision != want {
				t.Errorf("%s in %s: got %+v, want %d", name, mode, got, want)
			}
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
