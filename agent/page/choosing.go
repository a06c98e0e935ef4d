package page

import (
	"context"
	"errors"
	"time"
)

// mostListScrolls bounds the search of a list that draws only the options in view.
const mostListScrolls = 300

// Select chooses options by their labels, in a native list or one that the page draws.
func (p *Page) Select(ctx context.Context, e *Element, labels []string) error {
	var list struct{ Native, Editable, Suggests bool }
	if _, err := p.reach(ctx, e, usable); err != nil {
		return err
	}
	if err := e.call(ctx, "inspectList", &list, labels); err != nil {
		return err
	}
	if list.Native {
		return p.pick(ctx, e, labels)
	}
	if list.Suggests && len(labels) == 1 {
		_, err := p.Type(ctx, e, Entry{Text: labels[0]})
		return err
	}
	for _, label := range labels {
		if err := p.choose(ctx, e, label, list.Editable); err != nil {
			return err
		}
	}
	return nil
}

// pick sets a native list, date or slider.
func (p *Page) pick(ctx context.Context, e *Element, values []string) error {
	var staged struct{ QuietKey, Key string }
	if err := e.call(ctx, "stage", &staged, values); err != nil {
		return err
	}
	if staged.Key != "" {
		if err := p.strike(ctx, staged.QuietKey+" "+staged.Key); err != nil {
			return err
		}
	}
	kept := true
	// A page may go elsewhere, or draw the list anew, as soon as it hears of the choice.
	if e.call(ctx, "finish", nil) == nil && e.document.call(ctx, "nextFrame", nil) == nil {
		_ = e.call(ctx, "kept", &kept)
	}
	if !kept && e.Role != "slider" {
		return errors.New("the page undid the choice")
	}
	return context.Cause(ctx)
}

type option struct {
	Open, Selected bool
	Handle         string
}

func (p *Page) choose(ctx context.Context, e *Element, label string, editable bool) (err error) {
	var found option
	look := func() error {
		found = option{}
		return e.call(ctx, "findOption", &found, label)
	}
	// Each step is tried only if those before it have not shown the option.
	opened := false
	steps := []func() error{
		func() error {
			if opened = !found.Open; !opened {
				return nil
			}
			return p.Click(ctx, e, leftClick)
		},
		func() error {
			if !editable {
				return nil
			}
			err := p.write(ctx, e, field{Kind: "line"}, Entry{Text: label})
			if _, unfocused := errors.AsType[*Obstacle](err); unfocused {
				return nil // its search field is not in use
			}
			return err
		},
		func() error {
			if found.Open {
				return nil
			}
			return p.strike(ctx, "ArrowDown")
		},
	}
	for err = look(); err == nil && found.Handle == "" && len(steps) > 0; steps = steps[1:] {
		if err = steps[0](); err == nil {
			p.Settle(ctx)
			err = look()
		}
	}
	for scrolls, moved := 0, true; err == nil && found.Handle == "" && moved && scrolls < mostListScrolls; scrolls++ {
		err = errors.Join(e.call(ctx, "scrollOptions", &moved, scrolls == 0), e.document.call(ctx, "nextFrame", nil), look())
	}
	switch {
	case err != nil || found.Selected:
		return err
	case found.Handle == "":
		return p.giveUpChoosing(ctx, e, label, opened && found.Open)
	}
	if err := p.Click(ctx, &Element{document: e.document, handle: found.Handle}, leftClick); err != nil {
		if obstacle, ok := errors.AsType[*Obstacle](err); ok {
			obstacle.Reason = "its option cannot be chosen: " + obstacle.Reason
		}
		return err
	}
	p.Settle(ctx)
	return nil
}

func (p *Page) giveUpChoosing(ctx context.Context, e *Element, label string, shut bool) error {
	refusal := e.call(ctx, "refuseOption", nil, label)
	if shut {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		_ = p.strike(ctx, "Escape") // the refusal says more than this could
	}
	return refusal
}
