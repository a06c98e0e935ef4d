package tools_test

import (
	"context"
	"os"
	"testing"

	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/tests/rig"
)

func TestInObserveEveryToolOnlyReadsOrIsRefused(t *testing.T) {
	b, root := newBench(t).begin(policy.Observe), t.TempDir()
	rig.Check(t, os.WriteFile(root+"/a.txt", nil, 0o600))
	b.session.Configure(tools.Setup{Out: root, Uploads: root})
	b.show(`<input aria-label=Name><p style="height:2000px">Long</p><script>
		for (const type of ['pointermove', 'keydown', 'change']) addEventListener(type, () => fetch('/saw/' + type))</script>`)
	ref := b.ref("textbox", "Name")
	reads := map[string]args{
		"navigate": {"go": "reload"}, "snapshot": nil, "find": {"text": "Long"}, "read": nil, "screenshot": nil, "spaces": nil, "logins": nil,
		"scroll": {"direction": "down"}, "wait": {"text": "Long"}, "inspect": {"what": "console"},
	}
	acts := map[string]args{
		"click": {"ref": ref}, "type": {"ref": ref, "text": "x"}, "select": {"ref": ref, "options": []string{"x"}}, "press": {"keys": "a"},
		"hover": {"ref": ref}, "drag": {"from": ref, "to": ref}, "upload": {"ref": ref, "paths": []string{"a.txt"}},
		"fill_login": {"id": "l1"}, "save": {"what": "pdf"}, "tabs": {"action": "new"},
	}
	if others := []string{"dialog", "handoff", "recall"}; len(reads)+len(acts)+len(others) != len(tools.Table()) {
		t.Fatal("the table has a tool that this test does not")
	}
	for tool, arguments := range acts {
		refused(t, b.call(tool, arguments))
	}
	for tool, arguments := range reads {
		b.do(tool, arguments)
	}
	b.wantNoHit("/saw/")

	b.show(`<script>confirm('Erase?')</script>`)
	refused(t, b.call("dialog", args{"accept": true}))
	b.do("dialog", args{"accept": false})
}

func TestNoToolSeesOrReachesAFrameThatTheTaskMayNotUse(t *testing.T) {
	b := newBench(t).begin(policy.Guided)
	b.answers(func(context.Context) bool { return len(b.asked("localhost")) == 0 })
	b.session.Configure(tools.Setup{Out: t.TempDir()})
	b.site.pages.Store("/made/private", `<body onclick="fetch('/saw/click')" onkeydown="fetch('/saw/key')" style="height:100vh">
		<input><img src=/absent-private><script>console.error('private words')</script>`)
	private := b.site.as("localhost") + "/made/private"
	for _, frame := range []string{`<object data="` + private + `"></object>`, `<iframe style="opacity:0.01" src="` + private + `"></iframe>`} {
		b.show(`<body style="margin:0">` + frame + `<input aria-label=After>`)
		has(t, b.fails("click", args{"x": 50, "y": 50}), "may not use")
		b.press("textbox", "After")
		has(t, b.fails("press", args{"keys": "Shift+Tab a"}), "cannot be used")
		has(t, b.fails("save", args{"what": "pdf"}), "may not read")
		lacks(t, b.do("inspect", args{"what": "console"})+b.do("inspect", args{"what": "network"}), "private")
	}
	refused(t, b.call("click", args{"ref": b.ref("textbox", "After"), "button": "middle"}))
	b.wantNoHit("/saw/")
}

func TestASignInDuringALongTurnCountsOnceItIsRechecked(t *testing.T) {
	b := newBench(t).begin(policy.Guided)
	b.open("/sight.html")
	b.personOpens(b.site.as("bank.test") + "/signin")
	b.task.Recheck()
	refused(t, b.call("navigate", args{"url": b.site.as("bank.test") + "/sight.html"}))
}
