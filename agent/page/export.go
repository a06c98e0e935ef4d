package page

import (
	"context"
	"encoding/base64"
	"errors"
	"io"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

// ErrWithheld is the result of loading another site's file, which the browser keeps from the page.
var ErrWithheld = errors.New("the page may not load that address itself")

// Source is a file that a page shows or links to.
type Source struct {
	URL, Name string // Name is the one that the link suggests, if any
	IsPDF     bool
	FrameURL  string // of the frame that it is in

	document *document
}

// File is a Source that has been loaded.
type File struct {
	Type, Disposition string
	URL               string // after any redirect; empty for a blob or data address
	Size              int64

	document *document
}

// Source finds what an element links to or shows; with nil, the page's own file or the PDF in it.
func (p *Page) Source(ctx context.Context, e *Element) (source Source, err error) {
	err = p.inElement(ctx, e, func(top *document) error {
		if source.document = top; e == nil {
			return top.call(ctx, "sourceOf", &source, "")
		}
		source.document = e.document
		return e.call(ctx, "sourceOf", &source)
	})
	if err == nil {
		source.FrameURL, source.IsPDF = source.document.address(), e == nil && source.document.Type == pdfType
	}
	return source, err
}

// Load asks for the file as its page would.
func (s Source) Load(ctx context.Context) (*File, error) {
	var file *File
	if err := s.document.call(ctx, "load", &file, s.URL); err != nil {
		return nil, err
	}
	if file == nil {
		return nil, ErrWithheld
	}
	file.document = s.document
	return file, nil
}

// Copy writes the file out.
func (f *File) Copy(ctx context.Context, to io.Writer) error {
	blob, err := f.document.object(ctx, "loaded", "")
	if err != nil {
		return err
	}
	defer f.document.forget(blob)
	resolved, err := proto.IOResolveBlob{ObjectID: blob}.Call(f.document.session.With(ctx))
	if err != nil {
		return err
	}
	return copyStream(ctx, f.document.session, proto.IOStreamHandle("blob:"+resolved.UUID), to)
}

// Download has the browser download a link's target, as Alt and a click do.
func (p *Page) Download(ctx context.Context, e *Element) error {
	return p.Click(ctx, e, Press{Button: proto.InputMouseButtonLeft, Count: 1, modifiers: alt})
}

// Print writes the page as a PDF.
func (p *Page) Print(ctx context.Context, to io.Writer) error {
	return p.inTop(ctx, func(top *document) error {
		// Nothing can be painted out of a PDF.
		const endless = 1e9
		if found, err := p.survey(ctx, top, Point{}, -endless, endless); err != nil {
			return err
		} else if found.forbidden || len(found.secrets) > 0 {
			return errors.New("the page has a secret, or a frame that this task may not read; save a screenshot, which masks them")
		}
		request := proto.PagePrintToPDF{PrintBackground: true, TransferMode: proto.PagePrintToPDFTransferModeReturnAsStream}
		printed, err := request.Call(p.session.With(ctx))
		if err != nil {
			return err
		}
		return copyStream(ctx, p.session, printed.Stream, to)
	})
}

// Cells gives the rows of a table, a grid or a list.
func (p *Page) Cells(ctx context.Context, e *Element) (rows [][]string, err error) {
	err = p.inElement(ctx, e, func(*document) error {
		return errors.Join(p.learnSecrets(ctx, e.document), e.call(ctx, "cellsOf", &rows))
	})
	return rows, err
}

func copyStream(ctx context.Context, session *chromium.Session, stream proto.IOStreamHandle, to io.Writer) error {
	defer func() { _ = session.Send(proto.IOClose{Handle: stream}) }()
	for {
		read, err := proto.IORead{Handle: stream, Size: new(1 << 20)}.Call(session.With(ctx))
		if err != nil {
			return err
		}
		data := []byte(read.Data)
		if read.Base64Encoded {
			if data, err = base64.StdEncoding.DecodeString(read.Data); err != nil {
				return err
			}
		}
		if _, err := to.Write(data); err != nil || read.EOF {
			return err
		}
	}
}
