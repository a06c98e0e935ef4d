package edit

import (
	"bytes"
	"strings"
	"testing"
)

// FuzzHarnessSettings covers the JSON, TOML and YAML editors.
func FuzzHarnessSettings(f *testing.F) {
	for name, format := range formats {
		for seed := range 3 {
			f.Add(name, format.sample(seed))
		}
	}
	f.Fuzz(func(t *testing.T, name, before string) {
		format, known := formats[name]
		if !known || strings.Contains(before, "alcove") { // an entry that is there may be taken for Alcove's own
			return
		}
		installed, err := Converge(format.format, []byte(before), Memo{}, format.edits)
		if err != nil {
			return
		}
		removed, err := Converge(format.format, installed.Content, installed.Memo, nil)
		if err != nil || string(removed.Content) != before {
			t.Errorf("%q became %q and then %q, %v", before, installed.Content, removed.Content, err)
		}
	})
}

func TestAFilePastTheLimitIsNotEdited(t *testing.T) {
	_, err := Converge(JSON, bytes.Repeat([]byte(" "), largestFile+1), Memo{}, formats["JSON"].edits)
	if err == nil || !strings.Contains(err.Error(), "100 MB") {
		t.Errorf("it gives %v", err)
	}
}
