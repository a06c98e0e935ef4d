package shell

import (
	"os"
	"testing"

	"alcove/shell/api"
	"alcove/tests/rig"
)

func TestOnlyTheSettingsPresentFaultHasANotice(t *testing.T) {
	a, _ := start(t, 0)
	notices := func() int {
		a.mu.Lock()
		defer a.mu.Unlock()
		return len(a.notices)
	}
	for _, content := range []string{"[search", "\n\n[search"} {
		rig.Check(t, os.WriteFile(a.config.Home.Settings(), []byte(content), 0o600))
		a.preferences()
		rig.Becomes(t, "notices", 1, notices)
	}
	rig.Check(t, os.WriteFile(a.config.Home.Settings(), nil, 0o600))
	rig.Becomes(t, "notices, with no key pressed", 0, notices)
}

func TestLinksFollowTheirSpaceThroughARename(t *testing.T) {
	a, client := start(t, 0)
	rig.Check(t, os.WriteFile(a.config.Home.Settings(), []byte("[links]\nopen_in = 'work'"), 0o600))
	work, err := a.spaces.Find("Work")
	rig.Check(t, err)
	for _, rename := range [][2]string{{"Work", "Job"}, {"Personal", "Work"}, {"Job", "Ask"}} {
		rig.Check(t, client.Call(t.Context(), "space.edit", api.EditSpace{SpaceRef: api.SpaceRef{Space: rename[0]}, Name: &rename[1]}, nil))
		if a.homeOfLink("https://a.test/", true) != work {
			t.Errorf("after %q, links open in %q", rename, a.preferences().Links.OpenIn)
		}
	}
}
