package page

import (
	"context"
	"errors"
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

// View is what a tab showed at one moment.
type View struct {
	Document   string // differs for each page that the tab loads
	URL, Title string
	Nodes      []Node
	Text       string // from Read
}

// Element is something that an outline gave a ref.
type Element struct {
	Node
	document *document
	handle   string
}

// URL is the address of the frame that holds the element.
func (e *Element) URL() string { return e.document.address() }

// call reports a document that has gone as an obstacle.
func (e *Element) call(ctx context.Context, function string, result any, args ...any) error {
	err := e.document.call(ctx, function, result, append([]any{e.handle}, args...)...)
	if replaced(err) {
		return &Obstacle{"its page has been replaced"}
	}
	return err
}

// Element looks up a ref that this page gave, or returns nil.
func (p *Page) Element(ref string) *Element { return p.elements[ref] }

// Outline lists what a person could see by scrolling: all of it, or the part under an element.
func (p *Page) Outline(ctx context.Context, under *Element) (view View, err error) {
	err = p.inTop(ctx, func(top *document) (err error) {
		view = View{Document: top.ID, URL: top.URL, Title: top.Title}
		if under == nil {
			view.Nodes, err = p.outline(ctx, top, "", 0)
		} else if view.Nodes, err = p.outline(ctx, under.document, under.handle, 0); replaced(err) {
			return &Obstacle{"its page has been replaced"}
		}
		return err
	})
	return view, err
}

// Read gives the main text as Markdown.
func (p *Page) Read(ctx context.Context) (view View, err error) {
	err = p.inTop(ctx, func(top *document) error {
		view = View{Document: top.ID, URL: top.URL, Title: top.Title}
		_, err := p.secrets(ctx, top)
		return errors.Join(err, top.call(ctx, "mainText", &view.Text))
	})
	view.Text = p.options.Secrets.Text(view.Text)
	return view, err
}

func (p *Page) outline(ctx context.Context, d *document, under string, depth int) ([]Node, error) {
	var lines []struct {
		Node
		Handle string
	}
	if _, err := p.secrets(ctx, d); err != nil {
		return nil, err
	}
	if err := d.call(ctx, "outline", &lines, under); err != nil {
		return nil, err
	}
	nodes := make([]Node, 0, len(lines))
	for _, line := range lines {
		node := line.Node
		node.Depth += depth
		node.Name, node.Value = p.options.Secrets.Text(node.Name), p.options.Secrets.Text(node.Value)
		if line.Handle != "" {
			node.Ref = p.register(d, line.Handle, node)
		}
		nodes = appendSplit(nodes, node)
		if node.Role == "iframe" {
			nodes = append(nodes, p.frameOutline(ctx, d, line.Handle, node.Depth+1)...)
		}
	}
	return nodes, context.Cause(ctx)
}

func (p *Page) frameOutline(ctx context.Context, parent *document, handle string, depth int) []Node {
	// One stuck frame must not cost the whole page.
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	var nodes []Node
	d, err := p.inner(ctx, parent, handle)
	if err == nil {
		nodes, err = p.outline(ctx, d, "", depth)
	}
	if err != nil {
		return []Node{{Depth: depth, Role: "note", Name: "Alcove left this frame out: " + err.Error()}}
	}
	return nodes
}

func (p *Page) register(d *document, handle string, node Node) string {
	if node.Ref = p.refs[handle]; node.Ref == "" {
		node.Ref = p.options.Refs.next()
		p.refs[handle] = node.Ref
	}
	p.elements[node.Ref] = &Element{Node: node, document: d, handle: handle}
	return node.Ref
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

// secrets has the masker learn what a document's sensitive fields hold, and says where they are.
func (p *Page) secrets(ctx context.Context, d *document) ([]box, error) {
	var fields []struct {
		Value string
		Box   box
	}
	err := d.call(ctx, "secrets", &fields)
	var boxes []box
	for _, field := range fields {
		p.options.Secrets.Learn(field.Value)
		boxes = append(boxes, field.Box)
	}
	return boxes, err
}
