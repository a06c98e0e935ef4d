package edit

import (
	"bytes"
	"encoding/json"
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
	texts      []string // the value, if it is a string, or else its items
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
			all = append(all, statement{key: slices.Concat(table, key), texts: textsOf(node.Value()), first: line})
		default:
			table = key
			all = append(all, statement{key: key, header: true, first: line})
		}
	}
	endLast(len(lines))
	return all
}

func textsOf(value *unstable.Node) (texts []string) {
	if value.Kind != unstable.Array {
		return []string{string(value.Data)}
	}
	for items := value.Children(); items.Next(); {
		if items.Node().Kind != unstable.Comment {
			texts = append(texts, string(items.Node().Data))
		}
	}
	return texts
}

func (tomlDialect) locate(lines []string, key []string) (own []int, runs launch) {
	for _, s := range statementsOf(lines) {
		if !s.under(key) {
			continue
		}
		for i := s.first; i < s.end; i++ {
			own = append(own, i)
		}
		switch strings.Join(s.key[len(key):], ".") {
		case "command":
			runs.Command = strings.Join(s.texts, " ")
		case "args":
			runs.Args = s.texts
		}
	}
	return own, runs
}

func (tomlDialect) obstacles([]string) []int { return nil }

func (tomlDialect) render(_ []string, e Edit) []string {
	block := []string{"[" + strings.Join(e.Key, ".") + "]"}
	for _, f := range fieldsOf(e.Value) {
		block = append(block, assignments(nil, f)...)
	}
	return block
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

// assignments writes an object with dotted keys. JSON's other values are TOML as they stand.
func assignments(within []string, f field) (lines []string) {
	key := append(slices.Clone(within), f.name)
	if f.isObject() || f.value == "" {
		for _, inner := range fieldsOf(f.value) {
			lines = append(lines, assignments(key, inner)...)
		}
		return lines
	}
	for i, name := range key {
		if !bareKey.MatchString(name) {
			key[i] = fmt.Sprintf("%q", name)
		}
	}
	return []string{strings.Join(key, ".") + " = " + f.value}
}

// update goes into an object value by value, and there leaves alone what the person has set.
func (t tomlDialect) update(lines []string, to Edit, changed []field) []string {
	for _, f := range changed {
		lines = t.change(lines, to.Key, f, false)
	}
	return lines
}

func (t tomlDialect) change(lines, table []string, f field, nested bool) []string {
	key := append(slices.Clone(table), f.name)
	if f.isObject() {
		for _, inner := range changedFields(f.was, f.value) {
			lines = t.change(lines, key, inner, true)
		}
		return lines
	}
	var written string
	_ = json.Unmarshal([]byte(f.was), &written) // nested values are strings
	if nested && slices.ContainsFunc(statementsOf(lines), func(s statement) bool { return s.under(key) && !slices.Equal(s.texts, []string{written}) }) {
		return lines
	}
	old, _ := t.locate(lines, key)
	header, at := nearestTable(lines, table)
	if len(old) > 0 && old[0] < at {
		at = old[0]
	}
	head := without(lines[:at], func(i int) bool { return slices.Contains(old, i) })
	for i := range old {
		old[i] -= at
	}
	return slices.Concat(head, ended(assignments(table[len(header):], f), lineEnding(lines[0])), withoutBlock(lines[at:], old))
}

// nearestTable gives the longest header that key lies under, and the line after that table's last assignment.
func nearestTable(lines, key []string) (header []string, end int) {
	end, inside := len(lines), false
	for _, s := range statementsOf(lines) {
		if s.header {
			if inside = len(s.key) > len(header) && (statement{key: key}).under(s.key); inside {
				header = s.key
			}
		}
		if inside {
			end = s.end
		}
	}
	return header, end
}
