package page

import (
	"context"
	"slices"
)

// A field that the vault has filled can be replaced or sent, but not edited. A part of a password is
// no longer the password, and could be copied out, or guessed letter by letter against the mask.

var errFilled = &Obstacle{Reason: "it holds a secret from the vault, which cannot be edited, copied or dragged; type replaces it"}

// leavesValue says whether a chord cannot change or copy a field's text.
func (c Chord) leavesValue() bool {
	return c.modifiers()&^shift == 0 && slices.Contains([]string{"Enter", "Tab", "Escape"}, c[len(c)-1].name)
}

// spareFilled asks about an element, or with no handle about the one that has the focus.
func (p *Page) spareFilled(ctx context.Context, d *document, handle string) error {
	if !p.options.Secrets.HasFilled() || d.Type == pdfType {
		return nil
	}
	var values []string
	if err := d.call(ctx, "valuesIn", &values, handle); err != nil {
		return err
	}
	if slices.ContainsFunc(values, p.options.Secrets.Filled) {
		return errFilled
	}
	return nil
}
