package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"alcove/agent/page"
	"alcove/agent/policy"
)

type saveArguments struct {
	What string              `json:"what"`
	Ref  string              `json:"ref,omitempty"`
	Rows [][]json.RawMessage `json:"rows,omitempty" jsonschema:"the header first"`
	Name string              `json:"name,omitempty" jsonschema:"a file name, with no folder"`
	Tab  string              `json:"tab,omitempty"`
}

func (c *call) save(ctx context.Context, a saveArguments) (string, error) {
	if strings.ContainsAny(a.Name, `/\`) || strings.HasPrefix(a.Name, ".") {
		return "", fmt.Errorf("name must be a plain file name, with no folder or leading dot; the file goes in %s", c.setup.folder())
	}
	if a.What == "rows" && a.Ref == "" {
		if len(a.Rows) == 0 {
			return "", errors.New("saving rows takes rows, or the ref of a table")
		}
		return "", c.write(ctx, "about:blank", named(a.Name, "rows", ".csv"), csvOf(cellTexts(a.Rows)))
	}
	t, element, err := c.subject(ctx, a.Tab, a.Ref)
	if err != nil {
		return "", err
	}
	if a.What == "link" && element == nil {
		return "", errors.New("saving a link takes ref")
	}
	found, err := c.lookup(t.id)
	if err != nil {
		return "", err
	}
	title := c.gate.Secrets.Text(found.Title)
	switch a.What {
	case "pdf":
		if source, err := t.page.Source(ctx, nil); err == nil && source.IsPDF {
			break // printing would give a picture of the viewer
		}
		return "", c.write(ctx, found.URL, named(a.Name, title, ".pdf"), func(to io.Writer) error { return t.page.Print(ctx, to) })
	case "screenshot":
		name := named(a.Name, title, ".png")
		shot, err := t.page.Picture(ctx, element, false, !strings.HasPrefix(strings.ToLower(path.Ext(name)), ".jp"))
		if err != nil {
			return "", explain(element, err)
		}
		return "", c.write(ctx, found.URL, name, func(to io.Writer) error { _, err := to.Write(shot); return err })
	case "rows":
		return "", c.saveTable(ctx, t, element, named(a.Name, title, ".csv"))
	}
	return c.saveSource(ctx, t, element, a.Name, title)
}

// named gives the name that was asked for, or else the usual one, with an extension.
func named(asked, usual, extension string) string {
	if path.Ext(asked) != "" {
		return asked
	}
	return cmp.Or(asked, usual, "page") + extension
}

func (c *call) saveTable(ctx context.Context, t *tab, table *page.Element, name string) error {
	rows, err := t.page.Cells(ctx, table)
	if err != nil {
		return explain(table, err)
	}
	if len(rows) == 0 {
		return fmt.Errorf("%s has no rows; give the ref of a table or a list, or rows", table.Label())
	}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = c.gate.Secrets.Text(cell)
		}
	}
	return c.write(ctx, table.URL(), name, csvOf(rows))
}

func (c *call) saveSource(ctx context.Context, t *tab, element *page.Element, asked, title string) (string, error) {
	source, err := t.page.Source(ctx, element)
	if err != nil {
		return "", explain(element, err)
	}
	from := source.FrameURL
	if strings.HasPrefix(source.URL, "http") {
		from = source.URL
	}
	// The request carries the person's cookies, as a visit does.
	if err := c.gate.Permit(ctx, policy.Visit, from); err != nil {
		return "", err
	}
	if err := c.gate.PermitFiles(ctx, policy.Download, from, "Into "+string(c.setup.folder())); err != nil {
		return "", err
	}
	c.patient.Add(1) // a large file takes as long as it takes
	defer c.patient.Add(-1)
	ctx, cancel := context.WithTimeoutCause(ctx, fileLimit, errSlowFile)
	defer cancel()
	file, err := source.Load(ctx)
	switch withheld := errors.Is(err, page.ErrWithheld); {
	case withheld && element != nil && element.Role == "link":
		return c.downloadLink(ctx, t, element, source.URL, asked)
	case withheld:
		return "", fmt.Errorf("%w; navigate to %s, and save that document", err, c.address(source.URL))
	case err != nil:
		return "", explain(element, err)
	}
	if err := c.refuseEcho(ctx, file); err != nil {
		return "", err
	}
	usual := fileName(source, file, title)
	name := named(asked, strings.TrimSuffix(usual, path.Ext(usual)), path.Ext(usual))
	return "", c.keep(name, func(to io.Writer) error { return file.Copy(ctx, to) })
}

// refuseEcho is for a client that can read the files that it saves.
func (c *call) refuseEcho(ctx context.Context, file *page.File) error {
	const largestSearched = 4 << 20
	if !c.gate.Secrets.HasFilled() || file.Size > largestSearched {
		return nil
	}
	var content strings.Builder
	if err := file.Copy(ctx, &content); err != nil {
		return err
	}
	if utf8.ValidString(content.String()) && c.gate.Secrets.Echoes(content.String()) {
		return errors.New("the file has a secret from the vault in it; read gives its text, masked")
	}
	return nil
}

// fileName is what the browser would call a file.
func fileName(source page.Source, file *page.File, title string) string {
	_, parameters, _ := mime.ParseMediaType(file.Disposition)
	name := cmp.Or(parameters["filename"], source.Name)
	if address, err := url.Parse(file.URL); name == "" && err == nil {
		_, name = path.Split(address.Path)
	}
	name = cmp.Or(name, title, "file")
	extensions, _ := mime.ExtensionsByType(file.Type)
	kind, _, _ := mime.ParseMediaType(file.Type)
	switch {
	case len(extensions) == 0 || kind == "application/octet-stream" || path.Ext(name) != "" && kind != "application/pdf":
		return name
	case slices.Contains(extensions, strings.ToLower(path.Ext(name))):
		return name
	}
	usual := map[string]string{"text/html": ".html", "text/plain": ".txt", "image/jpeg": ".jpg"}
	return name + cmp.Or(usual[kind], extensions[0])
}

// write makes a file of something from an address, if the gate allows it.
func (c *call) write(ctx context.Context, from, name string, content func(io.Writer) error) error {
	c.doing("Save %s", plainName(name))
	if err := c.gate.PermitFiles(ctx, policy.Download, from, plainName(name)+", into "+string(c.setup.folder())); err != nil {
		return err
	}
	return c.keep(name, content)
}

func (c *call) keep(name string, content func(io.Writer) error) error {
	c.doing("Save %s", plainName(name))
	saved, err := c.setup.folder().createWhole(name, content)
	if err == nil {
		c.files.add(&file{name: name, path: c.setup.kept(saved), finished: true})
	}
	return err
}

// downloadLink saves another site's file, which only the browser itself may load.
func (c *call) downloadLink(ctx context.Context, t *tab, link *page.Element, url, name string) (string, error) {
	before := c.files.count()
	defer func() { c.files.watchers[c.space].expect(nil) }()
	_, err := c.act(ctx, policy.Click, t, link, func(p *page.Page, link *page.Element) error {
		c.files.watchers[c.space].expect(&expected{url, name})
		return p.Download(ctx, link)
	})
	if err != nil {
		return "", err
	}
	c.await(ctx, 2*popupLimit, func() bool { return c.files.count() > before })
	c.await(ctx, fileLimit, func() bool { return !c.files.any(unfinished) })
	if !c.files.any(func(f *file) bool { return !f.reported && f.path != "" }) {
		return "", errors.New("the link gave no file")
	}
	return "", nil
}
