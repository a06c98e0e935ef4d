package spaces

import (
	"context"
	"slices"
	"sync"
	"time"

	"alcove/spaces/resting"
)

// unsavedWait is how long pages have to say whether they have unsaved work.
const unsavedWait = 2 * time.Second

// Unsaved gives those of the tabs whose pages object to being left, or are too busy to say. A
// task's tabs are not asked, as their pages could answer with a request.
func (s *Space) Unsaved(ctx context.Context, tabs []Tab) []Tab {
	b := s.running()
	if b == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, unsavedWait)
	defer cancel()
	found := make([]Tab, len(tabs))
	var asking sync.WaitGroup
	for i, tab := range tabs {
		if tab.Target == "" || tab.Owner != "" {
			continue
		}
		asking.Go(func() {
			unsaved, err := resting.Unsaved(ctx, b.Conn, tab.Target)
			// A page that waits for its server is silent too, but is on its way already.
			if silent := err != nil && ctx.Err() != nil; unsaved || silent && !tab.Loading {
				found[i] = tab
			}
		})
	}
	asking.Wait()
	return slices.DeleteFunc(found, func(t Tab) bool { return t.ID == "" })
}
