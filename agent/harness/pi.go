package harness

import (
	_ "embed" // the extension
	"encoding/json"
	"path/filepath"
	"strings"

	"alcove/agent/harness/edit"
)

const piPrefix = serverName + "_"

//go:embed pi/alcove.ts
var piExtension string

func pi() Harness {
	return Harness{
		Name: "pi", Title: "Pi", Program: "pi",
		variable: "PI_CODING_AGENT_DIR", userFolder: filepath.Join(".pi", "agent"), projectFolder: ".pi",
		files: piFiles, shorten: shortenForPi,
	}
}

func piFiles(s setup) []file {
	chosen := compact(struct {
		server
		Tools   bool `json:"tools"`
		Browser bool `json:"browser"`
		Loop    bool `json:"loop"`
	}{s.server(), s.servesTools(), s.has(Browser), s.has(Loop)})
	extension := strings.Replace(piExtension, "declare const setup: Setup;", "const setup: Setup = "+chosen+";", 1)
	return []file{
		{"extension", s.path("extensions", serverName+".ts"), edit.Whole, when(len(s.Capabilities) > 0, edit.Edit{Value: extension})},
		s.skill(piPrefix),
	}
}

func shortenForPi(e Event, shorten shortener) any {
	content, shortened := shortenBlocks(e.Result, shorten)
	if !shortened {
		return nil
	}
	return struct {
		Content json.RawMessage `json:"content"`
	}{content}
}
