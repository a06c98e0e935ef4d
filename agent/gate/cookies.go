package gate

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/proto"

	"alcove/agent/policy"
	"alcove/origin"
)

// cookies is what a turn knows of the sign-ins in each Space.
type cookies struct {
	loading sync.Mutex
	jars    map[*Gate]*jar
}

type jar struct {
	sites   map[string]bool // that had any when the turn first asked, and those of Recheck
	visited map[string]bool // whose cookies may be the task's own doing
	fresh   bool
}

func (c *cookies) with(g *Gate, use func(*jar)) {
	c.loading.Lock()
	defer c.loading.Unlock()
	if c.jars == nil {
		c.jars = map[*Gate]*jar{}
	}
	if c.jars[g] == nil {
		c.jars[g] = &jar{sites: map[string]bool{}, visited: map[string]bool{}}
	}
	use(c.jars[g])
}

// signedIn looks at the cookies once a turn, before the task has loaded anything, so that those
// which its own visits collect do not count.
func (c *cookies) signedIn(ctx context.Context, g *Gate, o origin.Origin) (signedIn bool, err error) {
	c.with(g, func(j *jar) {
		if !j.fresh {
			err = j.load(ctx, g)
		}
		signedIn = j.sites[o.Site()]
	})
	return signedIn, err
}

func (j *jar) load(ctx context.Context, g *Gate) error {
	browser, err := g.browser(ctx)
	if err != nil {
		return err
	}
	var stored struct{ Cookies []struct{ Domain string } }
	request := proto.StorageGetCookies{BrowserContextID: browser.Context}
	if err := browser.Conn.Root().Call(ctx, request.ProtoReq(), request, &stored); err != nil {
		return fmt.Errorf("cannot tell which sites are signed in: %w", err)
	}
	for _, cookie := range stored.Cookies {
		if site := (origin.Origin{Host: strings.Trim(cookie.Domain, ".[]")}).Site(); !j.visited[site] {
			j.sites[site] = true
		}
	}
	j.fresh = true
	return nil
}

func (c *cookies) sitesWithCookies(g *Gate) (sites policy.Sites) {
	c.with(g, func(j *jar) {
		for site := range j.sites {
			sites = append(sites, policy.Site(site))
		}
	})
	return sites
}

func (c *cookies) visit(g *Gate, o origin.Origin) {
	c.with(g, func(j *jar) { j.visited[o.Site()] = true })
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
	for _, j := range running.jars {
		j.fresh = false
		for _, url := range lent {
			if o, err := origin.Parse(url); err == nil {
				delete(j.visited, o.Site())
			}
		}
	}
}
