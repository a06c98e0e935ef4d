package gate

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"alcove/agent/secret"
)

func cardFor(contentType string, body []byte) []string {
	var p paused
	p.Request.Headers, p.Request.PostDataEntries = map[string]string{"Content-Type": contentType}, []struct{ Bytes []byte }{{body}}
	return describeBody(&p, &secret.Masker{})
}

func FuzzRequestBody(f *testing.F) {
	f.Add("application/x-www-form-urlencoded", []byte("a=1&b=%0A%zz&"+strings.Repeat("c=2&", mostFields)))
	f.Add("text/plain", []byte(`{"a":[1,{"b":null}],"c":"`+strings.Repeat("é", longestLine)+`"}`))
	f.Add("multipart/form-data; boundary=x", []byte("--x\r\nContent-Disposition: form-data; name=\"f\"; filename=\"a\"\r\n\r\n\xff\r\n--x--\r\n"))
	f.Fuzz(func(t *testing.T, contentType string, body []byte) {
		lines := cardFor(contentType, body)
		if len(lines) > mostFields+1 {
			t.Errorf("the card has %d lines", len(lines))
		}
		for _, line := range lines {
			if strings.ContainsAny(line, "\r\n") || utf8.RuneCountInString(line) > longestLine+50 {
				t.Errorf("the card has the line %q", line)
			}
		}
	})
}

func TestABodyCostsNoMoreThanItsSizeAndOnePastTheLimitIsNotRead(t *testing.T) {
	const count = 50_000
	// Each element's name would repeat the key: 5 GB in all.
	fields := parseBody("", []byte(`{"`+strings.Repeat("k", 2*count)+`":[`+strings.Repeat("0,", count)+`0]}`))
	if len(fields) != count+1 || len(fields[count].name) > 2*longestLine {
		t.Errorf("it has %d fields, the last with a name of %d bytes", len(fields), len(fields[len(fields)-1].name))
	}
	if got := cardFor("", []byte(strings.Repeat("a=1&", largestBody/4+1))); !slices.Equal(got, []string{"data: 4194308 bytes"}) {
		t.Errorf("the card has %.100q", got)
	}
}
