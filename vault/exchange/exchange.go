// Package exchange reads the files in which browsers and password managers export logins, and
// writes Alcove's own. No error or remark quotes a cell that may be a secret.
package exchange

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"io"
	"path/filepath"
	"unicode/utf8"

	"alcove/intake"
	"alcove/problem"
	"alcove/vault"
)

const formats = "Alcove reads the CSV of Chrome, Firefox, Safari, Bitwarden, 1Password, LastPass, KeePassXC, Dashlane and Proton Pass, and Bitwarden's JSON"

// Row is one row of a CSV file, or one item of a JSON file.
type Row struct {
	Place    string // "line 5", "item 3"
	Name     string
	Logins   []vault.Login // one for each of its origins
	Skipped  string        // why it has none
	Warnings []string
	Retired  bool // it is archived, or in the bin
}

func (r Row) order() int {
	if r.Retired {
		return 1
	}
	return 0
}

// Read tells a file's kind by its content.
func Read(path string) ([]Row, error) {
	data, err := intake.Read(path)
	if err == nil {
		var rows []Row
		if rows, err = parse(data); err == nil {
			err = checkSize(rows)
		}
		if err == nil {
			return rows, nil
		}
	}
	failure := problem.From(err)
	return nil, problem.Bad("cannot import %s: %s", filepath.Base(path), failure.Message).WithHint("%s", cmp.Or(failure.Hint, formats))
}

// checkSize counts a row once for each of its addresses, as the vault would keep it.
func checkSize(rows []Row) error {
	count, size := 0, 0
	for _, row := range rows {
		for _, l := range row.Logins {
			count, size = count+1, size+len(l.Name)+len(l.Username)+len(l.Password)+len(l.Note)+len(l.TOTP)
			for _, e := range l.Earlier {
				size += len(e.Password) + 1
			}
			if count > mostRows || size > intake.Largest {
				return problem.Bad("with a login for each address of each row, it is over the limit of a million logins or 100 MB")
			}
		}
	}
	return nil
}

func parse(data []byte) ([]Row, error) {
	text, err := intake.Text(data)
	if err != nil {
		return nil, err
	}
	kind, start := intake.NotText(text), bytes.TrimSpace(text)
	switch {
	case bytes.HasPrefix(text, []byte{0x03, 0xd9, 0xa2, 0x9a}):
		kind = "a KeePass database (export it as CSV)"
	case bytes.HasPrefix(text, []byte("PK")) && bytes.Contains(text, []byte("xl/workbook")), bytes.Contains(text[:min(len(text), 100)], []byte("opendocument.spreadsheet")):
		kind = "a spreadsheet (save it as CSV)"
	case kind != "":
	case start[0] == '<':
		kind = "HTML or XML"
	case !utf8.Valid(text):
		return nil, problem.Bad("its text is not UTF-8, so its passwords cannot be read exactly").WithHint(`export it again, or save it as "CSV UTF-8"`)
	case start[0] == '{' || start[0] == '[':
		return parseBitwarden(start)
	default:
		return parseCSV(string(text))
	}
	return nil, problem.Bad("it is %s, not an export of passwords", kind)
}

// Write gives CSV that Read reads back exactly. No cell is altered to keep a spreadsheet from
// running it, because a password would then be another.
func Write(to io.Writer, logins []vault.Login) error {
	table := csv.NewWriter(to)
	_ = table.Write([]string{"name", "url", "username", "password", "note", "totp"}) // Error has any failure
	for _, l := range logins {
		_ = table.Write([]string{l.Name, l.Origin, l.Username, l.Password, l.Note, l.TOTP})
	}
	table.Flush()
	return table.Error()
}
