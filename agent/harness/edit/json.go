package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

type jsonDocument struct {
	root    hujson.Value
	style   style
	hollows []Hollow // each after the one that holds it
}

func parseJSON(text string, hollows []Hollow) (document, error) {
	d := &jsonDocument{style: style{newline: lineEnding(text), indent: "  "}, hollows: slices.Clone(hollows)}
	if holdsNoValue(text) {
		d.hollows = []Hollow{{Was: text}}
		text = d.seeded(text)
	}
	var err error
	if d.root, err = hujson.Parse([]byte(text)); err != nil {
		// A comment may end the file with no newline, which the parser does not take.
		if d.root, _ = hujson.Parse([]byte(text + "\n")); !strings.HasSuffix(string(d.root.AfterExtra), "\n") || d.root.String() != text+"\n" {
			// A bad value is quoted whole, and may be a secret.
			place, _, quoted := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), "invalid literal")
			if quoted {
				place += "a value is not valid JSON"
			}
			return nil, errors.New(place)
		}
		d.root.AfterExtra = d.root.AfterExtra[:len(d.root.AfterExtra)-1]
	}
	object, ok := d.root.Value.(*hujson.Object)
	if !ok {
		return nil, errors.New("it holds no JSON object")
	}
	if len(object.Members) > 0 {
		if indent, ownLine := indentOf(object.Members[0].Name.BeforeExtra); ownLine {
			d.style.indent = indent
		}
	}
	return d, nil
}

func holdsNoValue(text string) bool { return hujson.Extra(text + "\n").IsValid() }

// seeded gives an object to a file that has none.
func (d *jsonDocument) seeded(blank string) string {
	if blank != "" && !strings.HasSuffix(blank, "\n") {
		blank += d.style.newline
	}
	return blank + "{}" + d.style.newline
}

func (d *jsonDocument) find(key []string) *hujson.Value {
	v := &d.root
	for _, name := range key {
		if v = memberOf(v, name); v == nil {
			return nil
		}
	}
	return v
}

func (d *jsonDocument) tenant(e Edit) tenant {
	v := d.find(e.Key)
	switch {
	case v == nil:
		return nobody
	case e.Mark != "":
		if spare := v.Clone(); removeMarked(&spare, e.Mark) {
			return alcove
		}
		return nobody
	}
	if d.launch(e).Command == launchOf(e).Command {
		return alcove
	}
	return person
}

func (d *jsonDocument) launch(e Edit) launch {
	entry := d.find(e.Key).Clone()
	entry.Minimize()
	return launchOf(Edit{Value: entry.String()})
}

func (d *jsonDocument) add(e Edit) (was *string, err error) {
	if e.Mark != "" {
		list, err := d.reach(e.Key, "[]")
		if err != nil {
			return nil, err
		}
		return nil, d.style.append(list, len(e.Key), "", e.Value)
	}
	last := len(e.Key) - 1
	object, err := d.reach(e.Key[:last], "{}")
	if err != nil {
		return nil, err
	}
	if theirs := memberOf(object, e.Key[last]); theirs != nil {
		was = new(bare(theirs))
	}
	return was, d.style.set(object, last, e.Key[last], e.Value)
}

// reach gives the container at key, which is like empty. It makes those that are missing.
func (d *jsonDocument) reach(key []string, empty string) (*hujson.Value, error) {
	v := d.find(key)
	if v == nil || v.Value.Kind() == 'n' {
		last := len(key) - 1
		parent, err := d.reach(key[:last], "{}")
		if err != nil {
			return nil, err
		}
		d.noteHollow(key, bare(v))
		if err := d.style.set(parent, last, key[last], empty); err != nil {
			return nil, err
		}
		return d.find(key), nil
	}
	if byte(v.Value.Kind()) != empty[0] {
		return nil, fmt.Errorf("%q is not %s", strings.Join(key, "."), map[string]string{"{}": "an object", "[]": "a list"}[empty])
	}
	if len(slotsOf(v)) == 0 {
		d.noteHollow(key, bare(v))
	}
	return v, nil
}

func (d *jsonDocument) noteHollow(key []string, was string) {
	if !slices.ContainsFunc(d.hollows, func(h Hollow) bool { return slices.Equal(h.Key, key) }) {
		d.hollows = append(d.hollows, Hollow{Key: key, Was: was})
	}
}

func (d *jsonDocument) update(to Edit, changed []field) error {
	if to.Mark != "" {
		removeMarked(d.find(to.Key), to.Mark)
		_, err := d.add(to)
		return err
	}
	return d.change(d.find(to.Key), len(to.Key), changed)
}

func (d *jsonDocument) change(object *hujson.Value, depth int, changed []field) error {
	for _, f := range changed {
		if inner := memberOf(object, f.name); f.isObject() && inner != nil && inner.Value.Kind() == '{' {
			if err := d.change(inner, depth+1, changedFields(f.was, f.value)); err != nil {
				return err
			} else if len(slotsOf(inner)) > 0 {
				continue
			}
		}
		if f.value == "" {
			removeMember(object, f.name)
		} else if err := d.style.set(object, depth, f.name, f.value); err != nil {
			return err
		}
	}
	return nil
}

func (d *jsonDocument) remove(e Edit) error {
	v := d.find(e.Key)
	switch {
	case v == nil && e.Was != nil:
		_, err := d.add(Edit{Key: e.Key, Value: *e.Was})
		return err
	case v == nil:
	case e.Mark != "":
		removeMarked(v, e.Mark)
	case e.Was != nil:
		return replace(v, *e.Was)
	default:
		removeMember(d.find(e.Key[:len(e.Key)-1]), e.Key[len(e.Key)-1])
	}
	return nil
}

// removeMarked takes out the item that is mark, or has it as a member. In a group, it takes out
// only that item, and the group too if it was the last.
func removeMarked(list *hujson.Value, mark string) (found bool) {
	if list.Value.Kind() != '[' {
		return false
	}
	for i, item := range slices.Backward(slotsOf(list)) {
		text, _ := stringOf(item.value)
		goes := text == mark
		for _, member := range slotsOf(item.value) {
			if text, _ := stringOf(member.value); text == mark {
				goes = true
			} else if removeMarked(member.value, mark) {
				found, goes = true, len(slotsOf(member.value)) == 0
			}
		}
		if goes {
			removeSlot(list, i)
		}
		if goes || found {
			return true
		}
	}
	return false
}

// finish puts back each hollow that is empty again, the innermost first.
func (d *jsonDocument) finish() (string, []Hollow, error) {
	var inUse []Hollow
	slices.SortStableFunc(d.hollows, func(a, b Hollow) int { return len(a.Key) - len(b.Key) })
	for _, h := range slices.Backward(d.hollows) {
		switch v := d.find(h.Key); {
		case v == nil || closingOf(v) == nil:
		case len(slotsOf(v)) > 0 || !sameComments(*closingOf(v), h.Was):
			inUse = slices.Insert(inUse, 0, h)
		case len(h.Key) == 0 && holdsNoValue(h.Was):
			if *closingOf(v) = nil; d.root.String() == d.seeded(h.Was) {
				return h.Was, nil, nil
			}
		case h.Was == "":
			removeMember(d.find(h.Key[:len(h.Key)-1]), h.Key[len(h.Key)-1])
		default:
			if err := replace(v, h.Was); err != nil {
				return "", nil, err
			}
		}
	}
	return d.root.String(), inUse, nil
}

// sameComments says whether an empty container has none but those that it had.
func sameComments(inside hujson.Extra, was string) bool {
	comments := strings.TrimSpace(string(inside))
	return comments == "" || strings.Contains(was, comments)
}
