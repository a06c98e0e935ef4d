package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

const leastSide, mostSide = 200, 4000

func (c *call) resize(ctx context.Context, a tabsArguments) (string, error) {
	for _, side := range []int{a.Width, a.Height} {
		if side != 0 && (side < leastSide || side > mostSide) {
			return "", fmt.Errorf("width and height must be from %d to %d", leastSide, mostSide)
		}
	}
	if a.Width == 0 && a.Height == 0 && a.Touch == nil && a.Dark == nil {
		return "", errors.New("resize takes width, height, touch or dark")
	}
	t, err := c.readable(ctx, a.Tab)
	if err != nil {
		return "", err
	}
	if !t.own {
		return "", errPersonsTab
	}
	if err := c.watch(ctx, t, nil); err != nil {
		return "", err
	}
	return c.observe(ctx, t, func() error {
		c.pages.change(func(set *pageSet) {
			screen := set.screens[t.id]
			screen.Width, screen.Height = cmp.Or(a.Width, screen.Width, desktopWidth), cmp.Or(a.Height, screen.Height, desktopHeight)
			screen.Touch, screen.Dark = *cmp.Or(a.Touch, &screen.Touch), cmp.Or(a.Dark, screen.Dark)
			set.screens[t.id] = screen
			c.doing("Resize the page to %d×%d", screen.Width, screen.Height)
			c.note("The viewport is %d×%d, touch is %t and dark is %t.", screen.Width, screen.Height, screen.Touch, screen.Dark != nil && *screen.Dark)
		})
		return t.page.AwaitScreen(ctx)
	})
}
