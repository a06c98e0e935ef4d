package forms

import (
	"context"
	"strings"

	"alcove/origin"
	"alcove/problem"
)

// The reasons why nothing was filled.
var (
	ErrNoForm = problem.New("nothing was filled: no form of that origin that a person can see asks for this")
	ErrUnseen = problem.New("nothing was filled: the form is hidden, covered or read-only")
)

// Values are what to fill. An empty one leaves its fields alone.
type Values struct{ Username, Password, Fresh, Code string }

// String keeps %v from printing a secret.
func (Values) String() string { return "(a form's values)" }

type entry struct {
	role  string
	index int
	value string
}

func (f Form) entries(v Values) (entries []entry) {
	add := func(role, value string, fields int) {
		for i := range fields {
			if value != "" {
				entries = append(entries, entry{role, i, value})
			}
		}
	}
	if f.Username {
		add("username", v.Username, 1)
	}
	if f.Password {
		add("password", v.Password, 1)
	}
	add("fresh", v.Fresh, f.Fresh)
	if f.Code == 1 {
		add("code", v.Code, 1)
	} else if f.Code == len(v.Code) {
		for i, digit := range strings.Split(v.Code, "") {
			entries = append(entries, entry{"code", i, digit})
		}
	}
	return entries
}

// Fill puts values in the likeliest form that takes any, in the fields that a person can see, provided
// that their frame is of exactly this origin at that moment. giving hears of each secret before the
// page does. Fill names what it has filled: username, password, fresh or code.
func (p *Page) Fill(ctx context.Context, at origin.Origin, v Values, giving func(secret string)) ([]string, error) {
	refusal := ErrNoForm
	for _, form := range p.Forms {
		if form.Origin != at || len(form.entries(v)) == 0 {
			continue
		}
		if filled, err := form.fill(ctx, at, v, giving); err != nil || len(filled) > 0 {
			return filled, err
		}
		refusal = ErrUnseen
	}
	return nil, refusal
}

func (f Form) fill(ctx context.Context, at origin.Origin, v Values, giving func(secret string)) (filled []string, err error) {
	secrets := map[string]string{"password": v.Password, "fresh": v.Fresh, "code": v.Code}
	for _, e := range f.entries(v) {
		seen, err := f.shows(ctx, e)
		if seen {
			if secrets[e.role] != "" {
				giving(secrets[e.role])
			}
			err = f.document.call(ctx, "fill", &seen, f.index, e.role, e.index, at.String(), e.value)
		}
		if err != nil && len(filled) == 0 {
			return nil, err
		}
		if err != nil { // a page may go on by itself once it has a username, or the last digit
			break
		}
		if seen && e.index == 0 {
			filled = append(filled, e.role)
		}
	}
	return filled, nil
}

// shows asks the field's document, and then each one around it, as a frame cannot tell that it is hidden.
func (f Form) shows(ctx context.Context, e entry) (bool, error) {
	var point *struct {
		X float64 `json:"x"`
		Y float64 `json:"y"`
	}
	err := f.document.call(ctx, "aim", &point, f.index, e.role, e.index)
	for d := f.document; err == nil && point != nil && d.parent != nil; d = d.parent {
		err = d.parent.call(ctx, "through", &point, d.place, point)
	}
	return err == nil && point != nil, err
}
