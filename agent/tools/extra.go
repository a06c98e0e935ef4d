package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"alcove/agent/page"
	"alcove/spaces"
)

// This file is for the tools that only some tasks have, and that other packages bring.

// Define makes a tool for Setup.Extra. choices has the values that an argument can have.
func Define[A any](name, doing, description string, choices map[string][]string, run func(context.Context, Caller, A) (string, error)) Tool {
	return define(name, doing, func(c *call, ctx context.Context, a A) (string, error) { return run(ctx, Caller{c}, a) }, description,
		func(s *jsonschema.Schema) {
			for argument, values := range choices {
				for _, value := range values {
					s.Properties[argument].Enum = append(s.Properties[argument].Enum, value)
				}
			}
		})
}

// Caller is the call that such a tool runs in.
type Caller struct{ c *call }

// Doing tells the person what the call does.
func (in Caller) Doing(text string) { in.c.doing("%s", in.c.gate.Secrets.Text(text)) }

// Quote marks text as not the person's, and masks it.
func (in Caller) Quote(text string) string { return fenced(in.c.shield(text, pageSize)) }

// Fenced marks text, which is already masked, as not the person's.
func Fenced(text string) string { return fenced(text) }

// InEachSpace runs visit in the task's own Space, and in the other lasting ones of its scope.
func (in Caller) InEachSpace(visit func(*spaces.Space) error) error {
	c := in.c
	for _, r := range c.rooms() {
		if r.Space != c.home && r.Space.Info().Private {
			continue
		}
		err := c.enter(r, false)
		if err == nil {
			err = visit(r.Space)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Part loads a page afresh, by default the current one, and gives its lines around a text, or alone those
// that have it, or with no text its main one. It leaves out what differs between two loads of the same.
func (in Caller) Part(ctx context.Context, url, text string, alone bool) (from, part string, err error) {
	c := in.c
	if url == "" {
		current, err := c.readable(ctx, "")
		if err == nil {
			url, err = current.page.URL(ctx)
		}
		if err != nil {
			return "", "", err
		}
	}
	if c.gate.Secrets.Echoes(url) || !strings.HasPrefix(url, "http") {
		return "", "", errors.New("this page's address cannot be watched")
	}
	if err := c.loadAfresh(ctx, url); err != nil {
		return "", "", err
	}
	t, err := c.readable(ctx, "")
	if err != nil {
		return "", "", err
	}
	if text == "" {
		view, err := t.page.ReadStart(ctx, roomFor(4))
		return url, view.Text, err
	}
	if err := checkSought(text); err != nil {
		return "", "", err
	}
	view, err := t.page.Search(ctx, text, "")
	steady := make([]page.Node, len(view.Nodes))
	for i, node := range view.Nodes {
		if steady[i], steady[i].Ref = node, ""; node.Role == "link" {
			steady[i].Value = ""
		}
	}
	var lines []string
	if found := matches(steady, text, ""); alone {
		for _, i := range found {
			lines = append(lines, steady[i].String())
		}
	} else {
		lines = excerpts(steady, found)
	}
	if wall := t.seen.Wall(); wall != "" && len(lines) == 0 { // or a lapsed sign-in would pass for no change
		lines = []string{string(wall)}
	}
	return url, strings.Join(lines, "\n"), err
}

// loadAfresh goes past the cache, which would hide a change for as long as the site lets it.
func (c *call) loadAfresh(ctx context.Context, url string) error {
	url, err := c.destination(ctx, url)
	if err != nil {
		return err
	}
	t, err := c.tabToNavigate(ctx, "")
	if err == nil {
		err = t.page.SkipCache(ctx)
	}
	if err == nil {
		_, err = c.load(ctx, t, url)
	}
	if err == nil && c.status != 0 {
		return fmt.Errorf("the site answered with status %d", c.status)
	}
	return err
}
