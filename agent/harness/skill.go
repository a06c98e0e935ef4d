package harness

import (
	_ "embed" // the skill
	"strings"
	"text/template"

	"alcove/agent/harness/edit"
)

//go:embed skill.md
var skillText string

// skill is the same for every harness, but for what its tools' names begin with.
func (s setup) skill(toolPrefix string) file {
	var text strings.Builder
	_ = template.Must(template.New("skill").Parse(skillText)).Execute(&text, struct {
		Browser, Desktop bool
		Prefix, Alcove   string
	}{s.has(Browser), s.has(Desktop), toolPrefix, s.shellCommand()})
	return file{"skill", s.path("skills", serverName, "SKILL.md"), edit.Whole, when(s.servesTools(), edit.Edit{Value: text.String()})}
}
