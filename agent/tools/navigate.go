package tools

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"

	"alcove/agent/page"
	"alcove/agent/policy"
	"alcove/origin"
)

type navigateArguments struct {
	URL string `json:"url,omitempty" jsonschema:"an http or https address"`
	Go  string `json:"go,omitempty" jsonschema:"instead of url"`
	Tab string `json:"tab,omitempty"`
}

func (c *call) navigate(ctx context.Context, a navigateArguments) (string, error) {
	if (a.URL == "") == (a.Go == "") {
		return "", errors.New("navigate takes either url or go")
	}
	if a.Go != "" {
		return c.travel(ctx, a)
	}
	c.enterWith(a.Tab)
	url, err := c.destination(ctx, a.URL)
	if err != nil {
		return "", err
	}
	t, err := c.tabToNavigate(ctx, a.Tab)
	if err != nil {
		return "", err
	}
	return c.load(ctx, t, url)
}

// hasScheme allows no dot, so that it does not take the start of example.com:8080 for one.
var hasScheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+-]*:`)

// destination completes an address that has no scheme, and passes it through the gate.
func (c *call) destination(ctx context.Context, url string) (string, error) {
	if url = strings.TrimSpace(url); !hasScheme.MatchString(url) || strings.HasPrefix(url, "localhost:") {
		o, err := origin.Parse("http://" + url)
		switch {
		case err != nil || strings.HasPrefix(url, "/"):
			return "", errors.New("that is not an address; give a whole one, such as https://example.com/page")
		case o.Local():
			url = "http://" + url
		default:
			url = "https://" + url
		}
	}
	c.where = url
	c.doing("Open %s", c.gate.Secrets.Address(url))
	return url, c.gate.Permit(ctx, policy.Visit, url)
}

// tabToNavigate never gives the person's tab: the task's own is used, or opened.
func (c *call) tabToNavigate(ctx context.Context, id string) (*tab, error) {
	found, err := c.lookup(id)
	if err != nil && id != "" {
		return nil, err
	}
	if found.Owner != c.owner {
		own := c.ownTabs()
		if len(own) == 0 {
			return c.newTab(ctx)
		}
		found = own[len(own)-1]
	}
	c.current = found.ID
	return c.attach(ctx, found, false)
}

func (c *call) load(ctx context.Context, t *tab, url string) (string, error) {
	c.leave(ctx, t)
	c.gate.Because(c.summary.Text)
	body, err := c.observe(ctx, t, func() error {
		anew, err := t.page.Navigate(ctx, url)
		if ctx.Err() != nil && t.page.Dialog() == nil {
			t.page.StopLoading()
		} else if anew {
			_, err = c.gate.Guard(ctx, t.page.Target(), true)
		}
		return err
	})
	if errors.Is(err, page.ErrDownload) {
		c.awaitDownloads(ctx, true)
		return "That address is a download, so the tab stays as it was.", nil
	}
	return body, err
}

// leave comes before a tab goes elsewhere, which a dialog or an endless script would keep it from.
func (c *call) leave(ctx context.Context, t *tab) {
	blocked := t.page.Dialog() != nil
	if blocked {
		_ = t.page.Answer(ctx, false, "") // it may have closed by itself
	}
	if t.page.Interrupt(ctx); blocked && t.page.Dialog() != nil {
		c.note("The page shows one dialog after another. Closing its tab ends that.")
	}
	t.page.Unwatch()
	t.seen, c.acted = page.View{}, true
}

func (c *call) travel(ctx context.Context, a navigateArguments) (string, error) {
	c.doing("%s", cmp.Or(map[string]string{"back": "Go back", "forward": "Go forward"}[a.Go], "Reload"))
	found, err := c.lookup(a.Tab)
	if err != nil {
		return "", err
	}
	if found.Owner != c.owner {
		return "", errPersonsTab
	}
	t, err := c.attach(ctx, found, false)
	if err != nil {
		return "", err
	}
	c.leave(ctx, t)
	c.gate.Because(c.summary.Text)
	permit := func(url string) error { return c.gate.Permit(ctx, policy.Visit, url) }
	return c.observe(ctx, t, func() error {
		switch a.Go {
		case "back":
			return t.page.Travel(ctx, -1, permit)
		case "forward":
			return t.page.Travel(ctx, 1, permit)
		}
		if err := permit(found.URL); err != nil {
			return err
		}
		return t.page.Reload(ctx)
	})
}
