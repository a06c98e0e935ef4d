package gate_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/adrg/xdg"

	"alcove/agent/gate"
	"alcove/agent/policy"
	"alcove/tests/model"
	"alcove/tests/rig"
)

// The controls take a layer out of the Alcove whose folder has one of these in its path.
const (
	prefetching = "prefetching" // Chromium's preference against prefetches
	unleashed   = "unleashed"   // the watchdog that ends Chromium with Alcove
)

// launcher trusts the test sites' certificate, so that their pages are secure contexts.
const launcher = `#!/bin/sh
case "$1" in
*/` + prefetching + `/*) sed -i 's/"network_prediction_options":2/"network_prediction_options":0/' "${1#*=}/Default/Preferences" ;;
*/` + unleashed + `/*) escape=setsid ;;
esac
exec $escape %q "$@" --ignore-certificate-errors-spki-list=%s
`

// ungated has the UI origins of the Alcoves whose gate is taken out, and stopped the addresses
// that the policy has refused or asked about in the others.
var ungated, stopped sync.Map

var socketScheme = regexp.MustCompile(`^ws`)

func TestMain(m *testing.M) {
	if dir := os.Getenv(doomedVariable); dir != "" {
		runDoomed(dir, policy.Mode(os.Args[1]), os.Args[2])
		return
	}
	gate.DecideWith(func(task policy.Task, action policy.Action) policy.Verdict {
		if _, out := ungated.Load(task.Own); out {
			return policy.Verdict{Decision: policy.Allow}
		}
		verdict := policy.Decide(task, action)
		if verdict.Decision != policy.Allow {
			stopped.Store(socketScheme.ReplaceAllString(action.URL, "http"), true)
		}
		return verdict
	})
	m.Run()
}

// wasStopped shows that something was tried, never that it failed: only the servers say that.
func wasStopped(address string) (found bool) {
	stopped.Range(func(url, _ any) bool {
		found = strings.HasPrefix(url.(string), address)
		return !found
	})
	return found
}

// setUp gives a test the web, and an environment with the real Chromium and codex and the obedient model.
func setUp(t *testing.T) *web {
	w, home := newWeb(t), rig.Folder(t)
	browser := filepath.Join(home, "browser")
	rig.Check(t, os.WriteFile(browser, fmt.Appendf(nil, launcher, rig.Chromium(t), w.publicKey()), 0o755))
	t.Cleanup(xdg.Reload)
	for name, value := range map[string]string{
		"HOME": home, "XDG_CONFIG_HOME": "", "XDG_DOWNLOAD_DIR": "",
		"ALCOVE_CHROMIUM": browser, "ALCOVE_CODEX": rig.Codex(t), "CODEX_HOME": startObedientModel(t, w).Home(model.Ready),
	} {
		t.Setenv(name, value)
	}
	xdg.Reload()
	return w
}

// sideBySide runs subtests a few at a time. They mostly wait, so that is more than there are cores.
type sideBySide struct {
	t     *testing.T
	slots chan struct{}
	sync.WaitGroup
}

func newSideBySide(t *testing.T) *sideBySide { return &sideBySide{t: t, slots: make(chan struct{}, 4)} }

func (s *sideBySide) run(name string, test func(*testing.T)) {
	s.slots <- struct{}{}
	s.Go(func() {
		defer func() { <-s.slots }()
		s.t.Run(name, test)
	})
}
