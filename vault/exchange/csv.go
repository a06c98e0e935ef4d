package exchange

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"alcove/problem"
	"alcove/vault"
)

// mostTitleRows is how far down a header is looked for.
const mostTitleRows = 100

// What each program calls a column, in lower case and without spaces or punctuation.
var (
	urlColumn      = []string{"url", "loginuri", "website", "urls", "loginurl"}
	usernameColumn = []string{"username", "loginusername", "login", "loginname"}
	passwordColumn = []string{"password", "loginpassword"}
	nameColumn     = []string{"name", "title"}
	noteColumn     = []string{"note", "notes", "extra", "notesplain", "comments"}
	totpColumn     = []string{"totp", "logintotp", "otpauth", "otpurl", "otpsecret", "onetimepassword"}
)

// header has the place of each column by its name.
type header map[string]int

func headerOf(cells []string) header {
	h := header{}
	for i, cell := range slices.Backward(cells) {
		h[strings.ToLower(strings.Join(strings.FieldsFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), ""))] = i
	}
	return h
}

func (h header) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { _, ok := h[name]; return ok })
}

// cell is empty in a row that stops short.
func (h header) cell(cells []string, names ...string) string {
	for _, name := range names {
		if i, ok := h[name]; ok && i < len(cells) && cells[i] != "" {
			return cells[i]
		}
	}
	return ""
}

// findHeader gives the first row that names the columns, whichever separator that takes.
func findHeader(text string) (names []string, after scanner, err error) {
	err = problem.Bad("it has no header that names a password column and an address column")
	for line := 1; text != "" && line <= mostTitleRows; line++ {
		end := strings.IndexAny(text, "\r\n")
		if end < 0 {
			end = len(text)
		}
		rest := strings.TrimPrefix(strings.TrimPrefix(text[end:], "\r"), "\n")
		for _, separator := range []byte(",;\t|") {
			names, _ = (&scanner{rest: text[:end], separator: separator, line: line}).row()
			if h := headerOf(names); h.has(passwordColumn...) && h.has(urlColumn...) {
				padded := !slices.ContainsFunc(names[1:], func(name string) bool { return !strings.HasPrefix(name, " ") })
				return names, scanner{rest, separator, line + 1, padded}, nil
			} else if h.has(passwordColumn...) && len(names) > 1 {
				err = problem.Bad("its header, on line %d, names no address column, such as url", line)
			}
		}
		text = rest
	}
	return nil, after, err
}

func parseCSV(text string) (rows []Row, err error) {
	names, s, err := findHeader(text)
	if err != nil {
		return nil, err
	}
	h := headerOf(names)
	for s.rest != "" {
		line := s.line
		cells, err := s.row()
		switch {
		case err != nil:
			return nil, err
		case isBlank(cells) || slices.Equal(cells, names): // two exports joined have a second header
		case len(cells) > len(names) && !isBlank(cells[len(names):]):
			rows = append(rows, Row{Place: fmt.Sprint("line ", line), Skipped: "it has more cells than the header, so a separator in it lacks its quotes"})
		default:
			rows = append(rows, h.item(cells).row(fmt.Sprint("line ", line)))
		}
		if len(rows) > mostRows {
			return nil, errTooManyRows
		}
	}
	return rows, nil
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

func (h header) item(cells []string) item {
	cell := func(names ...string) string { return h.cell(cells, names...) }
	it := item{Login: vault.Login{
		Name: cell(nameColumn...), Username: cmp.Or(cell(usernameColumn...), cell("email")), Password: cell(passwordColumn...),
		Note: cell(noteColumn...), TOTP: cell(totpColumn...),
	}}
	if millis, err := strconv.ParseInt(cell("timepasswordchanged"), 10, 64); err == nil {
		it.Changed = time.UnixMilli(millis)
	}
	if email := cell("email"); email != it.Username {
		it.addNote("Email", email)
	}
	it.addNote("Second username", cell("username2"))
	it.addNote("Third username", cell("username3"))
	it.addNote("", cell("fields"))

	it.retired = strings.EqualFold(strings.TrimSpace(cell("archived")), "true") || strings.Contains(strings.ToLower(cell("group")), "recycle bin")

	address := strings.TrimSpace(cell(urlColumn...))
	bitwarden, proton, lastPass := h.has("loginuri"), h.has("vault") && h.has("type"), h.has("extra") || h.has("grouping")
	if it.addresses = []string{address}; bitwarden || proton {
		it.addresses = splitAddresses(address)
		it.kind = kinds[strings.ToLower(strings.TrimSpace(cell("type")))]
	}
	if lastPass && strings.EqualFold(strings.TrimSuffix(address, "/"), "http://sn") {
		it.kind = "a note or a card"
	}
	if lastPass && strings.Contains(it.Password, "&amp;") {
		it.warnings = append(it.warnings, `its password has "&amp;", which some LastPass exports write for "&"; it was kept as it is`)
	}
	return it
}
