package page

import (
	"context"
	"errors"
)

// ErrPasswordField is for text that would go into one, unless Options.TypesPasswords allows it.
var ErrPasswordField = errors.New("an agent may not type into a password field; use fill_login or handoff")

// sparePassword asks about an element, or with no handle about the one that has the focus.
func (p *Page) sparePassword(ctx context.Context, d *document, handle string) error {
	if p.options.TypesPasswords == nil || p.options.TypesPasswords() || d.Type == pdfType {
		return nil
	}
	var is bool
	if err := d.call(ctx, "holdsPassword", &is, handle); err != nil || !is {
		return err
	}
	return ErrPasswordField
}
