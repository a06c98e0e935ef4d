package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func FuzzSettings(f *testing.F) {
	f.Add(template, "a model")
	f.Add([]byte("\ufeff[agent]\r\nmodel = '''x\r\n''' # note\r\n[keys]\r\n\"tab.close\" = [\"Ctrl+Shift+K\"]"), `"\`)
	f.Add([]byte("agent = {window_size = '900x900'}\n[keywords]\nw = 'https://w.test/%s'"), "\n")
	f.Add([]byte(" "), "\xea")
	f.Fuzz(func(t *testing.T, content []byte, model string) {
		before, err := parse("", content, nil)
		if err != nil {
			return
		}
		edited, err := changed("", content, Change{"agent", "model", model}, nil)
		if err != nil {
			return
		}
		after, err := parse("", edited, nil)
		if err != nil || strings.TrimSpace(after.Agent.Model) != strings.TrimSpace(model) || after.Tabs != before.Tabs || after.Vault != before.Vault {
			t.Errorf("with model %q, %q became %q: %v", model, content, edited, err)
		}
	})
}

func TestAFilePastTheLimitIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.toml")
	for size, refused := range map[int]bool{largestFile: false, largestFile + 1: true} {
		if err := os.WriteFile(path, []byte(strings.Repeat("#", size)), 0o600); err != nil {
			t.Fatal(err)
		}
		_, readErr := Read(path)
		for _, err := range []error{readErr, Edit(path, Change{"agent", "model", nil}, nil)} {
			if got := err != nil && strings.Contains(err.Error(), "1 MB"); got != refused {
				t.Errorf("%d bytes give %v", size, err)
			}
		}
	}
}
