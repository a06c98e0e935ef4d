package tools

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"alcove/agent/page"
)

// The size at which sites show their desktop form.
const desktopWidth, desktopHeight = 1280, 800

// pageSet is the task's own attached pages, for what happens outside a call.
type pageSet struct {
	mu            sync.Mutex
	pages         map[string]*page.Page  // by tab
	screens       map[string]page.Screen // that resize has set
	width, height int                    // of the window, if pages are fitted to one
}

// Fit scales the task's pages down to a window whose page area has this size, in
// device-independent pixels. Their layout stays as it is. It does not wait for a running call.
func (s *Session) Fit(width, height int) {
	s.pages.change(func(set *pageSet) { set.width, set.height = width, height })
}

func (set *pageSet) add(id string, p *page.Page) {
	set.change(func(set *pageSet) { set.pages[id] = p })
}

func (set *pageSet) remove(id string) { set.change(func(set *pageSet) { delete(set.pages, id) }) }

func (set *pageSet) all() []*page.Page {
	set.mu.Lock()
	defer set.mu.Unlock()
	return slices.Collect(maps.Values(set.pages))
}

// change brings every page's screen up to date afterwards.
func (set *pageSet) change(edit func(*pageSet)) {
	set.mu.Lock()
	defer set.mu.Unlock()
	if set.pages == nil {
		set.pages, set.screens = map[string]*page.Page{}, map[string]page.Screen{}
	}
	edit(set)
	for id, p := range set.pages {
		screen := set.screens[id]
		if set.width > 0 && set.height > 0 {
			screen.Width, screen.Height = cmp.Or(screen.Width, desktopWidth), cmp.Or(screen.Height, desktopHeight)
			screen.Scale = min(1, float64(set.width)/float64(screen.Width), float64(set.height)/float64(screen.Height))
		}
		_ = p.Emulate(screen) // the page's next call fails too
	}
}
