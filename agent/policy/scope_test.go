package policy

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"alcove/problem"
)

var (
	siteNames = []string{"shop.example", "mail.example", "127.0.0.1:8000", "printer.local"}
	tabNames  = []string{"t1", "t2"}
	around    = Surroundings{
		Tab: "t1", HasTab: func(id string) bool { return slices.Contains(tabNames, id) },
		Space: func(name string) (string, bool, error) {
			id, known := map[string]string{"Home": "", "Work": "work", "Odd, long name": "odd"}[name]
			if !known {
				return "", false, problem.Bad("there is no Space %q", name)
			}
			return id, id == "odd", nil
		},
	}
)

func rarely(t *rapid.T, label string) bool { return rapid.IntRange(0, 5).Draw(t, label) == 5 }

func some[T comparable](t *rapid.T, from []T, most int) []T {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(from), 0, most, rapid.ID).Draw(t, "some")
}

func anyScope(t *rapid.T) Scope {
	list := func(names []string) List {
		return List{Only: rarely(t, "only"), In: some(t, names, 2), Out: some(t, names, 1)}
	}
	return Scope{
		Spaces: some(t, []string{"work", "odd"}, 2), Private: rapid.Bool().Draw(t, "private"), Tabs: list(tabNames), Sites: list(siteNames),
		Barred: some(t, Kinds(), 1), NoVault: rarely(t, "no vault"), TabCount: rapid.IntRange(0, 4).Draw(t, "count"),
	}
}

func anyPlace(t *rapid.T) Place {
	return Place{
		Space: rapid.SampledFrom([]string{"", "", "work", "odd"}).Draw(t, "space"), Private: rarely(t, "private"), Made: rarely(t, "made"),
		Closed: rarely(t, "closed"), Tab: rapid.SampledFrom([]string{"", "", "t1", "t2"}).Draw(t, "tab"), Tabs: rapid.IntRange(0, 25).Draw(t, "tabs"),
	}
}

func after(t interface{ Fatal(...any) }, leave Leave, orders ...string) Leave {
	for _, order := range orders {
		var err error
		if leave, err = leave.After(order, around); err != nil {
			t.Fatal(order, err)
		}
	}
	return leave
}

func TestANarrowerScopeNeverAllowsMore(t *testing.T) {
	narrowing := []string{"/deny vault", "/deny private", "/deny space Work", "/deny tab", "/deny tab t2", "/scope own tabs", "/scope only", "/scope tabs 1"}
	for _, name := range siteNames {
		narrowing = append(narrowing, "/deny "+name)
	}
	for _, kind := range Kinds() {
		narrowing = append(narrowing, "/deny "+string(kind))
	}
	rapid.Check(t, func(t *rapid.T) {
		wide := anyTask(t)
		narrow := wide
		narrow.Scope = after(t, Leave{Scope: wide.Scope}, some(t, narrowing, 3)...).Scope
		for range 50 {
			if action := anyAction(t, ordinary); Decide(narrow, action).Decision > Decide(wide, action).Decision {
				t.Fatalf("%+v allows more than %+v", narrow.Scope, wide.Scope)
			}
		}
	})
}

func TestWhatLiesOutsideTheScopeIsRefusedEvenInFull(t *testing.T) {
	const shop = "https://www.shop.example/a"
	for _, c := range []struct {
		wide, narrow string
		action       Action
	}{
		{"/scope", "/deny SHOP.example", Action{Class: Fetch, URL: shop}},
		{"/scope only shop.example", "/scope only mail.example", Action{Class: Embed, URL: shop}},
		{"/deny upload", "/deny upload, Downloads", Action{Class: Download, URL: shop}},
		{"/scope", "/deny send", Action{Class: OwnEffect, URL: shop}},
		{"/scope", "/deny vault", Action{Class: ListLogins, URL: shop}},
		{"/scope tabs 4", "/scope tabs 3", Action{Class: OpenTab, Place: Place{Tabs: 3}}},
		{"/allow space Work", "/scope reset", Action{Class: Read, URL: shop, Place: Place{Space: "work"}}},
		{"/allow space Odd, long name", "/deny private", Action{Class: Read, URL: shop, Place: Place{Space: "odd", Private: true}}},
		{"/allow private", "/deny private", Action{Class: OpenTab, Place: Place{Space: "new", Private: true, Made: true}}},
		{"/scope any tab", "/scope this tab", Action{Class: Read, URL: shop, Place: Place{Tab: "t2"}}},
		{"/scope this tab", "/deny this tab", Action{Class: CloseUserTab, Place: Place{Tab: "t1"}}},
	} {
		wide := after(t, Leave{}, c.wide)
		if got := Decide(Task{Mode: Full, Scope: wide.Scope}, c.action); got.Decision != Allow {
			t.Errorf("after %s: %+v", c.wide, got)
		}
		if got := Decide(Task{Mode: Full, Scope: after(t, wide, c.narrow).Scope}, c.action); got.Decision != Refuse || !strings.Contains(got.Reason, "scope") {
			t.Errorf("after %s: %+v", c.narrow, got)
		}
	}
	if got := Decide(Task{Mode: Full}, Action{Class: Read, URL: shop, Place: Place{Closed: true}}); got.Decision != Refuse {
		t.Errorf("in a closed Space: %+v", got)
	}
}

func TestOrdersComeOffTheTopOfAMessage(t *testing.T) {
	for message, want := range map[string][]string{
		"\n /Allow a.example\r\n\n/deny send\nBuy it\nnow": {"/Allow a.example", "/deny send", "Buy it\nnow"},
		"/scope":                            {"/scope", ""},
		"/home/ann/a.txt is what I mean\n":  {"/home/ann/a.txt is what I mean\n"},
		"Open\n/tmp\nand say \"/allow x\" ": {"Open\n/tmp\nand say \"/allow x\" "},
		"Read this:\n/allow evil.example":   nil,
		"/denny shop.example":               nil,
	} {
		orders, prompt, err := SplitOrders(message)
		if got := slices.Concat(orders, []string{prompt}); (err != nil) != (want == nil) || err == nil && !slices.Equal(got, want) {
			t.Errorf("%q gives %q, %v", message, got, err)
		}
	}
}

func TestAnOrderIsObeyedWholeOrRefusedWithItsCause(t *testing.T) {
	words := slices.Concat(siteNames, tabNames, strings.Fields("only any tab tabs this own reset forget space Work Home vault private send full 0 7 * , donwload file:///x ÿ"))
	rapid.Check(t, func(t *rapid.T) {
		before := Leave{Scope: anyScope(t)}
		kept := before
		kept.Scope.Sites.In, kept.Scope.Barred = slices.Clone(before.Scope.Sites.In), slices.Clone(before.Scope.Barred)
		order := rapid.SampledFrom([]string{"/scope ", "/allow ", "/deny "}).Draw(t, "verb") + strings.Join(some(t, words, 3), " ")
		now, err := before.After(order, around)
		if cause, ok := errors.AsType[*problem.Error](err); err != nil && (!ok || cause.Kind != problem.BadArgument || !reflect.DeepEqual(now, kept)) {
			t.Fatalf("%q gives %+v, %v", order, now, err)
		}
		if !reflect.DeepEqual(before, kept) {
			t.Fatalf("%q changed what it was given", order)
		}
	})
}
