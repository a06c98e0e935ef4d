package tools

import (
	"context"
	"errors"

	"alcove/agent/page"
	"alcove/agent/policy"
)

var errNotReloaded = errors.New("the page would not reload")

// workplace gives the tab in which to act on t's page. That is a copy if t is the person's, and
// t after a reload if the gate would miss its requests; either way the page is a renewed one.
func (c *call) workplace(ctx context.Context, t *tab, url string) (work *tab, renewed bool, err error) {
	before := t.seen.Nodes
	if t.own {
		covered, err := c.gate.Guard(ctx, t.page.Target(), false)
		if err != nil {
			return nil, false, err
		}
		if covered {
			return t, false, c.permitUnheld(ctx, url, true)
		}
		if work, err = t, c.reloadUnderGate(ctx, t); errors.Is(err, errNotReloaded) {
			c.gate.Rulings() // a reload that would have sent a form again is not this call's failure
			return t, false, c.permitUnheld(ctx, url, false)
		} else if err != nil {
			return nil, false, err
		}
	} else if work, err = c.copyOf(ctx, t, url); err != nil {
		return nil, false, err
	}
	if err := c.permitUnheld(ctx, url, true); err != nil {
		return nil, false, err
	}
	if err := c.permitReading(ctx, work); err != nil {
		return nil, false, err
	}
	if work.seen, err = work.page.Outline(ctx, nil); err != nil {
		return nil, false, err
	}
	work.twins = match(before, work.seen.Nodes)
	return work, true, nil
}

// permitUnheld asks before an action whose effects the gate might miss.
func (c *call) permitUnheld(ctx context.Context, url string, covered bool) error {
	switch {
	case !covered:
		return c.gate.PermitUnheld(ctx, url, c.summary.Text, "The page was loaded before Alcove watched it.")
	case c.gate.Leaks():
		return c.gate.PermitUnheld(ctx, url, c.summary.Text, "The page has a direct connection to another computer (WebRTC).")
	}
	return nil
}

func (c *call) reloadUnderGate(ctx context.Context, t *tab) error {
	old, err := t.page.OutlineStart(ctx, nil, 0)
	if err == nil {
		err = t.page.Reload(ctx)
	}
	if err != nil {
		return err
	}
	c.settle(ctx, t)
	if now, err := t.page.OutlineStart(ctx, nil, 0); err != nil || now.Document == old.Document {
		return errNotReloaded
	}
	c.note("Alcove reloaded the page first, so that it can hold its requests for the person's approval.")
	_, err = c.gate.Guard(ctx, t.page.Target(), true)
	return err
}

func (c *call) copyOf(ctx context.Context, t *tab, url string) (*tab, error) {
	if found, err := c.space.Tab(t.copy); err == nil && found.Owner == c.owner && found.URL == url {
		c.current = found.ID
		c.note("Tab %s is the person's, so this was done in your copy of it, tab %s.", t.id, found.ID)
		return c.attach(ctx, found, false)
	}
	if err := c.gate.Permit(ctx, policy.Visit, url); err != nil {
		return nil, err
	}
	work, err := c.newTab(ctx)
	if err != nil {
		return nil, err
	}
	t.copy = work.id
	c.note("Tab %s is the person's, so you now work in a copy of it, tab %s. What they typed there is not in the copy.", t.id, work.id)
	if _, err := work.page.Navigate(ctx, url); err != nil {
		return nil, err
	}
	c.settle(ctx, work)
	return work, nil
}

func (t *tab) element(ref string) *page.Element {
	if twin, ok := t.twins[ref]; ok {
		ref = twin
	}
	return t.page.Element(ref)
}

// match pairs the refs of two outlines, where a role and name occur once in each. Any other
// pair could be a look-alike, such as another row's Delete.
func match(before, after []page.Node) map[string]string {
	twins, candidates := map[string]string{}, uniqueRefs(after)
	for label, ref := range uniqueRefs(before) {
		if twin := candidates[label]; ref != "" && twin != "" {
			twins[ref] = twin
		}
	}
	return twins
}

// uniqueRefs has "" for a label that is repeated.
func uniqueRefs(nodes []page.Node) map[string]string {
	refs := map[string]string{}
	for _, node := range nodes {
		if _, repeated := refs[node.Label()]; repeated {
			refs[node.Label()] = ""
		} else if node.Ref != "" {
			refs[node.Label()] = node.Ref
		}
	}
	return refs
}
