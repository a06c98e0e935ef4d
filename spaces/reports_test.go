package spaces

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"alcove/tests/rig"
)

// openBrowsing opens a throw-away home whose Spaces run the real Chromium.
func openBrowsing(t *testing.T, config Config) *Manager {
	t.Setenv("ALCOVE_CHROMIUM", rig.Chromium(t))
	t.Setenv("HOME", rig.Folder(t))
	config.Dir, config.MemoryDir = rig.Folder(t), rig.Folder(t)
	config.Changed, config.Report = func() {}, func(err error) { t.Error(err) }
	m, err := Open(t.Context(), config)
	rig.Check(t, err)
	return m
}

func TestAWakingTabKeepsItsTitleUntilThePageHasItsOwn(t *testing.T) {
	var loads atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		switch {
		case r.URL.Path == "/never":
			<-r.Context().Done()
		case r.URL.Path == "/" && loads.Add(1) == 1:
			fmt.Fprint(w, "<!doctype html><title>Tea</title>")
		default:
			fmt.Fprint(w, "<!doctype html><img src=/never>")
		}
	}))
	defer site.Close()
	m := openBrowsing(t, Config{})
	defer m.Close()
	s := m.List()[0]
	title := func() string { return s.Tabs()[0].Title }
	tab, err := s.Open(t.Context(), Opening{URL: site.URL + "/"})
	rig.Check(t, err)
	rig.Becomes(t, "the title", "Tea", title)

	rig.Check(t, s.HibernateAll(t.Context()))
	_, err = s.Wake(t.Context(), tab.ID)
	rig.Check(t, err)
	session, err := s.Session(t.Context(), tab.ID)
	rig.Check(t, err)
	rig.Until(t, "the untitled page is there", func() (there bool) {
		return session.Evaluate(t.Context(), 0, "document.images.length > 0", &there) == nil && there
	})
	_, err = s.Open(t.Context(), Opening{URL: site.URL + "/later"}) // whose report follows the first tab's
	rig.Check(t, err)
	if title() != "Tea" {
		t.Errorf("as it loads, the title is %q", title())
	}
	rig.Check(t, session.Evaluate(t.Context(), 0, "(stop(), true)", new(bool)))
	rig.Becomes(t, "the title of a page that has none", site.Listener.Addr().String(), title)
}
