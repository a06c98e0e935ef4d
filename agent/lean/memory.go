package lean

import "fmt"

// A Memory drops its oldest results beyond either of these.
const (
	mostRemembered      = 20
	mostRememberedBytes = 8 << 20
)

// Memory shortens the results of one conversation, for a caller with no ids of its own.
type Memory struct {
	Count   int       `json:"count"`
	Earlier []Earlier `json:"earlier"`
}

// Shorten begins a long result with its id, even one that it cannot shorten, so that later ones can name it.
func (m *Memory) Shorten(text string) string {
	result := Shorten(text, Options{Earlier: m.Earlier})
	if result.Lines == nil {
		return text
	}
	m.Count++
	id := fmt.Sprint("r", m.Count)
	m.Earlier = append(m.Earlier, Earlier{ID: id, Lines: result.Lines})
	for len(m.Earlier) > mostRemembered || m.size() > mostRememberedBytes {
		m.Earlier = m.Earlier[1:]
	}
	return "Result " + id + ".\n" + result.Text
}

func (m *Memory) size() (bytes int) {
	for _, earlier := range m.Earlier {
		for _, text := range earlier.Lines {
			bytes += len(text) + 1
		}
	}
	return bytes
}
