package page

import (
	"context"
	"regexp"
	"strings"
	"unicode"

	"github.com/go-rod/rod/lib/proto"

	"alcove/agent/secret"
)

// mostKeyed is how many letters of a line get a key each. Any before them are inserted at once.
const mostKeyed = 120

var lineNumber = regexp.MustCompile(`(?m)^\d+\n`)

// Entry is text for a field.
type Entry struct {
	Text           string
	Append, Submit bool
}

// Typed is how a field took an Entry.
type Typed struct {
	Sensitive bool
	Holds     *string // what it shows, if the page changed the text
	Complaint string  // why the browser would not submit its form
}

type field struct {
	Kind             string
	Sensitive, Empty bool
}

// Type puts text in a field and reads it back.
func (p *Page) Type(ctx context.Context, e *Element, entry Entry) (typed Typed, err error) {
	point, err := p.reach(ctx, e, usable)
	if err != nil {
		return typed, err
	}
	var f field
	if err := e.call(ctx, "inspectField", &f); err != nil {
		return typed, err
	}
	if entry.Append {
		if err := p.spareFilled(ctx, e.document, e.handle); err != nil {
			return typed, err
		}
	}
	if entry.Text != "" {
		if err := p.sparePassword(ctx, e.document, e.handle); err != nil {
			return typed, err
		}
	}
	if typed.Sensitive = f.Sensitive; f.Sensitive {
		p.options.Secrets.Learn(entry.Text)
	}
	if f.Kind == "picker" || f.Kind == "list" {
		err = p.pick(ctx, e, []string{entry.Text})
	} else if f.Kind == "date" {
		err = p.writeDate(ctx, e, entry.Text)
	} else if f.Kind == "slider" {
		err = p.slide(ctx, e, entry.Text)
	} else if err = p.press(ctx, point, leftClick); err == nil {
		err = p.write(ctx, e, f, entry)
	}
	if err != nil {
		return typed, err
	}
	if f.Kind != "list" {
		if typed.Holds, err = p.readBack(ctx, e, f, entry); err != nil {
			return typed, err
		}
	}
	if entry.Submit {
		err = p.strike(ctx, "Enter")
		_ = e.document.call(ctx, "complaint", &typed.Complaint) // the page may have moved on at once
	}
	return typed, err
}

func (p *Page) write(ctx context.Context, e *Element, f field, entry Entry) error {
	if err := e.call(ctx, "checkFocus", nil); err != nil {
		return err
	}
	if entry.Text != "" { // a widget may have passed the focus on to one
		if err := p.sparePassword(ctx, e.document, ""); err != nil {
			return err
		}
	}
	place := "Control+a"
	if entry.Append {
		place = "Control+End"
	} else if entry.Text == "" {
		place = "Control+a Backspace"
	}
	if !f.Empty || f.Kind != "line" {
		_ = e.document.call(ctx, "nextFrame", nil) // a page may place the caret just after the focus comes
		if err := p.strike(ctx, place); err != nil {
			return err
		}
	}
	letters := []rune(strings.ReplaceAll(entry.Text, "\r\n", "\n"))
	if f.Kind == "editor" || f.Kind == "code" {
		return p.compose(ctx, e, f, string(letters))
	}
	// Masks and suggestions want a key for each letter. A chat would send at each line's end, so
	// prose gets only its last letter as a key.
	keyed := mostKeyed
	if f.Kind == "prose" {
		keyed = 1
		_ = e.document.call(ctx, "nextFrame", nil) // an editor behind it learns of the selection late
	}
	inserted := max(0, len(letters)-keyed)
	for i := inserted; i < len(letters); i++ {
		if !unicode.IsPrint(letters[i]) || letters[i] > 0xffff || unicode.IsMark(letters[i]) || f.Kind == "prose" && !unicode.IsLetter(letters[i]) {
			inserted = i + 1
		}
	}
	if inserted > 0 {
		if err := p.insert(ctx, string(letters[:inserted])); err != nil {
			return err
		}
	}
	var nearPassword bool                                       // a field that is full may pass the focus on to it
	_ = e.document.call(ctx, "hasPasswordField", &nearPassword) // the keys would fail too
	for _, letter := range letters[inserted:] {
		if nearPassword {
			if err := p.sparePassword(ctx, e.document, ""); err != nil {
				return err
			}
		}
		if err := p.chord(ctx, Chord{keyFor(letter)}); err != nil {
			return err
		}
	}
	return nil
}

// writeDate fills the segments of a date field that the page draws.
func (p *Page) writeDate(ctx context.Context, e *Element, date string) error {
	var digits string
	if err := e.call(ctx, "beginDate", &digits, date); err != nil {
		return err
	}
	for _, digit := range digits {
		_ = e.document.call(ctx, "nextFrame", nil) // in which a full segment passes the focus on
		if err := p.chord(ctx, Chord{keyFor(digit)}); err != nil {
			return err
		}
	}
	return nil
}

// compose gives an editor its text at once. On keys it would close brackets and start lists, and
// after a new line its caret may be anywhere.
func (p *Page) compose(ctx context.Context, e *Element, f field, text string) error {
	if text == "" {
		return nil
	}
	_ = e.document.call(ctx, "nextFrame", nil) // it learns of the selection late
	if f.Kind == "code" {
		var taken bool
		if err := e.call(ctx, "paste", &taken, text); err != nil || taken {
			return err
		}
	}
	if err := p.insert(ctx, text); err != nil {
		return err
	}
	return p.strike(ctx, "Shift") // for those that read themselves when a key comes up
}

func (p *Page) insert(ctx context.Context, text string) error {
	return p.input(ctx, proto.InputInsertText{Text: text})
}

// readBack gives what a field holds, if that is not the text that was typed.
func (p *Page) readBack(ctx context.Context, e *Element, f field, entry Entry) (*string, error) {
	var held string
	p.Settle(ctx) // a page can change the text a moment later
	if e.call(ctx, "held", &held) != nil {
		return nil, context.Cause(ctx) // the field has gone, as one does that submits itself
	}
	if f.Kind == "code" {
		held = lineNumber.ReplaceAllString(held, "")
	}
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	switch got, want := squeeze(held), squeeze(entry.Text); {
	case got == want || entry.Append && strings.HasSuffix(got, want):
		return nil, nil
	case got == "" && f.Empty && !f.Sensitive && e.Role != "combobox" && !strings.ContainsAny(want, ",; "):
		return nil, &Obstacle{Reason: "it did not take the text, and is still empty"}
	case f.Sensitive && held != "":
		p.options.Secrets.Learn(held)
		return new(secret.Mask), nil
	}
	return new(p.shield(held)), nil
}
