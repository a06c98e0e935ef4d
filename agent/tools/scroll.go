package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"alcove/agent/page"
)

const mostViews = 1000

type scrollArguments struct {
	Direction string  `json:"direction"`
	Ref       string  `json:"ref,omitempty"`
	Pages     float64 `json:"pages,omitempty" jsonschema:"views; default 1"`
	Tab       string  `json:"tab,omitempty"`
}

// scroll counts as reading, so it is done in the person's tab itself.
func (c *call) scroll(ctx context.Context, a scrollArguments) (string, error) {
	views := cmp.Or(a.Pages, 1)
	if views < 0 || views > mostViews {
		return "", fmt.Errorf("pages must be above 0, and at most %d", mostViews)
	}
	if a.Direction == "up" || a.Direction == "left" {
		views = -views
	}
	t, element, err := c.subject(ctx, a.Tab, a.Ref)
	if err != nil {
		return "", err
	}
	c.doing("Scroll %s", a.Direction)
	if err := c.watch(ctx, t, nil); err != nil {
		return "", err
	}
	var scrolled page.Scrolled
	body, err := c.observe(ctx, t, func() (err error) {
		scrolled, err = t.page.Scroll(ctx, element, a.Direction == "left" || a.Direction == "right", views)
		return explain(element, err)
	})
	switch {
	case err != nil:
		return body, err
	case scrolled.Moved:
		c.note("Scrolled to %d of %d px.", scrolled.Position, scrolled.End)
	case c.unchanged && scrolled.Found:
		return "", fmt.Errorf("it is already as far %s as it goes", a.Direction)
	case c.unchanged && !c.stirred:
		return "", errors.New("nothing there scrolls that way")
	}
	return body, nil
}
