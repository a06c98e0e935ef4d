package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/go-rod/rod/lib/proto"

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
	if element == nil {
		c.doing("Click at %.0f, %.0f", *a.X, *a.Y)
	} else {
		c.doing("Click %s", element.Label())
	}
	return c.act(ctx, policy.Click, t, element, func(p *page.Page, element *page.Element) error {
		if element == nil {
			return p.ClickAt(ctx, page.Point{X: *a.X, Y: *a.Y}, press)
		}
		return p.Click(ctx, element, press)
	})
}

type typeArguments struct {
	Ref    string `json:"ref"`
	Text   string `json:"text"`
	Append bool   `json:"append,omitempty" jsonschema:"keep what the field holds"`
	Submit bool   `json:"submit,omitempty" jsonschema:"press Enter afterwards"`
	Tab    string `json:"tab,omitempty"`
}

func (c *call) typeText(ctx context.Context, a typeArguments) (string, error) {
	if a.Ref == "" {
		return "", errors.New("type takes the ref of a field")
	}
	t, element, err := c.subject(ctx, a.Tab, a.Ref)
	if err != nil {
		return "", err
	}
	c.doing("Type into %s", element.Label())
	return c.act(ctx, policy.Type, t, element, func(p *page.Page, element *page.Element) error {
		typed, err := p.Type(ctx, element, page.Entry{Text: a.Text, Append: a.Append, Submit: a.Submit})
		if err == nil && !typed.Sensitive {
			c.doing("Type %q into %s", shorten(c.gate.Secrets.Field(element.Name, a.Text), 60), element.Label())
		}
		if typed.Holds != nil {
			c.note("The page changed the text: the field holds %q.", shorten(*typed.Holds, 300))
		}
		return err
	})
}

// act passes the gate, gives input where the gate can hold its effects, and reports what changed.
func (c *call) act(ctx context.Context, class policy.Class, t *tab, element *page.Element, input func(*page.Page, *page.Element) error) (string, error) {
	url, err := t.page.URL(ctx)
	if err != nil {
		return "", err
	}
	where := url
	if element != nil {
		where = element.URL()
	}
	if err := c.gate.Permit(ctx, class, where); err != nil {
		return "", err
	}
	work, renewed, err := c.workplace(ctx, t, url)
	if err != nil {
		return "", err
	}
	if renewed {
		if element != nil {
			element = work.element(element.Ref)
		}
		if element == nil {
			body, _ := c.present(work, work.seen, indented(work.seen.Nodes), 1, "snapshot")
			return body, errors.New("nothing was done, because the new page differs; choose again from its outline")
		}
		work.seen = page.View{} // so that the reply has all of the new refs
	}
	c.gate.Acting(work.page.Target())
	return c.observe(ctx, work, func() error { return explain(element, input(work.page, element)) })
}

// explain names the element that an obstacle is about.
func explain(element *page.Element, err error) error {
	if _, obstacle := errors.AsType[*page.Obstacle](err); obstacle && element != nil {
		return fmt.Errorf("cannot use %s: %w. A snapshot shows the page as it is now", element.Label(), err)
	}
	return err
}
