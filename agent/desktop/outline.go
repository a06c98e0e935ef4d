package desktop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"alcove/agent/page"
)

const (
	mostObjects  = 5000 // looked at for one outline
	mostChildren = 300  // of one object, from the first that is in view
	deepest      = 60
	longestValue = 4000
	mask         = "••••••"
	// GTK 4 gives the text of a field that shows only dots, and no sign that it is one.
	withheld = "(only a screenshot shows this text)"
)

var (
	errBusy = errors.New("the program is not responding")
	// GTK 4 names a thing that has no name after its class.
	widgetClass = regexp.MustCompile(`^(Gtk|Adw)[A-Z]\w+$`)
)

// AT-SPI's numbers for the roles that Alcove's rules rest on. Their names vary by toolkit.
const passwordRole, cellRole, terminalRole, popupRole = 40, 56, 60, 69

// roles has the outline's word for each of AT-SPI's numbers. An empty one is only there for layout.
var roles = map[uint32]string{
	2: "alert", 7: "checkbox", 8: "menuitemcheckbox", 10: "columnheader", 11: "combobox", 16: "dialog", 19: "dialog", 20: "", 23: "window",
	26: "img", 27: "img", 29: "text", 30: "", 31: "list", 32: "listitem", 33: "menu", 34: "menubar", 35: "menuitem", 37: "tab", 38: "tablist",
	39: "", passwordRole: "textbox", 41: "menu", 42: "progressbar", 43: "button", 44: "radio", 45: "menuitemradio", 46: "", 48: "scrollbar",
	49: "", 50: "", 51: "slider", 52: "spinbutton", 53: "", 54: "status", 55: "table", cellRole: "cell", 57: "columnheader", 58: "rowheader",
	61: "textbox", 62: "button", 63: "toolbar", 65: "tree", 66: "treegrid", 67: "", 68: "", popupRole: "window", 73: "text", 79: "textbox",
	83: "heading", 85: "", 88: "link", 90: "row", 91: "treeitem", 98: "listbox", 99: "", 116: "text", 129: "button", 130: "switch",
}

// Element is a line of a window's outline. Its Ref is for the caller to give.
type Element struct {
	page.Node
	// Key is the same for the same thing for as long as its program runs, and empty for one that cannot be used.
	Key string

	object     object
	states     states
	interfaces []string
	password   bool
}

// Outline is what a window shows now.
type Outline struct {
	Elements []Element
	// Missing says why there are none, if the program offers no outline.
	Missing string
	// Partial says that there was too much to look at.
	Partial bool
}

// Find gives the element with a key, or nil.
func (o Outline) Find(key string) *Element {
	return o.first(func(e Element) bool { return e.Key == key })
}

func (o Outline) first(matches func(Element) bool) *Element {
	if i := slices.IndexFunc(o.Elements, matches); i >= 0 {
		return &o.Elements[i]
	}
	return nil
}

func (e Element) offers(kind string) bool { return slices.Contains(e.interfaces, atspi+kind) }

// walk builds one outline.
type walk struct {
	*access
	Outline
	seen map[object]bool
	gtk4 bool
}

func (w *walk) visit(ctx context.Context, o object, depth, nesting int, parentName string) error {
	if w.seen[o] {
		return nil
	}
	if w.seen[o] = true; len(w.seen) > mostObjects || nesting > deepest {
		w.Partial = true
		return nil
	}
	is, err := w.statesOf(ctx, o)
	if errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
		return errBusy
	}
	if !is.has(showing) && (!w.gtk4 || !is.has(visible)) { // GTK 4 calls only its windows showing
		return nil
	}
	role, err := ask[uint32](ctx, w.access, o, "Accessible.GetRole")
	switch {
	case role == terminalRole:
		return errTerminal
	case errors.Is(err, context.DeadlineExceeded):
		return errBusy
	case err != nil:
		return nil
	case role == cellRole && w.extents(ctx, o, inWindow).Empty(): // GTK 3 says that all of a list is showing
		return nil
	}
	e := w.describe(ctx, o, role, is)
	if e.Name == "" && slices.Contains(fieldRoles, e.Role) {
		e.Name = w.labelBeside(ctx, o)
	}
	if e.Role != "" && (e.Role != "text" || e.Name != "" && e.Name != parentName) {
		e.Depth, depth, parentName = depth, depth+1, e.Name
		w.Elements = append(w.Elements, e)
	}
	if e.password { // its parts could show what it hides
		return nil
	}
	children := w.childrenOf(ctx, o)
	if len(children) > 1 && (e.Role == "" || e.Role == "group") {
		children = w.inReadingOrder(ctx, children)
	}
	for _, child := range children {
		if err := w.visit(ctx, child, depth, nesting+1, parentName); err != nil {
			return err
		}
	}
	return nil
}

// childrenOf gives those of a long list from the first that is in view.
func (w *walk) childrenOf(ctx context.Context, o object) (children []object) {
	count := attribute[int32](ctx, w.access, o, "Accessible", "ChildCount")
	if count > 0 && count <= mostChildren {
		children, _ = ask[[]object](ctx, w.access, o, "Accessible.GetChildren")
	}
	if count <= mostChildren {
		return children
	}
	box := w.extents(ctx, o, inWindow)
	top, _ := ask[object](ctx, w.access, o, "Component.GetAccessibleAtPoint", int32(box.Min.X+4), int32(box.Min.Y+box.Dy()/2), inWindow)
	middle, _ := ask[int32](ctx, w.access, top, "Accessible.GetIndexInParent")
	first := max(0, middle-mostChildren/2)
	for i := first; i < min(count, first+mostChildren); i++ {
		if child, err := ask[object](ctx, w.access, o, "Accessible.GetChildAtIndex", i); err == nil {
			children = append(children, child)
		}
	}
	return children
}

func (w *walk) describe(ctx context.Context, o object, role uint32, is states) Element {
	e := Element{object: o, states: is, password: role == passwordRole}
	word, known := roles[role]
	if !known {
		word, _ = ask[string](ctx, w.access, o, "Accessible.GetRoleName")
	}
	e.Role, e.Name = strings.Map(onlyLetters, word), w.nameOf(ctx, o)
	if w.gtk4 && widgetClass.MatchString(e.Name) {
		e.Name = ""
	}
	if e.Role == "" && e.Name != "" {
		e.Role = "group"
	}
	if e.Role == "" {
		return e
	}
	e.interfaces, _ = ask[[]string](ctx, w.access, o, "Accessible.GetInterfaces")
	switch value := w.valueOf(ctx, e); {
	case e.Role == "text" || e.Role == "cell" && e.Name == "":
		e.Name = strings.TrimSpace(cmp.Or(e.Name, value))
	case value == e.Name && e.offers("Value"): // a slider's tooltip is its number
		e.Name, e.Value = "", value
	case value != e.Name:
		e.Value = value
	}
	if e.Role == "text" && !is.has(editable) {
		return e
	}
	if is.has(focusable|editable|selectable) || e.offers("Action") || e.offers("Value") {
		e.Key = o.Owner + string(o.Path)
	}
	e.States = e.stateWords()
	return e
}

func (w *walk) nameOf(ctx context.Context, o object) string {
	name := attribute[string](ctx, w.access, o, "Accessible", "Name")
	if name != "" {
		return fmt.Sprintf("%.*s", longestValue, name)
	}
	const labelledBy = 2
	relations, _ := ask[[]struct {
		Kind    uint32
		Targets []object
	}](ctx, w.access, o, "Accessible.GetRelationSet")
	for _, relation := range relations {
		if relation.Kind == labelledBy && len(relation.Targets) > 0 {
			return fmt.Sprintf("%.*s", longestValue, attribute[string](ctx, w.access, relation.Targets[0], "Accessible", "Name"))
		}
	}
	return fmt.Sprintf("%.200s", attribute[string](ctx, w.access, o, "Accessible", "Description")) // its tooltip
}

// valueOf never asks for a password's text, which some toolkits would give.
func (w *walk) valueOf(ctx context.Context, e Element) string {
	if e.offers("Text") {
		length := attribute[int32](ctx, w.access, e.object, "Text", "CharacterCount")
		switch {
		case length <= 0:
			return ""
		case e.password:
			return mask
		case w.gtk4 && e.Role == "textbox" && !e.states.has(multiLine):
			return withheld
		}
		text, _ := ask[string](ctx, w.access, e.object, "Text.GetText", int32(0), min(length, longestValue))
		if length > longestValue {
			text += "…"
		}
		return strings.ReplaceAll(text, "\uFFFC", "") // it stands for a child
	}
	if e.offers("Value") {
		return strconv.FormatFloat(attribute[float64](ctx, w.access, e.object, "Value", "CurrentValue"), 'g', 6, 64)
	}
	return ""
}

func (e Element) stateWords() (words []string) {
	for _, state := range []struct {
		word  string
		holds bool
	}{
		{"password", e.password}, {"checked", e.states.has(checked)}, {"checked=mixed", e.states.has(mixed)}, {"pressed", e.states.has(pressed)},
		{"selected", e.states.has(selected)}, {"expanded", e.states.has(expanded)}, {"collapsed", e.states.has(expandable) && !e.states.has(expanded)},
		{"disabled", e.Key != "" && !e.states.has(sensitive)}, {"focused", e.states.has(focused)},
	} {
		if state.holds {
			words = append(words, state.word)
		}
	}
	return words
}

func onlyLetters(r rune) rune {
	if r < 'a' || r > 'z' {
		return -1
	}
	return r
}
