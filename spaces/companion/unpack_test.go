package companion

import (
	"path/filepath"
	"slices"
	"testing"

	"alcove/assets"
	"alcove/spaces/chromium"
	"alcove/tests/rig"
)

func TestAProfileRunsTheCompanionOfANewerAlcove(t *testing.T) {
	dir, released := rig.Folder(t), assets.CompanionWorker
	t.Cleanup(func() { assets.CompanionWorker = released })
	options := chromium.Options{
		Program: chromium.Program{Path: rig.Chromium(t)}, Profile: filepath.Join(dir, "profile"),
		Flags: []string{"--headless", "--no-startup-window", "--enable-unsafe-extension-debugging"},
	}
	run := func(edition string) (running string) {
		assets.CompanionWorker = slices.Concat(released, []byte(";globalThis.edition = '"+edition+"'"))
		process, err := chromium.Start(t.Context(), options)
		rig.Check(t, err)
		defer process.Close()
		c, err := Load(t.Context(), process.Conn, filepath.Join(dir, "companion"), false)
		rig.Check(t, err)
		rig.Check(t, c.worker.Evaluate(t.Context(), 0, "edition", &running))
		return running
	}
	for _, edition := range []string{"older", "newer"} {
		if running := run(edition); running != edition {
			t.Errorf("the %s companion runs in place of the %s", running, edition)
		}
	}
}
