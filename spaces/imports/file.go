// Package imports reads what other browsers keep: their bookmark files, and their profiles. It
// changes none of it.
package imports

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"alcove/problem"
	"alcove/spaces/bookmarks"
)

const (
	largestFile = 100_000_000
	formats     = "Alcove reads exported bookmark HTML, Chromium's Bookmarks file and Arc's StorableSidebar.json"
)

// File reads a file of bookmarks, whose kind it tells by its content.
func File(path string) ([]*bookmarks.Item, error) {
	data, err := readLimited(path)
	if err == nil {
		var items []*bookmarks.Item
		if items, err = parse(data); err == nil {
			return items, nil
		}
	}
	failure := problem.From(err)
	return nil, problem.Bad("cannot import %s: %s", filepath.Base(path), failure.Message).WithHint("%s", failure.Hint)
}

func readLimited(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, os.ErrNotExist):
		return nil, problem.Bad("there is no file %s", path)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, problem.Bad("it is not an ordinary file").WithHint(formats)
	case info.Size() > largestFile:
		return nil, problem.Bad("it is over the limit of 100 MB")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, largestFile))
}

func parse(data []byte) ([]*bookmarks.Item, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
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
	sniffed, _, _ := strings.Cut(http.DetectContentType(data), ";")
	firstLine, _, _ := bytes.Cut(data, []byte("\n"))
	switch {
	case len(data) == 0:
		return "empty"
	case bytes.HasPrefix(data, []byte("SQLite format")):
		return "a database (import its browser's profile instead)"
	case bytes.HasPrefix(data, []byte("mozLz4")):
		return "a Firefox backup (export bookmarks as HTML instead)"
	case bytes.HasPrefix(data, []byte("bplist")):
		return "a property list (export bookmarks from Safari as HTML instead)"
	case sniffed == "application/pdf":
		return "a PDF"
	case sniffed == "application/zip" || sniffed == "application/x-gzip":
		return "an archive (unpack it first)"
	case strings.HasPrefix(sniffed, "image/"):
		return "an image"
	case bytes.IndexByte(data, 0) >= 0:
		return "binary data"
	case data[0] == '{' || data[0] == '[' || data[0] == '<':
		return ""
	case bytes.ContainsAny(firstLine, ",;\t") && bytes.Contains(bytes.ToLower(firstLine), []byte("password")):
		return "a CSV file of passwords"
	case bytes.ContainsAny(firstLine, ",;\t"):
		return "a CSV file"
	}
	return "plain text"
}
