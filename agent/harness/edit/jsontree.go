package edit

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// This file adds to and takes from hujson's tree so that the one undoes the other exactly, which
// the library's Patch does not promise.

// slot is a member of an object or an item of a list. before is the space and comments ahead of it.
type slot struct {
	before *hujson.Extra
	value  *hujson.Value
}

func slotsOf(v *hujson.Value) (slots []slot) {
	switch container := v.Value.(type) {
	case *hujson.Object:
		for i := range container.Members {
			slots = append(slots, slot{&container.Members[i].Name.BeforeExtra, &container.Members[i].Value})
		}
	case *hujson.Array:
		for i := range container.Elements {
			slots = append(slots, slot{&container.Elements[i].BeforeExtra, &container.Elements[i]})
		}
	}
	return slots
}

// closingOf is what comes before the closing bracket; nil for a value that has none.
func closingOf(v *hujson.Value) *hujson.Extra {
	switch container := v.Value.(type) {
	case *hujson.Object:
		return &container.AfterExtra
	case *hujson.Array:
		return &container.AfterExtra
	}
	return nil
}

// memberIndex finds the last of that name, which is the one that a harness reads.
func memberIndex(v *hujson.Value, name string) int {
	if object, ok := v.Value.(*hujson.Object); ok {
		for i, member := range slices.Backward(object.Members) {
			if nameOf(member) == name {
				return i
			}
		}
	}
	return -1
}

func memberOf(v *hujson.Value, name string) *hujson.Value {
	if i := memberIndex(v, name); i >= 0 {
		return &v.Value.(*hujson.Object).Members[i].Value
	}
	return nil
}

// bare is a value's text without what surrounds it.
func bare(v *hujson.Value) string {
	if v == nil {
		return ""
	}
	return hujson.Value{Value: v.Value}.String()
}

func replace(v *hujson.Value, text string) error {
	parsed, err := hujson.Parse([]byte(text))
	if err == nil {
		v.Value = parsed.Value
	}
	return err
}

// cutIndent splits off the last line break and the indent after it, or else the spaces at the end.
func cutIndent(extra hujson.Extra) (comments, space string) {
	comments = strings.TrimRight(string(extra), " \t")
	if trimmed, broken := strings.CutSuffix(comments, "\n"); broken {
		comments = strings.TrimSuffix(trimmed, "\r")
	}
	return comments, string(extra[len(comments):])
}

func indentOf(extra hujson.Extra) (indent string, ownLine bool) {
	_, space := cutIndent(extra)
	_, indent, ownLine = strings.Cut(space, "\n")
	return indent, ownLine
}

// style is how a file is laid out.
type style struct{ newline, indent string }

// layOut writes a value as its neighbours are written: on lines of its own, or on theirs.
func (s style) layOut(value string, before hujson.Extra) string {
	var laidOut bytes.Buffer
	margin, ownLine := indentOf(before)
	if !ownLine || json.Indent(&laidOut, []byte(value), margin, s.indent) != nil {
		return value
	}
	return strings.ReplaceAll(laidOut.String(), "\n", s.newline)
}

func (s style) set(object *hujson.Value, depth int, name, value string) error {
	i := memberIndex(object, name)
	if i < 0 {
		return s.append(object, depth, name, value)
	}
	at := slotsOf(object)[i]
	return replace(at.value, s.layOut(value, *at.before))
}

// append leaves a comment that follows the last member on that member's line.
func (s style) append(container *hujson.Value, depth int, name, value string) error {
	slots, closing := slotsOf(container), closingOf(container)
	comments, closingSpace := cutIndent(*closing)
	margin := s.newline + strings.Repeat(s.indent, depth)
	space := margin + s.indent
	var added hujson.Value
	if len(slots) == 0 {
		closingSpace = margin
	} else {
		last := slots[len(slots)-1]
		if _, ownSpace := cutIndent(*last.before); strings.Contains(ownSpace, "\n") == strings.Contains(closingSpace, "\n") {
			space = ownSpace
		} else if !strings.Contains(closingSpace, "\n") {
			space = " "
		}
		if last.value.AfterExtra != nil {
			added.AfterExtra = hujson.Extra{} // the file has trailing commas
		}
	}
	before := hujson.Extra(comments + space)
	if err := replace(&added, s.layOut(value, before)); err != nil {
		return err
	}
	*closing = hujson.Extra(closingSpace)
	switch into := container.Value.(type) {
	case *hujson.Object:
		if space != "" {
			added.BeforeExtra = hujson.Extra(" ")
		}
		into.Members = append(into.Members, hujson.ObjectMember{Name: hujson.Value{BeforeExtra: before, Value: hujson.String(name)}, Value: added})
	case *hujson.Array:
		added.BeforeExtra = before
		into.Elements = append(into.Elements, added)
	}
	return nil
}

func removeMember(object *hujson.Value, name string) {
	if i := memberIndex(object, name); i >= 0 {
		removeSlot(object, i)
	}
}

// removeSlot hands the comments around a slot to what follows it.
func removeSlot(container *hujson.Value, i int) {
	slots, next := slotsOf(container), closingOf(container)
	gone := slots[i]
	comments, space := cutIndent(*gone.before)
	switch {
	case i+1 < len(slots):
		next = slots[i+1].before
	case i > 0 && gone.value.AfterExtra == nil: // or the one before would get a trailing comma
		comments = string(slots[i-1].value.AfterExtra) + comments
		slots[i-1].value.AfterExtra = nil
	case i > 0 && slots[i-1].value.AfterExtra == nil:
		slots[i-1].value.AfterExtra = hujson.Extra{} // it gets the trailing comma back
	}
	rest := string(*next)
	if !gone.value.AfterExtra.IsStandard() {
		rest = string(gone.value.AfterExtra) + rest
	}
	if !hujson.Extra(comments).IsValid() && !strings.HasPrefix(strings.TrimLeft(rest, " \t\r"), "\n") {
		comments += space // it ends a line comment
	}
	*next = hujson.Extra(comments + rest)
	switch from := container.Value.(type) {
	case *hujson.Object:
		from.Members = slices.Delete(from.Members, i, i+1)
	case *hujson.Array:
		from.Elements = slices.Delete(from.Elements, i, i+1)
	}
}
