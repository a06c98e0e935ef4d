package edit

import (
	"encoding/json"
	"slices"

	"github.com/tailscale/hujson"
)

// field is a member of an entry. Its value is compact JSON, or empty for one that is to go.
type field struct{ name, value string }

// fieldsOf keeps the order. It gives nothing for a value that is no object.
func fieldsOf(value string) (fields []field) {
	parsed, _ := hujson.Parse([]byte(value))
	if object, ok := parsed.Value.(*hujson.Object); ok {
		parsed.Minimize()
		for _, member := range object.Members {
			fields = append(fields, field{nameOf(member), member.Value.String()})
		}
	}
	return fields
}

func changedFields(from, to Edit) (changed []field) {
	before, after := fieldsOf(from.Value), fieldsOf(to.Value)
	for _, f := range before {
		if !slices.ContainsFunc(after, func(other field) bool { return other.name == f.name }) {
			changed = append(changed, field{name: f.name})
		}
	}
	return append(changed, slices.DeleteFunc(after, func(f field) bool { return slices.Contains(before, f) })...)
}

func commandOf(e Edit) string {
	var entry struct{ Command string }
	_ = json.Unmarshal([]byte(e.Value), &entry) // what has no command is nobody's
	return entry.Command
}

func nameOf(member hujson.ObjectMember) string {
	name, _ := stringOf(&member.Name)
	return name
}

func stringOf(v *hujson.Value) (text string, isString bool) {
	if v == nil {
		return "", false
	}
	literal, ok := v.Value.(hujson.Literal)
	if !ok || literal.Kind() != '"' {
		return "", false
	}
	return literal.String(), true
}
