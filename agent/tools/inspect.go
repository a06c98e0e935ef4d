package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

type inspectArguments struct {
	What string `json:"what"`
	Ref  string `json:"ref,omitempty" jsonschema:"for style"`
	Tab  string `json:"tab,omitempty"`
}

func (c *call) inspect(ctx context.Context, a inspectArguments) (string, error) {
	if a.What == "downloads" {
		c.awaitDownloads(ctx, false)
		return c.listing(c.files.list(), "The task has saved and downloaded nothing."), nil
	}
	t, element, err := c.subject(ctx, a.Tab, a.Ref)
	if err != nil {
		return "", err
	}
	switch {
	case a.What == "console":
		return c.console(ctx, t)
	case a.What == "network" && !t.own:
		return "", errors.New("requests are recorded only in the task's own tabs; open the address with navigate")
	case a.What == "network":
		var lines []string
		for _, failure := range t.page.Failures() {
			if !c.mayRead(ctx, failure.Frame) {
				continue
			}
			lines = append(lines, fmt.Sprintf("%.20s %s: %s", failure.Method, c.address(failure.URL), failure.Reason))
		}
		return c.listing(lines, "No request has failed since the page began to load."), nil
	case element == nil:
		return "", errors.New("style takes ref")
	}
	lines, err := t.page.Style(ctx, element)
	if err != nil {
		return "", explain(element, err)
	}
	return element.Label() + "\n" + fenced(c.shield(strings.Join(lines, "\n"), pageSize)), nil
}

func (c *call) console(ctx context.Context, t *tab) (string, error) {
	messages, err := t.page.Console(ctx)
	if err != nil {
		return "", err
	}
	var lines []string
	counts := map[string]int{}
	for _, m := range messages {
		if !c.mayRead(ctx, m.URL) {
			continue
		}
		line := fmt.Sprintf("%s %q", m.Level, c.shield(m.Text, 600))
		if m.URL != "" {
			line += " at " + c.address(m.URL)
		}
		if m.URL != "" && m.Line > 0 {
			line += fmt.Sprint(":", m.Line)
		}
		if counts[line]++; counts[line] == 1 {
			lines = append(lines, line)
		}
	}
	for i, line := range lines {
		if counts[line] > 1 {
			lines[i] += fmt.Sprintf(" (%d times)", counts[line])
		}
	}
	return c.listing(lines, "The console has no errors or warnings."), nil
}

func (c *call) listing(lines []string, none string) string {
	if len(lines) == 0 {
		return none
	}
	return c.abridge(lines, changesSize, "There are more")
}
