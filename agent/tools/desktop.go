package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"unicode/utf8"

	"alcove/agent/desktop"
	"alcove/agent/page"
)

const longestTyped = 10_000

var desktopTable = []Tool{
	define("desktop_windows", "List the desktop's windows", (*call).desktopWindows,
		"The windows of other programs on the person's desktop. The person is asked when you first use a program. Not for web pages."),
	define("desktop_snapshot", "Look at a window", (*call).desktopSnapshot,
		"The outline of what a window shows, with a ref such as d3 for each thing that can be used."),
	define("desktop_screenshot", "Take a screenshot of a window", (*call).desktopScreenshot,
		"An image of a window, with password fields masked."),
	define("desktop_click", "Click in a window", (*call).desktopClick,
		"Click an element by ref, or a point of the window's screenshot. Like every action, it replies with what changed.",
		oneOf("button", "left", "right")),
	define("desktop_type", "Type in a window", (*call).desktopType,
		"Replace the text or number of the field at ref. With no ref, type where the window's focus is."),
	define("desktop_press", "Press keys in a window", (*call).desktopPress,
		"Press keys in a window, such as Enter or Control+s."),
	define("desktop_scroll", "Scroll a window", (*call).desktopScroll,
		"Scroll over ref, or the middle of the window. An outline has only what is in view.",
		oneOf("direction", "up", "down", "left", "right")),
}

// DesktopTable lists the tools for other programs' windows, which work where Setup.Desktop is set.
func DesktopTable() []Tool { return desktopTable }

type windowArguments struct {
	Window string `json:"window"`
}

type desktopSnapshotArguments struct {
	Window string `json:"window"`
	Page   int    `json:"page,omitempty" jsonschema:"of a long reply, from 1"`
}

func (c *call) desktopSnapshot(ctx context.Context, a desktopSnapshotArguments) (body string, err error) {
	err = c.inWindow(ctx, a.Window, "", false, func(t *desktop.Target, now desktop.Outline, _ *desktop.Element) (err error) {
		c.doing("Look at %s", t.Name)
		body, err = c.presentWindow(t, now, a.Page)
		return err
	})
	return body, err
}

func (c *call) desktopScreenshot(ctx context.Context, a windowArguments) (body string, err error) {
	err = c.inWindow(ctx, a.Window, "", false, func(t *desktop.Target, _ desktop.Outline, _ *desktop.Element) (err error) {
		c.doing("Take a screenshot of %s", t.Name)
		var size image.Point
		if c.image, size, err = t.Screenshot(ctx); err != nil {
			return err
		}
		body = fmt.Sprintf("Screenshot of window %s, %d by %d.", t.ID, size.X, size.Y)
		return c.keepScreenshot()
	})
	return body, err
}

type desktopClickArguments struct {
	Ref    string   `json:"ref,omitempty"`
	Window string   `json:"window,omitempty" jsonschema:"with x and y, instead of ref"`
	X      *float64 `json:"x,omitempty"`
	Y      *float64 `json:"y,omitempty"`
	Button string   `json:"button,omitempty"`
	Double bool     `json:"double,omitempty"`
}

func (c *call) desktopClick(ctx context.Context, a desktopClickArguments) (string, error) {
	var point image.Point
	if a.Ref == "" {
		if a.X == nil || a.Y == nil || min(*a.X, *a.Y) < 0 || max(*a.X, *a.Y) > 1e4 {
			return "", errors.New("give a ref, or a window with x and y within its screenshot")
		}
		point = image.Pt(int(*a.X), int(*a.Y))
	}
	return c.actInWindow(ctx, "Click", a.Window, a.Ref, func(t *desktop.Target, e *desktop.Element) error {
		return t.Click(ctx, desktop.Spot{Element: e, Point: point}, a.Button == "right", a.Double)
	})
}

type desktopTypeArguments struct {
	Text   string `json:"text"`
	Ref    string `json:"ref,omitempty"`
	Window string `json:"window,omitempty" jsonschema:"instead of ref"`
}

func (c *call) desktopType(ctx context.Context, a desktopTypeArguments) (string, error) {
	if utf8.RuneCountInString(a.Text) > longestTyped {
		return "", fmt.Errorf("the text is longer than %d characters", longestTyped)
	}
	return c.actInWindow(ctx, "Type in", a.Window, a.Ref, func(t *desktop.Target, e *desktop.Element) error { return t.Type(ctx, e, a.Text) })
}

type desktopPressArguments struct {
	Keys   string `json:"keys" jsonschema:"separated by spaces"`
	Ref    string `json:"ref,omitempty" jsonschema:"to focus first"`
	Window string `json:"window,omitempty" jsonschema:"instead of ref"`
}

func (c *call) desktopPress(ctx context.Context, a desktopPressArguments) (string, error) {
	chords, err := page.ParseKeys(a.Keys)
	if err != nil {
		return "", err
	}
	return c.actInWindow(ctx, "Press keys in", a.Window, a.Ref, func(t *desktop.Target, e *desktop.Element) error {
		if e != nil {
			if err := t.Focus(ctx, *e); err != nil {
				return err
			}
		}
		return t.Press(ctx, chords)
	})
}

type desktopScrollArguments struct {
	Direction string `json:"direction"`
	Notches   int    `json:"notches,omitempty" jsonschema:"of the wheel; default 5, at most 100"`
	Ref       string `json:"ref,omitempty"`
	Window    string `json:"window,omitempty" jsonschema:"instead of ref"`
}

func (c *call) desktopScroll(ctx context.Context, a desktopScrollArguments) (string, error) {
	if a.Notches < 0 || a.Notches > 100 {
		return "", errors.New("notches go from 1 to 100")
	}
	return c.actInWindow(ctx, "Scroll", a.Window, a.Ref, func(t *desktop.Target, e *desktop.Element) error {
		return t.Scroll(ctx, desktop.Spot{Element: e, Point: t.Middle()}, a.Direction, cmp.Or(a.Notches, 5))
	})
}
