package edit

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// field is a member of an entry. Its value is compact JSON, or empty for one that is to go;
// was is likewise what Alcove had written.
type field struct{ name, value, was string }

func (f field) isObject() bool {
	return strings.HasPrefix(f.value, "{") || strings.HasPrefix(f.was, "{")
}

// fieldsOf keeps the order. It gives nothing for a value that is no object.
func fieldsOf(value string) (fields []field) {
	parsed, _ := hujson.Parse([]byte(value))
	if object, ok := parsed.Value.(*hujson.Object); ok {
		parsed.Minimize()
		for _, member := range object.Members {
			fields = append(fields, field{name: nameOf(member), value: member.Value.String()})
		}
	}
	return fields
}

func changedFields(from, to string) []field {
	fields := fieldsOf(to)
	for _, old := range fieldsOf(from) {
		if i := slices.IndexFunc(fields, func(f field) bool { return f.name == old.name }); i >= 0 {
			fields[i].was = old.value
		} else {
			fields = append(fields, field{name: old.name, was: old.value})
		}
	}
	return slices.DeleteFunc(fields, func(f field) bool { return f.value == f.was })
}

// launch is what an entry runs.
type launch struct {
	Command string
	Args    []string
}

func launchOf(e Edit) (l launch) {
	_ = json.Unmarshal([]byte(e.Value), &l) // what has no command is nobody's
	return l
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
