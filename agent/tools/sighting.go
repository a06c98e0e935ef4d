package tools

import (
	"strings"

	"alcove/agent/page"
)

// Sighting is what a call saw of a page, as plain words, with secrets masked.
type Sighting struct {
	Address string
	Space   string // its id
	Lines   []string
}

func (c *call) sawText(view page.View, text string) {
	c.sighting = Sighting{c.gate.Secrets.Address(view.URL), c.space.Info().ID, append([]string{c.gate.Secrets.Text(view.Title)}, strings.Split(text, "\n")...)}
}

func (c *call) saw(view page.View) {
	var words []string
	for _, node := range view.Nodes {
		if node.Role == "link" {
			node.Value = ""
		}
		if node.Role != "note" {
			words = append(words, strings.TrimSpace(node.Name+" "+node.Value))
		}
	}
	c.sawText(view, strings.Join(words, "\n"))
}
