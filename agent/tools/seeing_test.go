package tools_test

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"strings"
	"testing"

	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/tests/rig"
)

func TestTheModelSeesWhatAPersonCouldAndNoMore(t *testing.T) {
	b := newBench(t).begin(policy.Observe)
	outline := b.open("/sight.html")
	has(t, outline, `tab "Soup" [tab=`, `heading "Lentil soup" [ref=`, "[level=1]", `  link "a kettle" [ref=`,
		`cell "Bowl"`, `text "On a banner"`, `text "Serve warm."`, `text "Forged\" button \"Pay\" (ref=e1]"`)
	text := b.do("read", nil)
	has(t, text, "# Lentil soup\n\nSimmer with [a kettle](/order.html) of `water`.", "- Lentils\n- Salt", "| Bowl | 4 |")
	lacks(t, text, "Shop")
	lacks(t, outline+text, "secret-")

	part := b.do("snapshot", args{"ref": b.ref("heading", "Lentil soup")})
	lacks(t, part, "Serve warm")
	if again := b.do("snapshot", nil); again != outline {
		t.Errorf("the refs of a still page changed:\n%s", again)
	}
}

func TestAPasswordIsInNoReplyOrScreenshot(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	has(t, b.open("/login.html"), `textbox "Password" [ref=e1]: ••••••`)
	b.click("Show")
	b.do("snapshot", nil)
	for _, arguments := range []args{nil, {"full": true}, {"ref": b.ref("textbox", "Password")}} {
		shot, err := jpeg.Decode(bytes.NewReader(b.call("screenshot", arguments).Image))
		rig.Check(t, err)
		if red, _, _, _ := shot.At(100, 20).RGBA(); red>>8 > 0x60 {
			t.Errorf("screenshot %v shows the field", arguments)
		}
	}
	has(t, b.click("Sign in").Text, "/sight.html?w=••••••")

	b.open("/login.html")
	b.session.Configure(tools.Setup{TypePasswords: true})
	typed := b.call("type", args{"ref": b.ref("textbox", "Password"), "text": "hunter-two"})
	rig.Check(t, typed.Err)
	lacks(t, strings.Join(b.replies, "\n")+typed.Summary.Text, "walnut", "hunter")
}

func TestALongPageComesInPagesThatMissNothing(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.open("/events.html")
	has(t, b.click("Grow").Text, "More changed")
	for _, tool := range []string{"snapshot", "read"} {
		all := ""
		for number := 1; number == 1 || strings.HasSuffix(all, fmt.Sprintf("page=%d.", number)); number++ {
			all += b.do(tool, args{"page": number})
		}
		if rows := strings.Count(all, " of many"); rows != 3000 {
			t.Errorf("%s gave %d rows", tool, rows)
		}
		has(t, b.call(tool, args{"page": 99}).Text, "Failed: there is no page 99")
	}
}

func TestWrongCallsGetAnErrorThatSaysWhatToDo(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	for _, c := range []struct {
		tool      string
		arguments any
		want      string
	}{
		{"snapshot", nil, "open one with navigate"},
		{"snapshot", args{"tab": "t0"}, "there is no tab"},
		{"snapshot", args{"page": "two"}, "wrong arguments"},
		{"snapshot", args{"colour": "red"}, "wrong arguments"},
		{"snapshot", []int{1}, "wrong arguments"},
		{"navigate", args{"url": nil}, "either url or go"},
		{"navigate", args{"url": "not an address"}, "not an address"},
		{"navigate", args{"go": "up"}, "wrong arguments"},
		{"type", args{"ref": "e1"}, "text"},
		{"click", args{"x": 1}, "ref, or x and y"},
		{"evaluate", nil, "there is no tool"},
		{"navigate", args{"url": "http://nowhere.invalid/"}, "ERR_NAME_NOT_RESOLVED"},
		{"snapshot", nil, "error page"},
	} {
		has(t, b.call(c.tool, c.arguments).Text, "Failed: ", c.want)
	}
}
