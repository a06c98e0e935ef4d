package tools

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"regexp"

	"github.com/google/jsonschema-go/jsonschema"
)

var (
	// formula is what a spreadsheet would run, in its full-width letters too.
	formula = regexp.MustCompile(`^(?:[\t\r\n]|[\s\x{a0}\x{feff}]*[=+\-@＝＋－＠])`)
	number  = regexp.MustCompile(`^[+-]?\d+(?:[.,]\d+)*(?:[eE][+-]?\d+)?%?$`)
)

func cellTypes(s *jsonschema.Schema) {
	cell := &jsonschema.Schema{Types: []string{"string", "number", "boolean", "null"}}
	s.Properties["rows"].Items = &jsonschema.Schema{Type: "array", Items: cell}
}

// cellTexts keeps a number as it was written.
func cellTexts(rows [][]json.RawMessage) [][]string {
	texts := make([][]string, len(rows))
	for i, row := range rows {
		texts[i] = make([]string, len(row))
		for j, cell := range row {
			if json.Unmarshal(cell, &texts[i][j]) != nil {
				texts[i][j] = string(cell)
			}
		}
	}
	return texts
}

// csvOf puts an apostrophe before each formula, so that a spreadsheet shows it as text.
func csvOf(rows [][]string) func(io.Writer) error {
	for _, row := range rows {
		for i, cell := range row {
			if formula.MatchString(cell) && !number.MatchString(cell) {
				row[i] = "'" + cell
			}
		}
	}
	return func(to io.Writer) error { return csv.NewWriter(to).WriteAll(rows) }
}
