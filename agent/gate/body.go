package gate

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"alcove/agent/secret"
)

const (
	mostFields  = 40
	longestLine = 400 // letters
	// largestBody is the most that is cut into fields, but for an upload.
	largestBody = 4 << 20
)

type field struct{ name, value string }

func (p *paused) body() (body []byte) {
	for _, entry := range p.Request.PostDataEntries {
		body = append(body, entry.Bytes...)
	}
	return body
}

// describeBody says what a request carries, a line for each field.
func describeBody(p *paused, secrets *secret.Masker) []string {
	body := p.body()
	if len(body) == 0 && p.Request.HasPostData {
		return []string{"A file or stream that Alcove cannot show"}
	}
	fields := parseBody(p.header("Content-Type"), body)
	var lines []string
	for _, f := range fields[:min(len(fields), mostFields)] {
		lines = append(lines, oneLine(secrets.Text(f.name)+": "+secrets.Field(f.name, f.value)))
	}
	if len(fields) > mostFields {
		lines = append(lines, fmt.Sprintf("and %d more fields", len(fields)-mostFields))
	}
	return lines
}

// parseBody goes by the body more than by its label: beacons send forms and JSON as text/plain.
func parseBody(contentType string, body []byte) []field {
	kind, parameters, _ := mime.ParseMediaType(contentType)
	text := string(body)
	switch {
	case len(body) == 0:
		return nil
	case kind == "multipart/form-data":
		return multipartFields(body, parameters["boundary"])
	case len(body) > largestBody:
		return []field{{"data", fmt.Sprintf("%d bytes", len(body))}}
	case json.Valid(body):
		var value any
		decoder := json.NewDecoder(bytes.NewReader(body))
		decoder.UseNumber()
		_ = decoder.Decode(&value)
		return appendJSON(nil, "", value)
	case !utf8.Valid(body):
		return []field{{"data", fmt.Sprintf("%d bytes", len(body))}}
	case kind == "application/x-www-form-urlencoded" || strings.Contains(text, "="):
		return formFields(text)
	}
	return []field{{"text", text}}
}

func formFields(text string) (fields []field) {
	decode := func(s string) string {
		if plain, err := url.QueryUnescape(s); err == nil {
			return plain
		}
		return s
	}
	for pair := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '&' || r == '\r' || r == '\n' }) {
		name, value, _ := strings.Cut(pair, "=")
		fields = append(fields, field{decode(name), decode(value)})
	}
	return fields
}

func multipartFields(body []byte, boundary string) (fields []field) {
	parts := multipart.NewReader(bytes.NewReader(body), boundary)
	for {
		part, err := parts.NextPart()
		if err == io.EOF {
			return fields
		}
		if err != nil {
			return append(fields, field{"data", "more that Alcove cannot read"})
		}
		value, _ := io.ReadAll(part)
		if part.FileName() != "" {
			value = []byte("the file " + part.FileName())
		}
		fields = append(fields, field{part.FormName(), string(value)})
	}
}

func appendJSON(fields []field, path string, value any) []field {
	if len(path) > longestLine { // each field below would have a copy; its end says what it is
		path = "…" + strings.ToValidUTF8(path[len(path)-longestLine/4:], "")
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			fields = appendJSON(fields, strings.TrimPrefix(path+"."+key, "."), value[key])
		}
	case []any:
		for i, element := range value {
			fields = appendJSON(fields, fmt.Sprintf("%s[%d]", path, i), element)
		}
	case nil:
		return append(fields, field{path, "null"})
	default:
		if path == "" {
			path = "text"
		}
		return append(fields, field{path, fmt.Sprint(value)})
	}
	return fields
}

// oneLine drops line breaks and direction marks, with which a page could forge another line.
func oneLine(text string) string {
	letters := []rune(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text))
	if len(letters) <= longestLine {
		return string(letters)
	}
	return fmt.Sprintf("%s… (%d more characters)", string(letters[:longestLine]), len(letters)-longestLine)
}
