package tools

import (
	"context"
	"errors"
	"fmt"

	"alcove/agent/page"
	"alcove/agent/policy"
)

// target is subject for a tool that needs an element.
func (c *call) target(ctx context.Context, id, ref string) (*tab, *page.Element, error) {
	if ref == "" {
		return nil, nil, errors.New("the ref is empty; take one from the outline, such as e12")
	}
	return c.subject(ctx, id, ref)
}

// act passes the gate, gives input where the gate can hold its effects, and reports what changed.
func (c *call) act(ctx context.Context, class policy.Class, t *tab, element *page.Element, input func(*page.Page, *page.Element) error) (string, error) {
	url, err := t.page.URL(ctx)
	if err != nil {
		return "", err
	}
	c.where = url
	where := url
	if element != nil {
		where = element.URL()
	}
	if err := c.gate.Permit(ctx, class, where); err != nil {
		return "", err
	}
	work, renewed, err := c.workplace(ctx, t, url)
	if err != nil {
		return "", err
	}
	if renewed {
		if element != nil {
			element = work.element(element.Ref)
		}
		if element == nil {
			body, _ := c.presentOutline(work, work.seen, 1)
			return body, errors.New("nothing was done, because the new page differs; choose again from its outline")
		}
		work.seen = page.View{} // so that the reply has all of the new refs
	}
	if err := c.watch(ctx, work, element); err != nil {
		return "", err
	}
	c.acting(work)
	body, err := c.observe(ctx, work, func() error {
		inputs := work.page.Inputs()
		err := input(work.page, element)
		c.acted = work.page.Inputs() > inputs // which tells a dialog that it opened from one that got in its way
		return explain(element, err)
	})
	if work.page.Gone() {
		c.awaitClosing(ctx, work.id)
	}
	if err != nil && c.acted && ctx.Err() == nil {
		return c.leftovers(ctx, work), err
	}
	return body, err
}

// acting comes just before any input.
func (c *call) acting(t *tab) {
	c.gate.Because(c.summary.Text)
	c.gate.Acting(t.page.Target())
}

// awaitClosing keeps the next call from choosing a pop-up that has closed itself, which the Space hears of late.
func (c *call) awaitClosing(ctx context.Context, id string) {
	c.await(ctx, popupLimit, func() bool {
		_, err := c.space.Tab(id)
		return err != nil
	})
}

// leftovers says what an action changed before it failed: a list that it opened, a field half filled.
func (c *call) leftovers(ctx context.Context, t *tab) string {
	if t.page.Gone() || c.permitReading(ctx, t) != nil {
		return ""
	}
	if body, err := c.effect(ctx, t); err == nil && !c.unchanged {
		return body
	}
	return ""
}

// explain names the element that an obstacle is about.
func explain(element *page.Element, err error) error {
	if obstacle, ok := errors.AsType[*page.Obstacle](err); ok && element != nil {
		return fmt.Errorf("cannot use %s: %s. A snapshot shows the page as it is now", element.Label(), page.Defuse(obstacle.Reason))
	}
	return err
}
