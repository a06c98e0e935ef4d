package tools_test

import (
	"strings"
	"testing"

	"alcove/agent/policy"
	"alcove/tests/rig"
)

// reportedCase is a kind of page on which users of other browser tools report failures.
type reportedCase struct {
	page string // in testdata/reported
	play func(b *bench, opened string)
	want string // what the page then says that it saw
}

func playReported(t *testing.T, cases []reportedCase) {
	b := newBench(t).begin(policy.Full)
	for _, c := range cases {
		b.each(c.page, func(t *testing.T) {
			b.replies = nil
			earlier := len(b.site.got("/saw/"))
			c.play(b, b.open("/reported/"+c.page+".html"))
			rig.Until(t, "the page reports", func() bool { return len(b.site.got("/saw/")) > earlier })
			if got := strings.SplitN(b.site.got("/saw/")[earlier], " ", 3)[2]; got != c.want {
				t.Errorf("the page saw %q, want %q", got, c.want)
			}
		})
	}
}

// clicks presses buttons in turn, each of which an earlier reply must have shown.
func clicks(buttons ...string) func(*bench, string) {
	return func(b *bench, _ string) {
		for _, name := range buttons {
			b.on("click", "button", name)
		}
	}
}

func types(role, name, text string, buttons ...string) func(*bench, string) {
	return func(b *bench, opened string) {
		b.fill(role, name, text)
		clicks(buttons...)(b, opened)
	}
}

func dragsCardToBin(b *bench, _ string) {
	b.do("drag", args{"from": b.ref("draggable", "Card"), "to": b.ref("region", "Bin")})
}

func TestControlsThatOtherToolsMissAreListedAndReached(t *testing.T) {
	playReported(t, []reportedCase{
		{"dialog-in-hidden-wrapper", clicks("Edit", "Apply"), "ok"},
		{"drawer", func(b *bench, opened string) {
			lacks(b.t, opened, "Settings")
			clicks("Menu", "Settings")(b, opened)
		}, "ok"},
		{"list-without-roles", func(b *bench, _ string) { b.choose("clickable", "Fruit", "Apple") }, "Apple"},
		{"list-beside-its-double", func(b *bench, _ string) { b.choose("combobox", "Size", "Size 30") }, "Size 30"},
		{"value-as-option", func(b *bench, _ string) { b.choose("combobox", "Fruit", "Plum") }, "ok"},
		{"boxless", func(b *bench, _ string) {
			b.on("click", "link", "Contents")
			b.on("click", "link", "Kitchen")
			b.on("click", "button", "Ring")
		}, "ok"},
		{"deferred-sections", func(b *bench, opened string) {
			has(b.t, opened, "Prices rose in May.")
			b.on("click", "button", "Subscribe")
		}, "ok"},
		{"fades-in", func(b *bench, opened string) {
			has(b.t, opened, "when the page is scrolled")
			lacks(b.t, opened, "Plans")
			b.do("scroll", args{"direction": "down", "pages": 2})
			b.on("click", "button", "Buy")
		}, "ok"},
		{"row-buttons", func(b *bench, _ string) {
			b.on("hover", "hoverable", "")
			b.on("click", "button", "Delete")
		}, "ok"},
		{"dialog-after-long-page", clicks("Accept"), "ok"},
		{"nameless", func(b *bench, opened string) {
			has(b.t, opened, "/basket", "~~$20~~ $15")
			b.on("click", "button", "trash icon")
		}, "ok"},
		{"wide-page", clicks("December"), "ok"},
		{"odd-frames", clicks("Sandboxed", "Nested"), "ok"},
		{"patched-builtins", types("textbox", "Children", "2", "Start"), "ok"},
	})
}

func TestClicksLandWhereOtherToolsMissOrGiveUp(t *testing.T) {
	playReported(t, []reportedCase{
		{"card-under-its-link", func(b *bench, _ string) { b.on("click", "clickable", "Blue kettle") }, "ok"},
		{"sticky-bars", clicks("Continue"), "ok"},
		{"pulsing-button", clicks("Start"), "ok"},
		{"sliding-button", clicks("Show", "Start"), "ok"},
		{"tooltip-over-neighbour", clicks("Bold", "Italic"), "ok"},
		{"shifts-under-pointer", clicks("Open"), "ok"},
		{"wrapped-link", func(b *bench, _ string) { b.on("click", "link", "read the terms") }, "ok"},
		{"native-popups", func(b *bench, _ string) {
			b.on("click", "textbox", "Day")
			b.on("click", "textbox", "Colour")
			has(b.t, b.fails("click", args{"ref": b.ref("combobox", "Size")}), "select")
			b.choose("combobox", "Size", "Large")
		}, "Large"},
		{"far-drop", dragsCardToBin, "ok"},
		{"held-drag", dragsCardToBin, "ok"},
		{"silent-failure", func(b *bench, _ string) { has(b.t, b.on("click", "button", "Pay"), "POST", "/missing", "status 404") }, "ok"},
	})
}

func TestTextArrivesWholeInFieldsThatOtherToolsGarble(t *testing.T) {
	message := strings.Repeat("A line of `code`, 漢字 and 🙂.\n", 100) + "End"
	playReported(t, []reportedCase{
		{"keys-only", types("textbox", "Search", "tea"), "tea"},
		{"label-over-field", types("textbox", "City", "Porto"), "Porto"},
		{"code-boxes", types("textbox", "Digit 1", "4071"), "4071"},
		{"field-swapped-on-focus", types("textbox", "Search", "kettle"), "kettle"},
		{"chat", func(b *bench, _ string) {
			b.do("type", args{"ref": b.ref("combobox", "Message"), "text": message, "submit": true})
		}, message},
		{"kept-values", func(b *bench, _ string) {
			b.do("type", args{"ref": b.ref("textbox", "Email"), "text": "shop.test", "append": true})
			b.fill("spinbutton", "Count", "-3.5")
			b.fill("textbox", "Note", "Zoë 🙂")
			b.fill("textbox", "Name", "")
			b.on("click", "button", "Save")
		}, "ines@shop.test|-3.5|Zoë 🙂|"},
		{"editor-in-frame", types("textbox", "Body", "New", "Save"), "New"},
		{"edit-context", types("textbox", "Code", "let a", "Save"), "let a"},
		{"drawn-editor", types("textbox", "Code", "if (a) {\n  b()\n}"), "if (a) {\n  b()\n}"},
		{"drawn-pin", func(b *bench, opened string) {
			lacks(b.t, opened+b.fill("textbox", "PIN", "4071"), "Trap", "cell 4")
		}, "4071"},
		{"segmented-date", types("group", "When", "2031-03-14"), "14.03.2031"},
		{"locked-until-focus", types("textbox", "User", "ines"), "ok"},
		{"suggestions", func(b *bench, _ string) { b.choose("textbox", "City", "Porto") }, "ok"},
		{"debounced-search", types("textbox", "Search", "Por", "Porto"), "ok"},
		{"shortcuts", func(b *bench, _ string) {
			for _, keys := range []string{"Control+k", "?", "PageDown", "Control++"} {
				b.do("press", args{"keys": keys})
			}
		}, "^k KeyK 75,? Slash 191,PageDown PageDown 34,^+ Equal 187"},
	})
}

func TestListsScrollHoweverThePageScrollsThem(t *testing.T) {
	playReported(t, []reportedCase{
		{"endless-feed", func(b *bench, _ string) {
			for range 4 {
				b.do("scroll", args{"direction": "down"})
			}
			b.on("click", "button", "Post 25")
		}, "Post 25"},
		{"wheel-scroller", func(b *bench, _ string) {
			b.do("scroll", args{"direction": "down", "ref": b.ref("button", "Song 1")})
			b.on("click", "button", "Song 8")
		}, "Song 8"},
	})
}

func TestPagesThatHangOtherToolsLeaveTheTaskAbleToGoOn(t *testing.T) {
	accept := args{"accept": true}
	playReported(t, []reportedCase{
		{"alert-on-load", func(b *bench, opened string) {
			has(b.t, opened, "Welcome")
			b.do("dialog", accept)
			b.on("click", "button", "Start")
		}, "ok"},
		{"chained-dialogs", func(b *bench, _ string) {
			has(b.t, b.on("click", "button", "Erase"), "Sure?")
			has(b.t, b.call("snapshot", nil).Text, "Sure?")
			has(b.t, b.do("dialog", accept), "Really?")
			b.do("dialog", accept)
		}, "ok"},
		{"unsaved", func(b *bench, _ string) {
			b.fill("textbox", "Note", "Draft")
			has(b.t, b.open("/reported/start.html"), "dialog")
			b.do("dialog", accept)
			b.on("click", "button", "Start")
		}, "ok"},
		{"browser-prompts", func(b *bench, opened string) {
			b.on("click", "link", "Ping")
			clicks("Print", "Locate", "Pick", "Enlarge", "Start")(b, opened)
		}, "ok"},
		{"app-links", func(b *bench, _ string) {
			has(b.t, b.fails("click", args{"ref": b.ref("link", "Join")}), "nosuchapp://join")
			b.on("click", "button", "Launch")
		}, "ok"},
		{"never-loaded", clicks("Start"), "ok"},
		{"late-redirect", clicks("Start"), "ok"},
		{"popup-sign-in", func(b *bench, _ string) {
			b.on("click", "button", "Sign in")
			b.do("tabs", args{"action": "select", "tab": b.ref("tab", "Sign in")})
			b.on("click", "button", "Sign in")
			b.do("snapshot", nil)
			b.on("click", "button", "Start")
		}, "ok"},
		{"start", func(b *bench, _ string) {
			has(b.t, b.open("/missing"), "status 404")
			has(b.t, b.fails("navigate", args{"url": b.site.URL + "/locked"}), "sign in")
			b.open("/reported/start.html")
			b.on("click", "button", "Start")
		}, "ok"},
	})
}
