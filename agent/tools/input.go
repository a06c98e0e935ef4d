package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/proto"

	"alcove/agent/gate"
	"alcove/agent/page"
	"alcove/agent/policy"
)

type clickArguments struct {
	Ref    string   `json:"ref,omitempty"`
	X      *float64 `json:"x,omitempty" jsonschema:"with y, instead of ref"`
	Y      *float64 `json:"y,omitempty"`
	Button string   `json:"button,omitempty"`
	Double bool     `json:"double,omitempty"`
	Tab    string   `json:"tab,omitempty"`
}

func (c *call) click(ctx context.Context, a clickArguments) (string, error) {
	if a.Ref == "" && (a.X == nil || a.Y == nil) {
		return "", errors.New("click takes ref, or x and y")
	}
	press := page.Press{Button: cmp.Or(proto.InputMouseButton(a.Button), proto.InputMouseButtonLeft), Count: 1}
	if a.Double {
		press.Count = 2
	}
	t, element, err := c.subject(ctx, a.Tab, a.Ref)
	if err != nil {
		return "", err
	}
	if press.Button == proto.InputMouseButtonMiddle && (element == nil || element.Role != "link") {
		return "", &gate.Refusal{Reason: "the middle button is only for a link's ref: elsewhere it pastes the person's selection"}
	}
	if element == nil {
		c.doing("Click at %.0f, %.0f%s", *a.X, *a.Y, naming(", on ", t.page.LabelAt(ctx, &page.Point{X: *a.X, Y: *a.Y})))
	} else {
		c.doing("Click %s", element.Label())
	}
	body, err := c.act(ctx, policy.Click, t, element, func(p *page.Page, element *page.Element) error {
		if element == nil {
			return p.ClickAt(ctx, page.Point{X: *a.X, Y: *a.Y}, press)
		}
		return p.Click(ctx, element, press)
	})
	if err == nil && c.unchanged && element != nil && a.Button == "" && !a.Double && toggles(element) {
		return "", fmt.Errorf("%s was clicked, and the page left it as it was", element.Label())
	}
	return body, err
}

func naming(joint, label string) string {
	if label == "" {
		return ""
	}
	return joint + label
}

// toggles reports whether a click should change an element's state.
func toggles(e *page.Element) bool {
	return e.Role == "checkbox" || e.Role == "switch" || e.Role == "radio" && !slices.Contains(e.States, "checked")
}

type typeArguments struct {
	Ref    string `json:"ref"`
	Text   string `json:"text"`
	Append bool   `json:"append,omitempty" jsonschema:"keep what the field holds"`
	Submit bool   `json:"submit,omitempty" jsonschema:"press Enter afterwards"`
	Tab    string `json:"tab,omitempty"`
}

func (c *call) typeText(ctx context.Context, a typeArguments) (string, error) {
	t, element, err := c.target(ctx, a.Tab, a.Ref)
	if err != nil {
		return "", err
	}
	c.doing("Type into %s", element.Label())
	return c.act(ctx, policy.Type, t, element, func(p *page.Page, element *page.Element) error {
		typed, err := p.Type(ctx, element, page.Entry{Text: a.Text, Append: a.Append, Submit: a.Submit})
		if err == nil && !typed.Sensitive {
			c.doing("Type %q into %s", shorten(c.gate.Secrets.Field(element.Name, a.Text), 60), element.Label())
		}
		if err != nil && p.Dialog() != nil {
			c.note("A dialog may have cut the typing short; check the field once it is answered.")
		}
		if typed.Holds != nil {
			c.note("The page changed the text: the field holds %q.", shorten(*typed.Holds, 300))
		}
		if typed.Complaint != "" {
			c.note("The browser did not submit the form: %q.", c.shield(typed.Complaint, 200))
		}
		return err
	})
}

type selectArguments struct {
	Ref     string   `json:"ref"`
	Options []string `json:"options" jsonschema:"labels"`
	Tab     string   `json:"tab,omitempty"`
}

func (c *call) selectOptions(ctx context.Context, a selectArguments) (string, error) {
	t, element, err := c.target(ctx, a.Tab, a.Ref)
	if err != nil {
		return "", err
	}
	if len(a.Options) == 0 && element.Role != "listbox" {
		return "", errors.New("options must have a label")
	}
	c.doing("Choose %q in %s", strings.Join(a.Options, ", "), element.Label())
	// It may type the label, to filter the list.
	body, err := c.act(ctx, policy.Type, t, element, func(p *page.Page, element *page.Element) error {
		return p.Select(ctx, element, a.Options)
	})
	if err == nil && c.unchanged && element.Role == "combobox" && len(matches(c.tab.seen.Nodes, a.Options[0], "")) == 0 {
		return "", fmt.Errorf("the option was clicked, and %s does not show it", element.Label())
	}
	return body, err
}

type pressArguments struct {
	Keys string `json:"keys" jsonschema:"Enter, Control+a; several with spaces between"`
	Tab  string `json:"tab,omitempty"`
}

func (c *call) press(ctx context.Context, a pressArguments) (string, error) {
	chords, err := page.ParseKeys(a.Keys)
	if err != nil {
		return "", err
	}
	if slices.ContainsFunc(chords, page.Chord.Pastes) {
		return "", &gate.Refusal{Reason: "the clipboard is the person's, and may hold a password; type enters text"}
	}
	t, err := c.readable(ctx, a.Tab)
	if err != nil {
		return "", err
	}
	if len(chords) == 1 && utf8.RuneCountInString(a.Keys) > 1 { // letters could spell a secret
		c.doing("Press %s", a.Keys)
	}
	c.doing("%s%s", c.summary.Text, naming(" in ", t.page.LabelAt(ctx, nil)))
	permit := func(url string) error { return c.gate.Permit(ctx, policy.Type, url) }
	return c.act(ctx, policy.Type, t, nil, func(p *page.Page, _ *page.Element) error { return p.Keys(ctx, chords, permit) })
}

type hoverArguments struct {
	Ref string `json:"ref"`
	Tab string `json:"tab,omitempty"`
}

func (c *call) hover(ctx context.Context, a hoverArguments) (string, error) {
	t, element, err := c.target(ctx, a.Tab, a.Ref)
	if err != nil {
		return "", err
	}
	c.doing("Point at %s", element.Label())
	return c.act(ctx, policy.Click, t, element, func(p *page.Page, element *page.Element) error { return p.Hover(ctx, element) })
}

type dragArguments struct {
	From string `json:"from" jsonschema:"a ref"`
	To   string `json:"to" jsonschema:"a ref"`
	Tab  string `json:"tab,omitempty"`
}

func (c *call) drag(ctx context.Context, a dragArguments) (string, error) {
	t, from, err := c.target(ctx, a.Tab, a.From)
	if err != nil {
		return "", err
	}
	to, err := c.elementIn(t, a.To)
	if err != nil {
		return "", err
	}
	c.doing("Drag %s to %s", from.Label(), to.Label())
	if err := c.gate.Permit(ctx, policy.Type, to.URL()); err != nil { // a drop carries data to that frame
		return "", err
	}
	body, err := c.act(ctx, policy.Click, t, from, func(p *page.Page, from *page.Element) error {
		to, err := c.elementIn(c.tab, a.To) // in the copy, if the tab is the person's
		if err != nil {
			return err
		}
		return p.Drag(ctx, from, to)
	})
	if err == nil && c.unchanged && !c.stirred && to.Role != "canvas" {
		return "", fmt.Errorf("the page showed no sign that %s took the drop", to.Label())
	}
	return body, err
}
