package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"alcove/agent/policy"
	"alcove/problem"
	"alcove/shell"
	"alcove/shell/api"
)

// declarations holds an interface for each struct that has been met, by name.
type declarations map[string]string

type field struct {
	name     string
	optional bool
	kind     reflect.Type
}

func typeScript(commands []shell.Command) string {
	d := declarations{}
	d.nameOf(reflect.TypeFor[api.Message]())
	d.nameOf(reflect.TypeFor[api.Request]())
	var table strings.Builder
	for _, c := range commands {
		fmt.Fprintf(&table, "  %q: { args: %s; result: %s };\n", c.Name, d.nameOf(c.Args), d.nameOf(c.Result))
	}
	parts := []string{"// Generated from Go's types by `make generate`. Do not edit.\n", fmt.Sprintf("export const usualTabs = %d;\n", policy.UsualTabs)}
	for _, name := range slices.Sorted(maps.Keys(d)) {
		parts = append(parts, d[name])
	}
	return strings.Join(append(parts, "export interface Commands {\n"+table.String()+"}\n"), "\n")
}

func (d declarations) nameOf(t reflect.Type) string {
	switch t {
	case reflect.TypeFor[time.Time](), reflect.TypeFor[[]byte]():
		return "string"
	case reflect.TypeFor[json.RawMessage]():
		return "unknown"
	case reflect.TypeFor[problem.Error]():
		return d.declare("Problem", t)
	}
	switch t.Kind() {
	case reflect.String:
		return "string"
	case reflect.Bool:
		return "boolean"
	case reflect.Int, reflect.Int64, reflect.Float64:
		return "number"
	case reflect.Pointer:
		return d.nameOf(t.Elem())
	case reflect.Slice:
		return d.nameOf(t.Elem()) + "[]"
	case reflect.Struct:
		if t.PkgPath() == "alcove/vault" { // whose Status and Summary are not the only ones
			return d.declare("Vault"+t.Name(), t)
		}
		if t.PkgPath() == "alcove/agent/goals" && t.Name() != "Goal" {
			return d.declare("Goal"+t.Name(), t)
		}
		return d.declare(t.Name(), t)
	default:
		panic(fmt.Sprintf("no TypeScript type for %s", t))
	}
}

func (d declarations) declare(name string, t reflect.Type) string {
	var body strings.Builder
	for _, f := range fieldsOf(t) {
		switch kind := d.nameOf(f.kind); {
		case f.optional:
			fmt.Fprintf(&body, "  %s?: %s;\n", f.name, kind)
		case f.kind.Kind() == reflect.Pointer:
			fmt.Fprintf(&body, "  %s: %s | null;\n", f.name, kind)
		default:
			fmt.Fprintf(&body, "  %s: %s;\n", f.name, kind)
		}
	}
	declared := fmt.Sprintf("export interface %s {\n%s}\n", name, &body)
	if body.Len() == 0 {
		declared = fmt.Sprintf("export type %s = Record<string, never>;\n", name)
	}
	if d[name] != "" && d[name] != declared {
		panic("two types are named " + name)
	}
	d[name] = declared
	return name
}

// fieldsOf gives a struct's JSON fields, with those of embedded structs in their place.
func fieldsOf(t reflect.Type) (fields []field) {
	for _, f := range reflect.VisibleFields(t) {
		if name, options, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
			if options == "string" {
				f.Type = reflect.TypeFor[string]()
			}
			fields = append(fields, field{name, options == "omitempty" || options == "omitzero", f.Type})
		}
	}
	return fields
}
