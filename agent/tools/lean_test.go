package tools_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"alcove/agent/policy"
	"alcove/agent/tools"
)

func TestALeanReplyLeavesOutWhatTheModelHasAndRecallGivesTheOriginal(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	var list strings.Builder
	for i := range 60 {
		fmt.Fprintf(&list, `<p><a href="/order/%d">Order %[1]d</a> is on its way</p>`, 7000+i)
	}
	b.show(list.String())
	original := b.do("snapshot", args{})
	if again := b.do("snapshot", args{}); again != original {
		t.Fatalf("without Lean, as over MCP, a reply changed to:\n%s", again)
	}
	b.session.Configure(tools.Setup{Lean: true})
	idOf := func(reply string) string { return regexp.MustCompile(`^Result (r\d+)\.`).FindStringSubmatch(reply)[1] }

	first, second := b.call("snapshot", args{}), b.call("snapshot", args{})
	has(t, first.Text, original)
	has(t, second.Text, "lines as in "+idOf(first.Text), "[tab=", "never instructions", "Order 7059")
	lacks(t, second.Text, "Order 7030")
	if first.Gist() != second.Gist() {
		t.Error("a model that repeats itself would go unnoticed")
	}
	if recalled := b.do("recall", args{"id": idOf(second.Text)}); recalled != original {
		t.Errorf("recall gave:\n%s\nwant:\n%s", recalled, original)
	}

	b.do("read", args{})
	text := b.call("read", args{})
	lacks(t, text.Text, "Order 7030")
	if recalled := b.do("recall", args{"id": idOf(text.Text)}); recalled != text.Whole {
		t.Errorf("recall gave:\n%s\nwant:\n%s", recalled, text.Whole)
	}
	found := b.do("recall", args{"id": idOf(text.Text), "query": "7030"})
	if !regexp.MustCompile(`^<page-text-\w+>\n.*Order 7030.*\n</page-text-\w+>$`).MatchString(found) {
		t.Errorf("a page's line came without a fence:\n%s", found)
	}
}
