package desktop

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/godbus/dbus/v5"
	xp "github.com/jezek/xgb/xproto"

	"alcove/agent/page"
	"alcove/x11"
)

// ErrPasswordField is for text that would go into one, unless Target.TypesPasswords allows it.
var ErrPasswordField = &Barred{"an agent may not type into a password field; ask the person to"}

// Spot is an element, or else a point of the window's screenshot.
type Spot struct {
	Element *Element
	Point   image.Point
}

// Click uses the element's own action if it has one, which needs neither the pointer nor the keyboard.
func (t *Target) Click(ctx context.Context, at Spot, right, double bool) error {
	if err := t.mayUse(at.Element); err != nil {
		return err
	}
	if at.Element != nil && !right && !double && t.perform(ctx, *at.Element) {
		return nil
	}
	button, times := leftButton, 1
	if right {
		button = rightButton
	}
	if double {
		times = 2
	}
	return t.pressButton(ctx, at, button, times)
}

// Scroll turns the wheel over a spot, since AT-SPI has no action for it.
func (t *Target) Scroll(ctx context.Context, at Spot, direction string, notches int) error {
	if err := t.mayUse(nil); err != nil {
		return err
	}
	return t.pressButton(ctx, at, wheel[direction], notches)
}

// Middle is the centre of the window's screenshot.
func (t *Target) Middle() image.Point {
	bounds := t.display.bounds(t.handle)
	return bounds.Size().Div(2 * shrinkage(bounds))
}

// Type replaces a field's text, or with no field types wherever the focus is.
func (t *Target) Type(ctx context.Context, field *Element, text string) error {
	if err := t.mayUse(field); err != nil {
		return err
	}
	if field == nil {
		return t.strike(ctx, strokesOf(text))
	}
	if field.password && !t.TypesPasswords {
		return ErrPasswordField
	}
	if field.offers("Value") {
		number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			return fmt.Errorf("%s takes a number", field.Label())
		}
		return t.access.invoke(ctx, field.object, "org.freedesktop.DBus.Properties.Set", atspi+"Value", "CurrentValue", dbus.MakeVariant(number)).Err
	}
	if !field.states.has(editable) {
		return fmt.Errorf("%s takes no text", field.Label())
	}
	if set, _ := ask[bool](ctx, t.access, field.object, "EditableText.SetTextContents", text); set {
		return nil
	}
	if err := t.Focus(ctx, *field); err != nil {
		return err
	}
	return t.strike(ctx, append([]stroke{{'a', xp.ModMaskControl}, {symbol: namedSymbols["Backspace"]}}, strokesOf(text)...))
}

// Focus gives an element the keyboard.
func (t *Target) Focus(ctx context.Context, e Element) error {
	if err := t.mayUse(&e); err != nil {
		return err
	}
	t.raise(ctx, t.hasKeyboard)
	if is, _ := t.access.statesOf(ctx, e.object); is.has(focused) {
		return nil
	}
	if took, _ := ask[bool](ctx, t.access, e.object, "Component.GrabFocus"); took {
		return nil
	}
	if !e.states.has(editable) { // a click would do more than focus it
		return fmt.Errorf("%s does not take the focus; click it, or press the keys in its window", e.Label())
	}
	return t.pressButton(ctx, Spot{Element: &e}, leftButton, 1)
}

// Press presses chords wherever the focus is.
func (t *Target) Press(ctx context.Context, chords []page.Chord) error {
	if err := t.mayUse(nil); err != nil {
		return err
	}
	strokes := make([]stroke, len(chords))
	for i, chord := range chords {
		s, err := strokeOf(chord)
		switch {
		case err != nil:
			return err
		case chord.Pastes():
			return &Barred{"an agent may not paste the person's clipboard"}
		case s.leavesWindow():
			return errDesktopsKey
		}
		strokes[i] = s
	}
	return t.strike(ctx, strokes)
}

func (t *Target) mayUse(e *Element) error {
	if e != nil && !e.states.has(sensitive) {
		return fmt.Errorf("%s is disabled", e.Label())
	}
	for _, w := range t.display.reachable() {
		if slices.Contains(t.display.Words(w.handle, "WM_TRANSIENT_FOR"), uint32(t.handle)) && t.display.Lists(w.handle, "_NET_WM_STATE", "_NET_WM_STATE_MODAL") {
			return fmt.Errorf("the window is waiting for its dialog, window %s", w.ID) // which an accessibility action would get past
		}
	}
	// Only the vault copies from Alcove's own process, and any program's menu can paste.
	owner, err := xp.GetSelectionOwner(t.display.x, t.display.Atom("CLIPBOARD")).Reply()
	if err == nil && t.display.pid(owner.Owner) == os.Getpid() && t.display.Bytes(owner.Owner, x11.Blank) == nil {
		return errors.New("the person has a secret from the vault on the clipboard; try again once it has been cleared")
	}
	return err
}

// perform leaves "activate" alone: in a field that is Enter, and in a list a double click.
func (t *Target) perform(ctx context.Context, e Element) (done bool) {
	if !e.offers("Action") {
		return false
	}
	for i := range min(attribute[int32](ctx, t.access, e.object, "Action", "NActions"), 10) {
		name, _ := ask[string](ctx, t.access, e.object, "Action.GetName", i)
		if slices.Contains([]string{"click", "press", "toggle", "jump", "check", "uncheck"}, strings.ToLower(name)) {
			done, err := ask[bool](ctx, t.access, e.object, "Action.DoAction", i)
			return done || err != nil // a program that opens a dialog or quits may never answer
		}
	}
	return false
}
