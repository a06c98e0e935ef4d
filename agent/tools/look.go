package tools

import (
	"context"
	"fmt"
	"io"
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
	view, err := t.page.OutlineStart(ctx, under, roomFor(a.Page))
	if err != nil {
		return "", explain(under, err)
	}
	c.doing("Look at %s", c.nameOf(view))
	if c.saw(view); under == nil {
		t.seen = view
	}
	return c.presentOutline(t, view, a.Page)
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
	view, err := t.page.ReadStart(ctx, roomFor(a.Page))
	if err != nil {
		return "", err
	}
	c.doing("Read %s", c.nameOf(view))
	text, next, err := pageOf(strings.Split(view.Text, "\n"), a.Page, view.More)
	switch c.sawText(view, text); {
	case err != nil:
		return "", err
	case text == "":
		return c.heading(t, view) + "\nThe page shows no text.", nil
	case next != "":
		next = "\nFor more, call read with " + next
	}
	return c.heading(t, view) + "\n" + fenced(text) + next, nil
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
	return fmt.Sprintf("Screenshot of tab %s.", t.id), c.keepScreenshot()
}

func (c *call) keepScreenshot() error {
	if !c.setup.KeepScreenshots {
		return nil
	}
	return c.keep("screenshot.jpg", func(file io.Writer) error {
		_, err := file.Write(c.image)
		return err
	})
}

// subject finds a readable tab and, if ref is given, the element in it.
func (c *call) subject(ctx context.Context, id, ref string) (*tab, *page.Element, error) {
	t, err := c.readable(ctx, id)
	if err != nil || ref == "" {
		return t, nil, err
	}
	element, err := c.elementIn(t, ref)
	return t, element, err
}

func (c *call) elementIn(t *tab, ref string) (*page.Element, error) {
	if element := t.element(ref); element != nil {
		return element, nil
	}
	for _, other := range c.open {
		if other.element(ref) != nil {
			return nil, fmt.Errorf("ref %s is in tab %s, not %s; pass that as tab, or select it", ref, other.id, t.id)
		}
	}
	return nil, fmt.Errorf("tab %s has no ref %.40q; a ref is like e12, and ends with its page. Take a snapshot for the current ones", t.id, ref)
}

func (c *call) nameOf(view page.View) string {
	if view.Title == "" {
		return c.gate.Secrets.Address(view.URL)
	}
	return fmt.Sprintf("%q", c.gate.Secrets.Text(view.Title))
}
