package page

import (
	"context"

	"alcove/agent/secret"
)

// View is what a tab showed at one moment.
type View struct {
	Document   string // differs for each page that the tab loads
	URL, Title string
	Nodes      []Node
	Text       string   // from Read
	More       bool     // the page goes on past the room that was given
	Near       bool     // it is only the part of a large page that is near the viewport, or after its fragment
	Stirred    bool     // from Effect: the document changed in some way, or made a request
	Glimpsed   []string // from Effect: new texts that showed while it settled
}

func viewOf(top *document) View { return View{Document: top.ID, URL: top.URL, Title: top.Title} }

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
		return errReplaced
	}
	return err
}

// Element looks up a ref that this page gave, or returns nil.
func (p *Page) Element(ref string) *Element { return p.elements[ref] }

// inElement is inTop, provided that an element, if there is one, is still the tab's.
func (p *Page) inElement(ctx context.Context, e *Element, use func(top *document) error) error {
	return p.inTop(ctx, func(top *document) error {
		if e != nil && p.elements[e.Ref] == nil {
			return errReplaced
		}
		return use(top)
	})
}

// extent tells the script which part of a document to outline.
type extent struct {
	Under  string `json:"under"`
	Room   int    `json:"room"`
	Text   string `json:"text"`
	Role   string `json:"role"`
	Glance string `json:"glance"`
}

// Outline lists what a person could see by scrolling: all of it, or the part under an element.
func (p *Page) Outline(ctx context.Context, under *Element) (View, error) {
	const everything = 1 << 30
	return p.OutlineStart(ctx, under, everything)
}

// OutlineStart is Outline, but stops once it has about room bytes.
func (p *Page) OutlineStart(ctx context.Context, under *Element, room int) (view View, err error) {
	if under == nil {
		return p.look(ctx, func(*document) extent { return extent{Room: room} })
	}
	err = p.inElement(ctx, under, func(top *document) error {
		view = viewOf(top)
		if err := p.outline(ctx, &view, under.document, extent{Under: under.handle, Room: room}, 0); !replaced(err) {
			return err
		}
		return errReplaced
	})
	return view, err
}

// Search gives an outline that has, among others, the lines with a text. role is only a hint.
func (p *Page) Search(ctx context.Context, text, role string) (View, error) {
	return p.look(ctx, func(*document) extent { return extent{Text: text, Role: role} })
}

func (p *Page) look(ctx context.Context, choose func(top *document) extent) (view View, err error) {
	err = p.inTop(ctx, func(top *document) error {
		view = viewOf(top)
		return p.outline(ctx, &view, top, choose(top), 0)
	})
	return view, err
}

// outlined is the script's outline of one document.
type outlined struct {
	Lines []struct {
		Node
		Handle string
	}
	More, Near, Stirred bool
	Secrets, Glimpsed   []string
}

func (p *Page) outline(ctx context.Context, view *View, d *document, of extent, depth int) error {
	if d.Type == pdfType {
		view.Nodes = append(view.Nodes, Node{Depth: depth, Role: "note", Name: "This is a PDF: read gives its text, and save keeps the document"})
		return nil
	}
	if err := p.probe(ctx, d); err != nil {
		return err
	}
	var reply outlined
	if err := d.call(ctx, "outline", &reply, of); err != nil {
		return err
	}
	return p.absorb(ctx, view, d, reply, of, depth)
}

// absorb adds a document's lines to a view, with refs and with those of its frames.
func (p *Page) absorb(ctx context.Context, view *View, d *document, reply outlined, of extent, depth int) error {
	p.options.Secrets.Learn(reply.Secrets...)
	for _, line := range reply.Lines {
		node := line.Node
		node.Depth += depth
		node.Name, node.Value = p.shield(node.Name), p.shield(node.Value)
		if line.Handle != "" {
			node.Ref = p.register(d, line.Handle, node)
		}
		view.Nodes = appendSplit(view.Nodes, node)
		if node.Role == "iframe" {
			if p.frameOutline(ctx, view, d, line.Handle, of, node.Depth+1); view.More {
				break
			}
		}
	}
	p.maskSplitCards(view.Nodes)
	p.maskSplitPasswords(view.Nodes)
	view.More, view.Near = view.More || reply.More, view.Near || reply.Near
	for _, text := range reply.Glimpsed {
		view.Glimpsed = append(view.Glimpsed, p.shield(text))
	}
	view.Stirred = view.Stirred || reply.Stirred
	return context.Cause(ctx)
}

// maskSplitCards finds a card number that is drawn as four boxes.
func (p *Page) maskSplitCards(nodes []Node) {
	const groups = 4
	var run []*string
	for i := range nodes {
		text := &nodes[i].Value
		if nodes[i].Role == "text" {
			text = &nodes[i].Name
		}
		if run = append(run, text); len(*text) != 4 {
			run = nil
		}
		if len(run) < groups {
			continue
		}
		run = run[len(run)-groups:]
		if p.options.Secrets.Text(*run[0]+*run[1]+*run[2]+*run[3]) == secret.Mask {
			for _, group := range run {
				*group = secret.Mask
			}
		}
	}
}

// maskSplitPasswords finds one from the vault that is drawn as several lines.
func (p *Page) maskSplitPasswords(nodes []Node) {
	if !p.options.Secrets.HasFilled() {
		return
	}
	var names, values []*string // apart, as the boxes of a code each have a label
	for i := range nodes {
		names, values = append(names, &nodes[i].Name), append(values, &nodes[i].Value)
	}
	p.options.Secrets.Across(names)
	p.options.Secrets.Across(values)
}

// shield makes a page's text fit for the model.
func (p *Page) shield(text string) string { return Defuse(p.options.Secrets.Text(text)) }

func (p *Page) frameOutline(ctx context.Context, view *View, parent *document, handle string, of extent, depth int) {
	// One stuck frame must not cost the whole page.
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	if of.Under = ""; of.Glance == "arrival" {
		of.Glance = "" // a frame's fragment is not the tab's
	}
	d, err := p.inner(ctx, parent, handle)
	if err == nil {
		err = p.outline(ctx, view, d, of, depth)
	}
	if err != nil {
		view.Nodes = append(view.Nodes, Node{Depth: depth, Role: "note", Name: "Alcove left this frame out: " + Defuse(err.Error())})
	}
}

func (p *Page) register(d *document, handle string, node Node) string {
	if node.Ref = p.refs[handle]; node.Ref == "" {
		node.Ref = p.options.Refs.next()
		p.refs[handle] = node.Ref
	}
	p.elements[node.Ref] = &Element{Node: node, document: d, handle: handle}
	return node.Ref
}
