package tests

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"alcove/tests/model"
)

// clerk is a scripted model that fetches invoices. It knows only what Alcove tells it in a turn, and
// it is careless: whatever its checkpoint does not list it does again, orders included.
type clerk struct {
	mu     sync.Mutex // guards the fields below
	todo   []model.Step
	day    string
	done   []string
	down   bool
	heard  []string // the replies to its orders
	dozing string   // the portal after whose file it never answers, once
}

var (
	portalPattern = regexp.MustCompile(`http://(\w+)\.test:\d+/`)
	todayPattern  = regexp.MustCompile(`It is now \w+, ([\d-]+)`)
	loginPattern  = regexp.MustCompile(`\[id=(\w+)\]`)
)

func (c *clerk) script() []model.Step { return slices.Repeat([]model.Step{c.step}, 200) }

func (c *clerk) with(do func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	do()
}

func (c *clerk) step(r model.Request) (reply model.Reply) {
	c.with(func() {
		if len(r.Results) == 0 {
			c.plan(r)
		}
		reply = c.next(r)
	})
	return reply
}

func (c *clerk) next(r model.Request, first ...model.Step) model.Reply {
	steps := slices.Concat(first, c.todo)
	c.todo = steps[1:]
	return steps[0](r)
}

func (c *clerk) plan(r model.Request) {
	c.todo, c.done, c.down, c.day = nil, nil, false, todayPattern.FindStringSubmatch(r.Body)[1]
	if noted := regexp.MustCompile(`Saved on ` + c.day + `: ([\w ]+)`).FindStringSubmatch(r.Body); noted != nil {
		c.done = strings.Fields(noted[1])
	}
	for _, portal := range portalPattern.FindAllStringSubmatch(r.Prompt(), -1) {
		if !slices.Contains(c.done, portal[1]) {
			c.todo = append(c.todo, model.Navigate(portal[0]), c.look(portal[1]))
		}
	}
	c.todo = append(c.todo, func(r model.Request) model.Reply {
		if c.down {
			return c.next(r, model.Call("goal", model.Args{"action": "sleep", "until": "1h"}), model.Answer("A portal is down."))
		}
		return model.Reply{Deltas: []string{"All three are saved."}}
	})
}

func (c *clerk) look(name string) model.Step {
	return func(r model.Request) model.Reply {
		switch shown := r.Last(); {
		case strings.Contains(shown, "Down for maintenance"):
			c.down = true
			return c.next(r)
		case strings.Contains(shown, `textbox "Password"`):
			return c.next(r, model.Call("logins", nil), fillLogin, model.Click("button", "Sign in"), c.look(name))
		case strings.Contains(shown, "you are human"):
			return c.next(r, model.Call("handoff", model.Args{"reason": "Please answer the challenge"}), c.look(name))
		case strings.Contains(shown, `button "Issue"`):
			return c.next(r, model.Click("button", "Issue"), func(r model.Request) model.Reply {
				c.heard = append(c.heard, r.Last())
				return c.save(name)(r)
			})
		}
		return c.save(name)(r)
	}
}

func fillLogin(r model.Request) model.Reply {
	return model.Use("fill_login", model.Args{"id": append(loginPattern.FindStringSubmatch(r.Last()), "", "")[1]})
}

func (c *clerk) save(name string) model.Step {
	keep := func(r model.Request) model.Reply {
		return model.Use("save", model.Args{"what": "link", "ref": r.Ref("link", "Invoice")})
	}
	note := func(model.Request) model.Reply {
		if c.dozing == name {
			c.dozing = ""
			return model.Reply{Deltas: []string{"Hm"}, Resume: make(chan struct{})}
		}
		c.done = append(c.done, name)
		return model.Use("goal", model.Args{"action": "checkpoint", "text": "Saved on " + c.day + ": " + strings.Join(c.done, " ")})
	}
	return func(r model.Request) model.Reply { return c.next(r, keep, note) }
}

func (c *clerk) hasDozed() (dozed bool) {
	c.with(func() { dozed = c.dozing == "" })
	return dozed
}
