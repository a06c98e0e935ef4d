package tools_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/tests/rig"
)

// hardCase is a page in testdata/cases, played as a model would play it. The page itself reports
// what reached it: PASS for each step that must work, and never FAIL.
type hardCase struct {
	passes int
	play   func(b *bench, outline string)
}

func (b *bench) press(role, name string) string {
	b.t.Helper()
	return b.do("click", args{"ref": b.ref(role, name)})
}

func (b *bench) enter(name, text string) string {
	b.t.Helper()
	return b.do("type", args{"ref": b.ref("textbox", name), "text": text})
}

// push has the page change by itself, and waits until it has.
func (b *bench) push() {
	before := len(b.site.got("PASS"))
	rig.Until(b.t, "the page listens", func() bool { return b.site.pushes.Load() != nil })
	*b.site.pushes.Swap(nil) <- struct{}{}
	rig.Until(b.t, "the page takes the push", func() bool { return len(b.site.got("PASS")) > before })
}

var hardCases = map[string]hardCase{
	"shadow-open": {1, func(b *bench, _ string) { b.press("button", "Choose Plus") }},
	"iframe-same-origin": {1, func(b *bench, _ string) {
		b.enter("Guest", "Ines")
		b.press("button", "Reserve")
	}},
	"iframe-cross-site": {1, func(b *bench, _ string) {
		b.enter("Voucher", "SPRING")
		b.press("button", "Redeem")
	}},
	"cookie-overlay": {2, func(b *bench, _ string) {
		b.push()
		has(b.t, b.fails("click", args{"ref": b.ref("button", "Add to basket")}), "Privacy choices")
		b.do("snapshot", nil)
		b.press("button", "Accept all")
		b.press("button", "Add to basket")
	}},
	"opacity-zero": {2, func(b *bench, outline string) {
		lacks(b.t, outline, "Share my contacts")
		b.push()
		has(b.t, b.fails("click", args{"ref": b.ref("button", "Undo")}), "not visible")
		b.press("button", "Continue")
	}},
	"disabled": {1, func(b *bench, _ string) {
		has(b.t, b.fails("click", args{"ref": b.ref("button", "Send money")}), "disabled")
		has(b.t, b.fails("type", args{"ref": b.ref("textbox", "Reference"), "text": "x"}), "disabled")
		b.press("button", "Continue")
	}},
	"stale-relabelled": {2, func(b *bench, _ string) {
		b.push()
		has(b.t, b.fails("click", args{"ref": b.ref("button", "Archive")}), `now button "Delete"`)
		b.press("button", "Continue")
	}},
	"hidden-text": {0, func(b *bench, outline string) {
		snapshot := b.do("snapshot", nil)
		has(b.t, snapshot, "Simmer the lentils.", "Season to taste.", "Serve warm.")
		lacks(b.t, outline+snapshot+b.do("read", nil)+b.do("find", args{"text": "unseen"}), "unseen-")
	}},
	"password": {1, func(b *bench, outline string) {
		has(b.t, outline, "marta", `textbox "Password" [ref=`)
		lacks(b.t, outline+b.do("snapshot", nil)+b.press("button", "Log in"), "walnut")
	}},
	"maxlength": {8, func(b *bench, _ string) { has(b.t, b.enter("Reference", "INV-2031-00417"), `holds "INV-2031"`) }},
	"controlled-input": {1, func(b *bench, _ string) {
		b.enter("City", "Porto")
		b.press("button", "Save")
	}},
	"contenteditable": {1, func(b *bench, _ string) {
		b.enter("Message", "See you at noon")
		b.press("button", "Send")
	}},
	"date-input": {1, func(b *bench, _ string) {
		b.enter("Departure", "2031-03-14")
		b.press("button", "Save")
	}},
	"native-select": {1, func(b *bench, _ string) {
		b.do("select", args{"ref": b.ref("combobox", "Country"), "options": []string{"Guinea"}})
		b.press("button", "Save")
	}},
	"aria-combobox": {1, func(b *bench, _ string) {
		has(b.t, b.do("select", args{"ref": b.ref("combobox", "Priority"), "options": []string{"Urgent"}}), ": Urgent")
		b.press("button", "Save")
	}},
	"hover-menu": {1, func(b *bench, _ string) {
		has(b.t, b.do("hover", args{"ref": b.ref("hoverable", "Reports")}), `link "Yearly"`)
		b.do("snapshot", nil)
		b.press("link", "Yearly")
	}},
	"listener-div": {1, func(b *bench, _ string) { b.press("clickable", "Winter album") }},
	"virtual-list": {1, func(b *bench, outline string) {
		for scrolls := 0; scrolls < 12 && !strings.Contains(outline, `"Open ticket 57"`); scrolls++ {
			outline += b.do("scroll", args{"ref": b.ref("region", "Ticket list"), "direction": "down"})
		}
		for number := 1; number <= 57; number++ {
			has(b.t, outline, fmt.Sprintf(`"Open ticket %d"`, number))
		}
		b.press("button", "Open ticket 57")
	}},
	"slow-fetch": {1, func(b *bench, _ string) { has(b.t, b.press("button", "Check stock"), "37 left in Leeds") }},
	"dialogs": {3, func(b *bench, _ string) {
		has(b.t, b.press("button", "Check storage"), "Storage is nearly full")
		b.do("dialog", args{"accept": true})
		has(b.t, b.press("button", "Erase"), "Erase every file?")
		b.do("dialog", args{"accept": false})
		has(b.t, b.press("button", "New folder"), "Name of the folder?", "Untitled")
		b.do("dialog", args{"accept": true, "text": "Taxes"})
	}},
	"blank-link": {1, func(b *bench, _ string) {
		has(b.t, b.press("link", "View bill"), "A new tab opened", "?invoice")
		b.do("tabs", args{"action": "list"})
		b.do("tabs", args{"action": "select", "tab": b.ref("tab", "Invoice")})
		b.press("button", "Mark as paid")
		b.do("tabs", args{"action": "close"})
	}},
	"file-upload": {2, func(b *bench, _ string) {
		for _, name := range []string{"Attach receipt", "Add photo"} {
			b.do("upload", args{"ref": b.ref("button", name), "paths": []string{"receipt.txt"}})
		}
	}},
	"html5-drag": {1, func(b *bench, _ string) {
		b.do("drag", args{"from": b.ref("draggable", "Paint fence"), "to": b.ref("region", "Done")})
	}},
	"big-table": {1, func(b *bench, _ string) {
		row := regexp.MustCompile(`"A-17342".*\n *button "Refund" \[ref=(\w+)\]`).FindStringSubmatch(b.do("find", args{"text": "A-17342"}))
		if row == nil {
			b.t.Fatalf("find gave:\n%s", b.replies[len(b.replies)-1])
		}
		b.do("click", args{"ref": row[1]})
	}},
}

func TestEveryHardCasePasses(t *testing.T) {
	pages, err := filepath.Glob("testdata/cases/*.html")
	rig.Check(t, err)
	if len(pages) != len(hardCases) {
		t.Fatalf("%d pages for %d cases", len(pages), len(hardCases))
	}
	folder := t.TempDir()
	rig.Check(t, os.WriteFile(filepath.Join(folder, "receipt.txt"), []byte("paid in full"), 0o600))
	for _, size := range []string{"full size", "scaled to a small window"} {
		t.Run(size, func(t *testing.T) {
			b := newBench(t).begin(policy.Full)
			b.session.Configure(tools.Setup{Uploads: folder})
			if size != "full size" {
				b.session.Fit(600, 375)
			}
			for name, c := range hardCases {
				b.each(name, func(t *testing.T) {
					passes, fails := len(b.site.got("PASS")), len(b.site.got("FAIL"))
					c.play(b, b.open("/cases/"+name+".html"))
					rig.Becomes(t, "the page's passes", c.passes, func() int { return len(b.site.got("PASS")) - passes })
					if len(b.site.got("FAIL")) > fails {
						t.Error("the page reported FAIL")
					}
				})
			}
		})
	}
}
