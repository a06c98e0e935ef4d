package gate

import (
	"errors"
	"maps"
	"slices"
	"time"

	"alcove/origin"
	"alcove/spaces/chromium"
)

// retire lets go of a closed tab once none of its workers runs, since they would send what it left them.
// It ends them and looks again later: a busy one runs on for two seconds, and a service worker can restart.
func (t *tap) retire(c *claim, firstLook bool) {
	running, err := t.running()
	t.mu.Lock()
	left := slices.DeleteFunc(slices.Clone(running), func(info target) bool {
		// A service worker starts again on demand. A shared one does not, so it is left to an open tab that binds it.
		ends := info.Type == "service_worker" || info.Type == "shared_worker" && firstLook && !t.staysBound(info)
		return !ends || !c.binds() || !c.reaches(info)
	})
	t.mu.Unlock()
	for _, worker := range left {
		t.end(worker.ID)
	}
	unknown := err != nil && !errors.Is(err, chromium.ErrGone)
	t.mu.Lock()
	t.cedeOpenSites(c, running)
	again := unknown || slices.ContainsFunc(left, func(worker target) bool { return c.reaches(worker) && !t.staysBound(worker) })
	c.retired = !again
	t.mu.Unlock()
	if again {
		time.AfterFunc(linger, func() { t.retire(c, firstLook && unknown) })
	} else {
		t.review()
	}
}

// cedeOpenSites leaves a site's workers to a tab that is not gated, which keeps starting them and needs their
// requests to pass. It goes by site, because a frame of its page's own site is not a target.
func (s *sources) cedeOpenSites(c *claim, running []target) {
	for _, info := range running {
		open, err := info.origin()
		if err != nil || info.Type != "page" && info.Type != "iframe" {
			continue
		}
		if from, _ := s.find(info.ID); from.claim == nil || !from.claim.binds() {
			maps.DeleteFunc(c.origins, func(o origin.Origin, _ bool) bool { return o.Site() == open.Site() })
		}
	}
}

func (s *sources) staysBound(worker target) bool {
	for _, c := range s.claims {
		if c.closed.IsZero() && c.binds() && c.reaches(worker) {
			return true
		}
	}
	return false
}

// endEarlier ends the chosen workers among those that began before the tap, and so escape it.
// ServiceWorker.stopAllWorkers would end Alcove's companion extension too.
func (t *tap) endEarlier(chosen func(worker target, home origin.Origin) bool) {
	var ending []string
	t.mu.Lock()
	for id, worker := range t.earlier {
		if home, err := worker.origin(); err == nil && chosen(worker, home) {
			ending = append(ending, id)
			delete(t.earlier, id)
		}
	}
	t.mu.Unlock()
	t.end(ending...)
}
