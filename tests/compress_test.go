package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"alcove/agent/lean"
	"alcove/tests/rig"
)

func TestCompressShortensStdinOrPassesItThroughAndStartsNothing(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	waiting := strings.Repeat("waiting for the lock on the package cache\n", 100)
	const failure = "error: cannot fetch https://mirror.test/a?b=7: status 503\n"
	if got := a.runWith(waiting+failure+waiting, "compress"); !strings.Contains(got, failure) || len(got) > len(waiting)/4 {
		t.Errorf("got:\n%s", got)
	}
	for _, input := range []string{"", "one\r\ntwo", waiting + "\x00", waiting + "\xff", strings.Repeat(waiting, lean.MostBytes/len(waiting)+2)} {
		if got := a.runWith(input, "compress"); got != input {
			t.Errorf("%d bytes became %d: %.80q", len(input), len(got), got)
		}
	}
	if _, err := os.Stat(a.home); err == nil {
		t.Error("a home was made")
	}
}

func TestCompressWithAMemoryNamesAnEarlierResultAndSparesOtherFiles(t *testing.T) {
	t.Parallel()
	a := newAlcove(t)
	var list strings.Builder
	for i := range 200 {
		fmt.Fprintf(&list, "order-%d\n", 7000+i)
	}
	first, second := a.runWith(list.String(), "compress", "--memory", "seen"), a.runWith(list.String(), "compress", "--memory", "seen")
	if first != "Result r1.\n"+list.String() || !strings.Contains(second, "as in r1") || strings.Contains(second, "order-7100") {
		t.Errorf("got:\n%s\nand then:\n%s", first, second)
	}
	notes := filepath.Join(a.disk, "notes")
	rig.Check(t, os.WriteFile(notes, []byte("mine"), 0o666))
	rig.Check(t, os.Chmod(notes, 0o666)) // the command may run as another user
	if got := a.tryWith(list.String(), "compress", "--memory", notes); got.code != 0 || got.stdout != list.String() || !strings.Contains(got.stderr, "is not a memory") {
		t.Errorf("with a bad memory: %+v", got)
	}
	if kept, _ := os.ReadFile(notes); string(kept) != "mine" {
		t.Errorf("the file now has %.80q", kept)
	}
}
