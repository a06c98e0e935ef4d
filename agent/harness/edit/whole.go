package edit

import (
	"encoding/base64"
	"strings"
)

// convergeWhole keeps Was in base64, since the person's file need not be text.
func convergeWhole(content []byte, memo Memo, wanted []Edit) Outcome {
	if len(memo.Edits)+len(wanted) == 0 {
		return Outcome{Content: content}
	}
	var was *string
	var steps []string
	if len(memo.Edits) > 0 {
		was = memo.Edits[0].Was
	} else if content != nil {
		was = new(base64.StdEncoding.EncodeToString(content))
		steps = []string{"set your own file aside until uninstall"}
	}
	// Git may have changed the line ends, which is no edit of the person's.
	text := strings.ReplaceAll(string(content), "\r\n", "\n")
	edited := len(memo.Edits) > 0 && content != nil && text != memo.Edits[0].Value
	switch {
	case len(wanted) == 0:
		return restoreWhole(content, was, edited)
	case edited, len(memo.Edits) > 0 && text == wanted[0].Value:
		return Outcome{Content: content, Memo: memo, Kept: edited}
	}
	return Outcome{Content: []byte(wanted[0].Value), Memo: Memo{Edits: []Edit{{Value: wanted[0].Value, Was: was}}}, Steps: steps}
}

func restoreWhole(content []byte, was *string, edited bool) Outcome {
	var earlier []byte
	var damaged error
	if was != nil {
		earlier, damaged = base64.StdEncoding.DecodeString(*was)
	}
	switch {
	case edited || damaged != nil:
		return Outcome{Content: content, Kept: true, Homeless: earlier}
	case was == nil:
		return Outcome{}
	}
	return Outcome{Content: earlier, Steps: []string{"put your own file back"}}
}
