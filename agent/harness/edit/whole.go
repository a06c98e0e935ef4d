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
		// Git may have changed the line ends, which is no edit of the person's.
		if strings.ReplaceAll(string(content), "\r\n", "\n") != memo.Edits[0].Value {
			if len(wanted) == 0 {
				memo = Memo{}
			}
			return Outcome{Content: content, Memo: memo, Kept: true}
		}
		if len(wanted) > 0 && wanted[0].Value == memo.Edits[0].Value {
			return Outcome{Content: content, Memo: memo}
		}
		was = memo.Edits[0].Was
	} else if content != nil {
		was = new(base64.StdEncoding.EncodeToString(content))
		steps = []string{"set your own file aside until uninstall"}
	}
	if len(wanted) > 0 {
		return Outcome{Content: []byte(wanted[0].Value), Memo: Memo{Edits: []Edit{{Value: wanted[0].Value, Was: was}}}, Steps: steps}
	}
	if was == nil {
		return Outcome{}
	}
	earlier, err := base64.StdEncoding.DecodeString(*was)
	if err != nil {
		return Outcome{Content: content, Kept: true}
	}
	return Outcome{Content: earlier, Steps: []string{"put your own file back"}}
}
