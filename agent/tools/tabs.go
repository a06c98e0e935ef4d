package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"alcove/agent/gate"
	"alcove/agent/policy"
	"alcove/origin"
	"alcove/spaces"
)

type tabsArguments struct {
	Action string `json:"action"`
	Tab    string `json:"tab,omitempty"`
	URL    string `json:"url,omitempty" jsonschema:"for new"`
	Space  string `json:"space,omitempty" jsonschema:"for move"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
	Touch  *bool  `json:"touch,omitempty"`
	Dark   *bool  `json:"dark,omitempty"`
}

func (c *call) tabs(ctx context.Context, a tabsArguments) (string, error) {
	if info := c.space.Info(); a.Space != "" && a.Space != info.ID && !strings.EqualFold(a.Space, info.Name) {
		return "", &gate.Refusal{Reason: fmt.Sprintf("the Space %.40q is outside this task's scope, which is %q", a.Space, info.Name)}
	}
	switch a.Action {
	case "move":
		return "", errors.New("move takes space, which must be another of those that spaces lists")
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
		if err != nil {
			return "", err
		}
		return c.openTab(ctx, found.URL)
	default:
		return c.listTabs(ctx), nil
	}
}

func (c *call) spaces(context.Context, struct{}) (string, error) {
	info, private := c.space.Info(), ""
	if info.Private {
		private = " [private]"
	}
	return fmt.Sprintf("space %q [space=%s] [current]%s", info.Name, info.ID, private), nil
}

func (c *call) listTabs(ctx context.Context) string {
	c.doing("List the tabs")
	current, _ := c.lookup("")
	var lines []string
	for _, t := range c.space.Tabs() {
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
	if err := c.gate.Permit(ctx, class, found.URL); err != nil {
		return err
	}
	c.drop(found.ID)
	return nil
}
