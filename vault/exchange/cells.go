package exchange

import (
	"strings"

	"alcove/problem"
)

// scanner splits CSV into cells. encoding/csv will not do: it turns a CRLF inside quotes into LF,
// which would alter a password.
type scanner struct {
	rest      string
	separator byte
	line      int // of rest's start, from 1
	// padded says that a space follows each separator, and belongs to no cell.
	padded bool
}

var errUnpadded = problem.Bad("a space follows the separators of its header, but not all of its rows', so it is unclear whether a password begins with one").
	WithHint("export it again, or take the spaces out of the header")

// row gives the next row's cells. There is one as long as rest is not empty.
func (s *scanner) row() (cells []string, err error) {
	for {
		cell, err := s.cell()
		if err != nil {
			return nil, err
		}
		if cells = append(cells, cell); s.rest == "" {
			return cells, nil
		}
		end := s.rest[0]
		if s.rest = s.rest[1:]; end != s.separator {
			if s.line++; end == '\r' {
				s.rest = strings.TrimPrefix(s.rest, "\n")
			}
			return cells, nil
		}
		if s.padded && s.rest != "" && !s.ends(s.rest[0]) {
			if s.rest[0] != ' ' {
				return nil, errUnpadded
			}
			s.rest = s.rest[1:]
		}
		if len(cells) > mostColumns {
			return nil, problem.Bad("line %d has more than %d cells", s.line, mostColumns)
		}
	}
}

// mostColumns is a spreadsheet's.
const mostColumns = 16384

func (s *scanner) ends(c byte) bool { return c == s.separator || c == '\n' || c == '\r' }

func (s *scanner) cell() (string, error) {
	if !strings.HasPrefix(s.rest, `"`) {
		size := 0
		for size < len(s.rest) && !s.ends(s.rest[size]) {
			size++
		}
		cell := s.rest[:size]
		s.rest = s.rest[size:]
		return cell, nil
	}
	for end := 1; ; end += 2 { // past a doubled quote
		next := strings.IndexByte(s.rest[end:], '"')
		if next < 0 {
			return "", problem.Bad("a quote that opens on line %d is never closed", s.line).WithHint("the file may be cut short; export it again")
		}
		end += next
		if after := s.rest[end+1:]; after == "" || s.ends(after[0]) {
			cell := s.rest[1:end]
			s.rest, s.line = after, s.line+strings.Count(cell, "\n")
			return strings.ReplaceAll(cell, `""`, `"`), nil
		} else if after[0] != '"' {
			return "", problem.Bad("a quoted cell on line %d has a quote that is not doubled", s.line).WithHint("correct that line, or export the file again")
		}
	}
}
