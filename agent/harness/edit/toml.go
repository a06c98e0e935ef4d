package edit

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

type tomlDialect struct{}

func (tomlDialect) check(text string) error {
	err := toml.Unmarshal([]byte(text), &struct{}{})
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return fmt.Errorf("line %d: %s", line, strings.TrimPrefix(syntax.Error(), "toml: "))
	}
	return err
}

// statement is a header or an assignment, on the lines from first up to end.
type statement struct {
	key        []string // from the root
	header     bool
	text       string // the value, if it is a string
	first, end int
}

func (s statement) under(key []string) bool {
	return len(s.key) >= len(key) && slices.Equal(s.key[:len(key)], key)
}

func statementsOf(lines []string) (all []statement) {
	text := []byte(strings.Join(lines, ""))
	parser := unstable.Parser{KeepComments: true}
	parser.Reset(text)
	var table []string
	var line, counted int
	// An expression ends with the last line that is not blank before the next, which may be a comment.
	endLast := func(next int) {
		if last := len(all) - 1; last >= 0 && all[last].end == 0 {
			for strings.TrimSpace(lines[next-1]) == "" {
				next--
			}
			all[last].end = next
		}
	}
	for parser.NextExpression() {
		node, start := parser.Expression(), 0
		var key []string
		if node.Kind == unstable.Comment {
			start = int(node.Raw.Offset)
		} else {
			for parts := node.Key(); parts.Next(); {
				key, start = append(key, string(parts.Node().Data)), int(parts.Node().Raw.Offset)
			}
		}
		line, counted = line+bytes.Count(text[counted:start], []byte("\n")), start
		endLast(line)
		switch node.Kind {
		case unstable.Comment:
		case unstable.KeyValue:
			all = append(all, statement{key: slices.Concat(table, key), text: string(node.Value().Data), first: line})
		default:
			table = key
			all = append(all, statement{key: key, header: true, first: line})
		}
	}
	endLast(len(lines))
	return all
}

func (tomlDialect) locate(lines []string, key []string) (own []int, command string) {
	for _, s := range statementsOf(lines) {
		if !s.under(key) {
			continue
		}
		for i := s.first; i < s.end; i++ {
			own = append(own, i)
		}
		if slices.Equal(s.key[len(key):], []string{"command"}) {
			command = s.text
		}
	}
	return own, command
}

func (tomlDialect) obstacles([]string) []int { return nil }

func (tomlDialect) render(_ []string, e Edit) []string {
	block := []string{"[" + strings.Join(e.Key, ".") + "]"}
	for _, f := range fieldsOf(e.Value) {
		block = append(block, assignments("", f)...)
	}
	return block
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

// assignments writes an object with dotted keys. JSON's other values are TOML as they stand.
func assignments(prefix string, f field) (lines []string) {
	name := f.name
	if !bareKey.MatchString(name) {
		name = fmt.Sprintf("%q", name)
	}
	if f.value != "" && f.value[0] != '{' {
		return []string{prefix + name + " = " + f.value}
	}
	for _, inner := range fieldsOf(f.value) {
		lines = append(lines, assignments(prefix+name+".", inner)...)
	}
	return lines
}

func (t tomlDialect) update(lines []string, from, to Edit) []string {
	for _, f := range changedFields(from, to) {
		old, _ := t.locate(lines, append(slices.Clone(to.Key), f.name))
		at := endOfTable(lines, to.Key)
		if len(old) > 0 && old[0] < at {
			at = old[0]
		}
		head := without(lines[:at], func(i int) bool { return slices.Contains(old, i) })
		for i := range old {
			old[i] -= at
		}
		lines = slices.Concat(head, ended(assignments("", f), lineEnding(lines[0])), withoutBlock(lines[at:], old))
	}
	return lines
}

// endOfTable is the line after the last assignment that stands under the table's own header.
func endOfTable(lines []string, key []string) int {
	end, inside := len(lines), false
	for _, s := range statementsOf(lines) {
		if s.header {
			inside = slices.Equal(s.key, key)
		}
		if inside {
			end = s.end
		}
	}
	return end
}
