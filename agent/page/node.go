package page

import (
	"strconv"
	"strings"
)

// longestText keeps any line within one reply, however its letters are escaped.
const longestText = 1200

// Node is one line of an outline.
type Node struct {
	Depth      int
	Role, Name string
	Ref        string
	States     []string
	Value      string
	// Asks is username, password, code, captcha or qr for what a sign-in wants of a person. No outline shows it.
	Asks string
}

// Label names the node: button "Send".
func (n Node) Label() string {
	if n.Name == "" {
		return n.Role
	}
	return n.Role + " " + strconv.Quote(n.Name)
}

// String is the line without its indent. Quoting keeps a page's words from posing as another line.
func (n Node) String() string {
	line := n.Label()
	if n.Ref != "" {
		line += " [ref=" + n.Ref + "]"
	}
	for _, state := range n.States {
		line += " [" + state + "]"
	}
	if quoted := strconv.Quote(n.Value); n.Value != "" {
		line += ": " + quoted[1:len(quoted)-1]
	}
	return line
}

// marks are what only Alcove may write.
var marks = strings.NewReplacer("[ref=", "(ref=", "[tab=", "(tab=")

// Defuse keeps a page's words from passing for a ref or a tab's id.
func Defuse(text string) string {
	if !strings.Contains(text, "[") {
		return text
	}
	return marks.Replace(text)
}

// appendSplit continues a long text on further lines.
func appendSplit(nodes []Node, node Node) []Node {
	if len(node.Name) <= longestText {
		return append(nodes, node)
	}
	for rest := []rune(node.Name); len(rest) > 0; node = (Node{Depth: node.Depth, Role: "text"}) {
		node.Name = string(rest[:min(len(rest), longestText)])
		if space := strings.LastIndex(node.Name, " "); space > 0 && len(rest) > longestText {
			node.Name = node.Name[:space+1]
		}
		rest = rest[len([]rune(node.Name)):]
		nodes = append(nodes, node)
	}
	return nodes
}
