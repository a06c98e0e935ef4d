// Package intake reads a file that a person gives to an import, and names one of the wrong kind.
package intake

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"alcove/problem"
)

// Largest is the size limit, in bytes.
const Largest = 100_000_000

// Read refuses a file past the limit before reading any of it.
func Read(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, os.ErrNotExist):
		return nil, problem.Bad("there is no file %s", path)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, problem.Bad("it is not an ordinary file")
	case info.Size() > Largest:
		return nil, problem.Bad("it is over the limit of 100 MB")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, Largest))
}

// Text decodes data as its byte order mark says, and leaves it as it is if it has none.
func Text(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	return text, err
}

// NotText names what data is, or gives "" for text.
func NotText(data []byte) string {
	sniffed, _, _ := strings.Cut(http.DetectContentType(data), ";")
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return "empty"
	case bytes.HasPrefix(data, []byte("SQLite format")):
		return "a database"
	case sniffed == "application/pdf":
		return "a PDF"
	case sniffed == "application/zip" || sniffed == "application/x-gzip":
		return "an archive (unpack it first)"
	case strings.HasPrefix(sniffed, "image/"):
		return "an image"
	case bytes.IndexByte(data, 0) >= 0:
		return "binary data"
	}
	return ""
}
