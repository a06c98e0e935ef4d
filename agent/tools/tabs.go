package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"alcove/agent/policy"
	"alcove/origin"
	"alcove/spaces"
)

type tabsArguments struct {
	Action string `json:"action"`
	Tab    string `json:"tab,omitempty"`
	URL    string `json:"url,omitempty" jsonschema:"for new"`
	Space  string `json:"space,omitempty" jsonschema:"for list, new and move"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
	Touch  *bool  `json:"touch,omitempty"`
	Dark   *bool  `json:"dark,omitempty"`
}

func (c *call) tabs(ctx context.Context, a tabsArguments) (string, error) {
	if a.Action == "move" {
		return c.moveTab(ctx, a.Tab, a.Space)
	}
	if err := c.enterNamed(ctx, a.Space); err != nil {
		return "", err
	}
	switch a.Action {
	case "hibernate":
		return c.hibernateTab(ctx, a.Tab)
	case "resize":
		return c.resize(ctx, a)
	case "new":
		return c.openTab(ctx, a.URL)
	case "select":
		return c.selectTab(ctx, a.Tab)
	case "close":
		return c.closeTab(ctx, a.Tab)
	case "clone":
		found, err := c.lookup(a.Tab)
		if err == nil {
			err = c.gate.PermitIn(ctx, c.placeOf(found), policy.Read, found.URL)
		}
		if err != nil {
			return "", err
		}
		return c.openTab(ctx, found.URL)
	default:
		return c.listTabs(ctx), nil
	}
}

// moveTab takes only the address along, as the person's own move does.
func (c *call) moveTab(ctx context.Context, id, to string) (string, error) {
	found, err := c.lookup(id)
	from := c.space
	if err == nil {
		err = c.enterNamed(ctx, to)
	}
	if err == nil && c.space == from {
		err = errors.New("move takes space, which must be another of those that spaces lists")
	}
	if err != nil {
		return "", err
	}
	c.enterWith(found.ID)
	if err := c.unload(ctx, found); err != nil {
		return "", err
	}
	if err := c.enterNamed(ctx, to); err != nil {
		return "", err
	}
	body, err := c.openTab(ctx, found.URL)
	if err != nil {
		return body, err
	}
	return body, from.Close(ctx, found.ID)
}

func (c *call) listTabs(ctx context.Context) string {
	c.doing("List the tabs")
	var current spaces.Tab
	if t := c.open[c.current]; t == nil && c.space == c.home || t != nil && t.space == c.space { // a look at another Space's tabs selects none
		current, _ = c.lookup("")
	}
	var lines []string
	for _, t := range c.space.Tabs() {
		if t.Owner != c.owner && !c.gate.Sees(t.ID) {
			continue
		}
		var states []string
		if t.ID == current.ID {
			states = append(states, "[current]")
		}
		if t.Owner != c.owner {
			states = append(states, "[the person's]")
		}
		if t.State == spaces.Hibernated || t.State == spaces.Crashed {
			states = append(states, "["+string(t.State)+"]")
		}
		lines = append(lines, c.tabLine(ctx, t, states...))
	}
	if len(lines) == 0 {
		return "There are no tabs."
	}
	return c.abridge(lines, pageSize, "There are more tabs")
}

// tabLine gives only the origin of a tab that the task may not read: a title can be a mail's subject.
func (c *call) tabLine(ctx context.Context, t spaces.Tab, states ...string) string {
	title, address := c.shield(t.Title, 100), c.address(t.URL)
	if !c.gate.Readable(ctx, t.URL) {
		title, address = "", "not a web page"
		if o, err := origin.Parse(t.URL); err == nil {
			address = o.String()
		}
	}
	marks := strings.Join(append([]string{"[tab=" + t.ID + "]"}, states...), " ")
	return fmt.Sprintf("tab %.100q %s: %s", title, marks, shorten(address, 250))
}

func (c *call) openTab(ctx context.Context, url string) (string, error) {
	c.doing("Open a tab")
	err := c.gate.Permit(ctx, policy.ManageTabs, "")
	if err == nil && url != "" {
		url, err = c.destination(ctx, url)
	}
	if err != nil {
		return "", err
	}
	t, err := c.newTab(ctx)
	if err != nil {
		return "", err
	}
	if url == "" {
		return fmt.Sprintf("Tab %s is open and empty.", t.id), nil
	}
	return c.load(ctx, t, url)
}

func (c *call) selectTab(ctx context.Context, id string) (string, error) {
	if id == "" {
		return "", errors.New("select takes tab")
	}
	t, err := c.readable(ctx, id)
	if err != nil {
		return "", err
	}
	c.current = t.id
	if t.own {
		c.settle(ctx, t)
	}
	return c.snapshot(ctx, snapshotArguments{})
}

func (c *call) closeTab(ctx context.Context, id string) (string, error) {
	found, err := c.lookup(id)
	if err != nil {
		return "", err
	}
	c.doing("Close the tab %q", c.gate.Secrets.Text(found.Title))
	if err := c.unload(ctx, found); err != nil {
		return "", err
	}
	if err := c.space.Close(ctx, found.ID); err != nil {
		return "", err
	}
	return fmt.Sprintf("Tab %s is closed.", found.ID), nil
}

func (c *call) hibernateTab(ctx context.Context, id string) (string, error) {
	found, err := c.lookup(id)
	if err != nil {
		return "", err
	}
	c.doing("Hibernate the tab %q", c.gate.Secrets.Text(found.Title))
	if err := c.unload(ctx, found); err != nil {
		return "", err
	}
	if _, err := c.space.Hibernate(ctx, found.ID); err != nil {
		return "", err
	}
	return fmt.Sprintf("Tab %s is hibernated. It loads again when you use it.", found.ID), nil
}

// unload comes before a tab loses its page, and with that whatever was typed in it.
func (c *call) unload(ctx context.Context, found spaces.Tab) error {
	class := policy.CloseUserTab
	if found.Owner == c.owner {
		class = policy.ManageTabs
	}
	if err := c.gate.PermitIn(ctx, c.placeOf(found), class, found.URL); err != nil {
		return err
	}
	c.where = found.URL
	c.gate.Because(c.summary.Text)
	c.drop(found.ID)
	return nil
}
