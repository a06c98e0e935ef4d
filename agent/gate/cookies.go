package gate

import (
	"context"
	"fmt"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"alcove/origin"
)

// signedIn looks at the cookies once a turn, before the task has loaded anything, so that those
// which its own visits collect do not count.
func (r *turn) signedIn(ctx context.Context, g *Gate, o origin.Origin) (bool, error) {
	r.loading.Lock()
	defer r.loading.Unlock()
	if !r.stale {
		return r.cookies[o.Site()], nil
	}
	browser, err := g.browser(ctx)
	if err != nil {
		return false, err
	}
	var jar struct{ Cookies []struct{ Domain string } }
	request := proto.StorageGetCookies{BrowserContextID: browser.Context}
	if err := browser.Conn.Root().Call(ctx, request.ProtoReq(), request, &jar); err != nil {
		return false, fmt.Errorf("cannot tell which sites are signed in: %w", err)
	}
	for _, cookie := range jar.Cookies {
		if site := (origin.Origin{Host: strings.Trim(cookie.Domain, ".[]")}).Site(); !r.visited[site] {
			r.cookies[site] = true
		}
	}
	r.stale = false
	return r.cookies[o.Site()], nil
}

// Recheck has the cookies looked at again, because the person may have signed in somewhere. The
// sites of lent, which they were using in the task's tabs, count although the task has been there.
func (t *Task) Recheck(lent ...string) {
	running := t.running()
	if running == nil || !t.holdsEffects() {
		return
	}
	running.loading.Lock()
	defer running.loading.Unlock()
	running.stale = true
	for _, url := range lent {
		if o, err := origin.Parse(url); err == nil {
			delete(running.visited, o.Site())
		}
	}
}

func (r *turn) visit(url string) {
	if o, err := origin.Parse(url); err == nil {
		r.loading.Lock()
		defer r.loading.Unlock()
		r.visited[o.Site()] = true
	}
}
