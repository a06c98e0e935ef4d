package settings

import (
	"bytes"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// written says what a setting of each kind looks like in the file.
var written = map[reflect.Kind]string{
	reflect.String: "text in quotes",
	reflect.Int:    "a whole number",
	reflect.Bool:   "true or false",
	reflect.Slice:  `a list in brackets, such as ["Ctrl+Shift+K"]`,
}

// mistyped finds a value of the wrong kind, which the decoder would describe by its Go type.
func mistyped(content []byte) *fault {
	var file map[string]any
	if toml.Unmarshal(bytes.TrimPrefix(content, bom), &file) != nil {
		return nil
	}
	for _, section := range slices.Sorted(maps.Keys(file)) {
		sectionType := typeIn(reflect.TypeFor[Settings](), section)
		if sectionType == nil {
			continue
		}
		values, isTable := file[section].(map[string]any)
		if !isTable {
			return &fault{section, "", "must be a section, headed [" + section + "]"}
		}
		for _, name := range slices.Sorted(maps.Keys(values)) {
			want := typeIn(sectionType, name)
			inner, dotted := values[name].(map[string]any)
			switch {
			case want == nil || fits(values[name], want):
			case dotted && len(inner) > 0 && sectionType.Kind() == reflect.Map:
				whole := name + "." + slices.Min(slices.Collect(maps.Keys(inner)))
				return &fault{section, name, `goes on after a dot, so its name needs quotes: "` + whole + `"`}
			default:
				return &fault{section, name, "must be " + written[want.Kind()]}
			}
		}
	}
	return nil
}

// typeIn is nil if there is no such setting.
func typeIn(table reflect.Type, name string) reflect.Type {
	if table.Kind() == reflect.Map {
		return table.Elem()
	}
	for field := range table.Fields() {
		if strings.EqualFold(field.Tag.Get("toml"), name) {
			return field.Type
		}
	}
	return nil
}

func fits(value any, want reflect.Type) bool {
	switch value := value.(type) {
	case []any:
		return want.Kind() == reflect.Slice && !slices.ContainsFunc(value, func(item any) bool { return !fits(item, want.Elem()) })
	case int64:
		return want.Kind() == reflect.Int
	}
	return reflect.TypeOf(value).Kind() == want.Kind()
}
