// Package address decides whether typed text is an address or a search, as Chromium's address
// bar does. It looks nothing up.
package address

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"alcove/origin"
	"alcove/problem"
	"alcove/tilde"
)

// MaxLength is the most text that is accepted, in bytes.
const MaxLength = 64 << 10

// The kinds of Destination.
const (
	KindURL    = "url"
	KindSearch = "search"
)

// Destination is where typed text leads.
type Destination struct {
	Kind string
	URL  string
}

// Resolve returns what the command dock does with text, under the default settings.
func Resolve(text string) (Destination, error) {
	destination, _, err := Searches{}.Resolve(text)
	return destination, err
}

// Parse is Resolve for text that has to be an address. Its error says why text is not one.
func Parse(text string) (string, error) {
	text, err := tidy(text)
	if err != nil {
		return "", err
	}
	address, err := locate(text)
	if err != nil {
		return "", problem.Bad("%s is not an address: %v", quote(text), err).
			WithHint("write it in full, such as https://example.com/")
	}
	return address, nil
}

func tidy(text string) (string, error) {
	if len(text) > MaxLength {
		return "", problem.Bad("the address is too long: %d bytes, and the limit is %d", len(text), MaxLength)
	}
	text = strings.TrimSpace(strings.ToValidUTF8(text, "\uFFFD"))
	if text == "" {
		return "", problem.Bad("the address is empty")
	}
	return text, nil
}

var (
	errScript = errors.New("javascript: addresses are never run")
	errScheme = errors.New("its scheme is not one that Alcove opens")
	errWords  = errors.New("it reads as words to search for")
)

// schemePrefix wants something right after the colon: "file: not found" is a search.
var schemePrefix = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*):(\S(?s:.*))`)

func locate(text string) (string, error) {
	if path := tilde.Expand(text); filepath.IsAbs(path) && text != "~" {
		return tilde.FileURL(path).String(), nil
	}
	match := schemePrefix.FindStringSubmatch(text)
	if match == nil {
		return guess(text)
	}
	switch scheme, rest := strings.ToLower(match[1]), match[2]; scheme {
	case "http", "https":
		parts, err := origin.Split(text)
		if err != nil {
			return "", err
		}
		return spell(parts), nil
	case "about", "chrome", "chrome-extension", "data", "mailto":
		return scheme + ":" + rest, nil
	case "file":
		return "file:" + escape(rest), nil
	case "view-source":
		return locateSource(rest)
	case "javascript":
		return "", errScript
	default:
		if strings.HasPrefix(rest, "/") {
			return "", errScheme
		}
		return guess(text) // what looked like a scheme may be host:port or user:password@host
	}
}

func locateSource(text string) (string, error) {
	const prefix = "view-source:"
	if strings.HasPrefix(strings.ToLower(text), prefix) {
		return "", errScheme
	}
	address, err := locate(text)
	if err != nil {
		return "", err
	}
	return prefix + address, nil
}

func spell(parts origin.Parts) string {
	address := parts.String()
	if parts.Credentials != "" {
		address = strings.Replace(address, "://", "://"+escape(parts.Credentials)+"@", 1)
	}
	path, tail := cutPath(parts.Rest)
	path = strings.TrimPrefix(strings.ReplaceAll(path, `\`, "/"), "/")
	return address + "/" + escape(path+tail)
}

// cutPath parts the path from the query and the fragment.
func cutPath(rest string) (path, tail string) {
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		return rest[:end], rest[end:]
	}
	return rest, ""
}

// escape encodes only what no part of an address may hold, and leaves existing escapes alone.
func escape(text string) string {
	var escaped strings.Builder
	for _, b := range []byte(text) {
		if b <= ' ' || b > '~' || b == '"' || b == '<' || b == '>' {
			fmt.Fprintf(&escaped, "%%%02X", b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return escaped.String()
}

// quote shortens text for an error. In a malformed address nobody can tell where a password
// begins, so all that comes before the last @ is left out.
func quote(text string) string {
	if at := strings.LastIndexByte(text, '@'); at >= 0 {
		text = "…" + text[at:]
	}
	if runes := []rune(text); len(runes) > 80 {
		text = string(runes[:80]) + "…"
	}
	return fmt.Sprintf("%q", text)
}
