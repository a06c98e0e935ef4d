package gate

import (
	"errors"
	"slices"
	"time"

	"alcove/origin"
	"alcove/spaces/chromium"
)

// retire lets go of a closed tab once none of its workers runs, since they would send what it left them.
// It ends them and looks again later: a busy one runs on for two seconds, and a service worker can restart.
func (t *tap) retire(c *claim) {
	running, err := t.running()
	t.mu.Lock()
	left := slices.DeleteFunc(slices.Clone(running), func(info target) bool {
		// A service worker starts again on demand. A shared one does not, so it is left to an open tab that binds it.
		return !info.isWorker() || !c.binds() || !c.reaches(info) || info.Type == "shared_worker" && t.staysBound(info)
	})
	t.mu.Unlock()
	again := err != nil && !errors.Is(err, chromium.ErrGone)
	for _, worker := range left {
		t.end(worker.ID)
		again = again || !servesOpenPage(worker, running)
	}
	if again {
		time.AfterFunc(linger, func() { t.retire(c) })
		return
	}
	t.mu.Lock()
	c.retired = true
	t.mu.Unlock()
	t.review()
}

// servesOpenPage says whether another tab may keep starting the worker, and so needs its requests to pass.
// It goes by site, because a frame of its page's own site is not a target.
func servesOpenPage(worker target, running []target) bool {
	home, err := worker.origin()
	return err == nil && slices.ContainsFunc(running, func(info target) bool {
		o, err := info.origin()
		return err == nil && (info.Type == "page" || info.Type == "iframe") && o.Site() == home.Site()
	})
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
