package settings

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"alcove/problem"
	"alcove/whole"
)

// Change sets one setting. A nil Value removes it, which brings its default back.
type Change struct {
	Section, Name string
	Value         any
}

// Edit rewrites one setting's line, and leaves the comments and the rest as they are. It writes
// nothing if the file is broken, before the change or after.
func Edit(path string, change Change, commands []string) error {
	return EditAll(path, []Change{change}, commands)
}

// EditAll is Edit for several settings, of which it changes all or none.
func EditAll(path string, changes []Change, commands []string) error {
	content, err := readFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		content, err = template, nil
	}
	if err != nil {
		return err
	}
	if _, err := parse(path, content, commands); err != nil {
		return err
	}
	for _, change := range changes {
		if content, err = changed(path, content, change, commands); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // people keep their settings in a repository, and link to them
	}
	return whole.WriteFile(path, content, 0o600)
}

// Check says whether a setting can have a value.
func Check(change Change) error {
	_, err := changed("", template, change, nil)
	return err
}

func changed(path string, content []byte, change Change, commands []string) ([]byte, error) {
	edited, err := rewrite(content, change)
	if text, _ := change.Value.(string); err != nil || !utf8.ValidString(text) {
		return nil, problem.Bad("%s.%s cannot have that value", change.Section, change.Name)
	}
	if s, err := decode(edited); err != nil && !isTOML(edited) || err == nil && !othersAreEqual(content, edited, change) {
		return nil, problem.New("%s writes %s.%s in a form that Alcove does not edit", path, change.Section, change.Name).WithHint("change it in that file")
	} else if fault := mistyped(edited); fault != nil {
		return nil, problem.Bad("%v", fault)
	} else if err != nil {
		return nil, problem.Bad("there is no setting %s.%s that takes such a value", change.Section, change.Name)
	} else if fault := s.tidy(commands); fault != nil {
		return nil, problem.Bad("%v", fault)
	}
	return edited, nil
}

func isTOML(content []byte) bool { return tables(content) != nil }

// tables gives a file's values by section and name, in lower case; nil if it is not TOML.
func tables(content []byte) map[[2]string]any {
	var file map[string]map[string]any
	if toml.Unmarshal(bytes.TrimPrefix(content, bom), &file) != nil {
		return nil
	}
	values := map[[2]string]any{}
	for section, settings := range file {
		for name, value := range settings {
			values[[2]string{strings.ToLower(section), strings.ToLower(name)}] = value
		}
	}
	return values
}

func othersAreEqual(before, after []byte, change Change) bool {
	was, now, key := tables(before), tables(after), [2]string{strings.ToLower(change.Section), strings.ToLower(change.Name)}
	_, present := now[key]
	delete(was, key)
	delete(now, key)
	return present == (change.Value != nil) && reflect.DeepEqual(was, now)
}

func rewrite(content []byte, change Change) ([]byte, error) {
	ending := "\n"
	if bytes.Contains(content, []byte("\r\n")) {
		ending = "\r\n"
	}
	var written []string
	if change.Value != nil {
		line, err := toml.Marshal(map[string]any{change.Name: change.Value})
		if err != nil {
			return nil, err
		}
		written = []string{strings.TrimSpace(string(line))}
	}
	lines := strings.Split(strings.TrimRight(string(content), "\r\n"), ending)
	switch at := locate(lines, change.Section, change.Name); {
	case at.first >= 0:
		if len(written) > 0 {
			written[0] += commentOf(lines[at.last])
		}
		lines = slices.Replace(lines, at.first, at.last+1, written...)
	case at.sectionEnd >= 0:
		lines = slices.Insert(lines, at.sectionEnd+1, written...)
	case written != nil:
		lines = append(lines, "", "["+change.Section+"]", written[0])
	}
	return []byte(strings.Join(lines, ending) + ending), nil
}

// place is where a setting stands, and the last line of its section; each is -1 if there is none.
type place struct{ first, last, sectionEnd int }

// locate reads each statement by itself, so that quotes and lists of several lines are TOML's own business.
func locate(lines []string, section, name string) place {
	found, inside := place{-1, -1, -1}, false
	for first := 0; first < len(lines); first++ {
		last, statement := first, map[string]any{}
		for last < len(lines) && toml.Unmarshal(bytes.TrimPrefix([]byte(strings.Join(lines[first:last+1], "\n")), bom), &statement) != nil {
			last++
		}
		if last == len(lines) {
			continue
		}
		text := strings.TrimLeft(lines[first], " \t"+string(bom))
		for key := range statement {
			if strings.HasPrefix(text, "[") {
				inside = strings.EqualFold(key, section)
			} else if inside && strings.EqualFold(key, name) {
				found.first, found.last = first, last
			}
		}
		if inside && text != "" {
			found.sectionEnd = last
		}
		first = last
	}
	return found
}

// commentOf gives the comment at the end of a statement of one line, with the space before it.
func commentOf(line string) string {
	for i, letter := range line {
		if letter == '#' && toml.Unmarshal([]byte(line[:i]), new(map[string]any)) == nil {
			return line[len(strings.TrimRight(line[:i], " \t")):]
		}
	}
	return ""
}
