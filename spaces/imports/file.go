// Package imports reads what other browsers keep: their bookmark files, and their profiles. It
// changes none of it.
package imports

import (
	"bytes"
	"cmp"
	"path/filepath"
	"unicode/utf8"

	"alcove/intake"
	"alcove/problem"
	"alcove/spaces/bookmarks"
)

const formats = "Alcove reads exported bookmark HTML, Chromium's Bookmarks file and Arc's StorableSidebar.json"

// File reads a file of bookmarks, whose kind it tells by its content.
func File(path string) ([]*bookmarks.Item, error) {
	data, err := intake.Read(path)
	if err == nil {
		var items []*bookmarks.Item
		if items, err = parse(data); err == nil {
			return items, nil
		}
	}
	failure := problem.From(err)
	return nil, problem.Bad("cannot import %s: %s", filepath.Base(path), failure.Message).WithHint("%s", cmp.Or(failure.Hint, formats))
}

func parse(data []byte) ([]*bookmarks.Item, error) {
	text, err := intake.Text(data)
	if text = bytes.TrimSpace(text); err != nil {
		return nil, err
	}
	kind := kindOf(text)
	switch {
	case kind != "":
		return nil, problem.Bad("it is %s, not a file of bookmarks", kind).WithHint(formats)
	case !utf8.Valid(text):
		return nil, problem.Bad("its text is not UTF-8").WithHint("export it again, or save it as UTF-8")
	case text[0] == '{' || text[0] == '[':
		return parseJSON(text)
	}
	return parseNetscape(text)
}

// kindOf names what a file is, or gives "" for one that may hold bookmarks.
func kindOf(data []byte) string {
	firstLine, _, _ := bytes.Cut(data, []byte("\n"))
	switch other := intake.NotText(data); {
	case bytes.HasPrefix(data, []byte("SQLite format")):
		return "a database (import its browser's profile instead)"
	case bytes.HasPrefix(data, []byte("mozLz4")):
		return "a Firefox backup (export bookmarks as HTML instead)"
	case bytes.HasPrefix(data, []byte("bplist")):
		return "a property list (export bookmarks from Safari as HTML instead)"
	case other != "":
		return other
	case data[0] == '{' || data[0] == '[' || data[0] == '<':
		return ""
	case bytes.ContainsAny(firstLine, ",;\t") && bytes.Contains(bytes.ToLower(firstLine), []byte("password")):
		return "a CSV file of passwords"
	case bytes.ContainsAny(firstLine, ",;\t"):
		return "a CSV file"
	}
	return "plain text"
}
