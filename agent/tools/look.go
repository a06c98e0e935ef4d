package tools

import (
	"context"
	"fmt"
	"strings"

	"alcove/agent/page"
)

type snapshotArguments struct {
	Ref  string `json:"ref,omitempty" jsonschema:"only the part under this element"`
	Page int    `json:"page,omitempty" jsonschema:"of a long reply, from 1"`
	Tab  string `json:"tab,omitempty"`
}

func (c *call) snapshot(ctx context.Context, a snapshotArguments) (string, error) {
	t, under, err := c.subject(ctx, a.Tab, a.Ref)
	if err != nil {
		return "", err
	}
	view, err := t.page.Outline(ctx, under)
	if err != nil {
		return "", explain(under, err)
	}
	c.doing("Look at %s", c.nameOf(view))
	if under == nil {
		t.seen = view
	}
	return c.present(t, view, indented(view.Nodes), a.Page, "snapshot")
}

type readArguments struct {
	Page int    `json:"page,omitempty" jsonschema:"of a long reply, from 1"`
	Tab  string `json:"tab,omitempty"`
}

func (c *call) read(ctx context.Context, a readArguments) (string, error) {
	t, err := c.readable(ctx, a.Tab)
	if err != nil {
		return "", err
	}
	view, err := t.page.Read(ctx)
	if err != nil {
		return "", err
	}
	c.doing("Read %s", c.nameOf(view))
	return c.present(t, view, strings.Split(view.Text, "\n"), a.Page, "read")
}

type screenshotArguments struct {
	Ref  string `json:"ref,omitempty" jsonschema:"only this element"`
	Full bool   `json:"full,omitempty" jsonschema:"the whole page"`
	Tab  string `json:"tab,omitempty"`
}

func (c *call) screenshot(ctx context.Context, a screenshotArguments) (string, error) {
	t, of, err := c.subject(ctx, a.Tab, a.Ref)
	if err != nil {
		return "", err
	}
	if c.image, err = t.page.Screenshot(ctx, of, a.Full); err != nil {
		return "", explain(of, err)
	}
	return fmt.Sprintf("Screenshot of tab %s.", t.id), nil
}

// subject finds a readable tab and, if ref is given, the element in it.
func (c *call) subject(ctx context.Context, id, ref string) (*tab, *page.Element, error) {
	t, err := c.readable(ctx, id)
	if err != nil || ref == "" {
		return t, nil, err
	}
	element := t.element(ref)
	if element == nil {
		return nil, nil, fmt.Errorf("tab %s has no ref %.40q; take a snapshot for its current refs", t.id, ref)
	}
	return t, element, nil
}

func (c *call) nameOf(view page.View) string {
	if view.Title == "" {
		return c.gate.Secrets.Address(view.URL)
	}
	return fmt.Sprintf("%q", c.gate.Secrets.Text(view.Title))
}
