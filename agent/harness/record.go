package harness

import (
	"encoding/json"
	"strings"

	"alcove/agent/harness/edit"
	"alcove/problem"
)

// recordName is a file among the harness's own. There it goes wherever they go, and outlasts Alcove's home.
const recordName = "alcove-install.json"

// record is what an install has done, and so what it takes to undo it.
type record struct {
	Choices
	Files map[string]edit.Memo `json:"files"` // by role
	// Folders were made for it. They are relative to the record's own.
	Folders []string `json:"folders,omitempty"`
}

// readRecord gives an empty record, and no content, if Alcove is not installed.
func readRecord(s setup) (r record, file onDisk, err error) {
	if file, err = read(s.path(recordName)); err != nil || file.content == nil {
		return r, file, err
	}
	if err := json.Unmarshal(file.content, &r); err != nil {
		return r, file, problem.New("%s is damaged: %v", file.path, err).
			WithHint("restore it, or delete it and take Alcove's entries out of the harness's settings by hand")
	}
	return r, file, nil
}

func (r record) encode() []byte {
	if len(r.Capabilities) == 0 {
		return nil
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(r) // it is all text
	return []byte(text.String())
}
