package page

import (
	"context"
	_ "embed" // the script
	"errors"
	"fmt"
	"strings"
)

//go:embed dist/pdf.js
var pdfScript string

const pdfType = "application/pdf"

// Read gives the main text as Markdown.
func (p *Page) Read(ctx context.Context) (View, error) {
	const everything = 1 << 30
	return p.ReadStart(ctx, everything)
}

// ReadStart is Read, but stops once it has about room bytes.
func (p *Page) ReadStart(ctx context.Context, room int) (view View, err error) {
	err = p.inTop(ctx, func(top *document) error {
		view = viewOf(top)
		paragraphs, err := p.paragraphs(ctx, top, room)
		view.Text = p.shield(strings.Join(paragraphs, "\n\n"))
		view.More = len(view.Text) >= room
		return err
	})
	return view, err
}

func (p *Page) paragraphs(ctx context.Context, d *document, room int) (found []string, err error) {
	if d.Type == pdfType {
		return readPDF(ctx, d, d.URL, room)
	}
	var blocks []struct{ Text, Frame, PDF string }
	if err := errors.Join(p.findClosedRoots(ctx, d), p.learnSecrets(ctx, d), d.call(ctx, "mainText", &blocks, room)); err != nil {
		return nil, err
	}
	for _, block := range blocks {
		switch {
		case block.Frame != "":
			found = append(found, p.frameParagraphs(ctx, d, block.Frame, room)...)
		case strings.HasPrefix(block.PDF, "http") && !p.options.Readable(ctx, block.PDF):
		case block.PDF != "":
			embedded, _ := readPDF(ctx, d, block.PDF, room) // the page's own text is still worth having
			found = append(found, embedded...)
		default:
			found = append(found, block.Text)
		}
	}
	return found, nil
}

// frameParagraphs leaves out a frame that cannot be read; the outline says why.
func (p *Page) frameParagraphs(ctx context.Context, parent *document, handle string, room int) []string {
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	d, err := p.inner(ctx, parent, handle)
	if err != nil {
		return nil
	}
	found, _ := p.paragraphs(ctx, d, room)
	return found
}

// readPDF parses the file in the page's own sandbox, not in Alcove.
func readPDF(ctx context.Context, d *document, url string, room int) (paragraphs []string, err error) {
	var file *File
	if err := d.call(ctx, "load", &file, url); err != nil {
		return nil, err
	}
	if file == nil {
		return nil, errors.New("the PDF could not be loaded again to read it; a screenshot shows it")
	}
	var installed bool
	if err = d.session.Evaluate(ctx, d.world, `typeof pdfText === "function"`, &installed); err == nil && !installed {
		err = d.session.Evaluate(ctx, d.world, pdfScript, nil)
	}
	if err == nil {
		err = d.session.Evaluate(ctx, d.world, fmt.Sprintf("pdfText(alcove.loaded(), %d)", room), &paragraphs)
	}
	if err != nil {
		return nil, errors.New("the PDF cannot be read: " + err.Error())
	}
	return paragraphs, nil
}
