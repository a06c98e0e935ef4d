package harness

import (
	_ "embed" // the skill
	"strings"
	"text/template"

	"alcove/agent/harness/edit"
)

const skillRole = "skill"

//go:embed skill.md
var skillText string

// skill is the same for every harness, but for what its tools' names begin with.
func (s setup) skill(toolPrefix string) file {
	var text strings.Builder
	_ = template.Must(template.New("skill").Parse(skillText)).Execute(&text, struct {
		Browser, Desktop bool
		Prefix, Alcove   string
	}{s.has(Browser), s.has(Desktop), toolPrefix, s.shellCommand()})
	return file{skillRole, s.skillPath(), edit.Whole, when(s.servesTools(), edit.Edit{Value: text.String()})}
}

func (s setup) skillPath() string { return s.path("skills", serverName, "SKILL.md") }

// sharedSkill finds a skill that another harness has from Alcove too, as when their folders are linked.
// The file then stays as it is, and whichever is uninstalled last has the memo to undo it.
func (in Installer) sharedSkill(s setup, f file) (memo edit.Memo, shared bool) {
	if f.role != skillRole {
		return memo, false
	}
	for _, h := range Table() {
		other, err := in.locate(h, s.scope)
		if err != nil || h.Name == s.harness || other.skillPath() == f.path || !sameFile(other.skillPath(), f.path) {
			continue
		}
		if r, _, _ := readRecord(other); len(r.Files[skillRole].Edits) > 0 {
			if len(f.edits) > 0 {
				memo = r.Files[skillRole]
			}
			return memo, true
		}
	}
	return memo, false
}
