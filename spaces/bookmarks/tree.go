package bookmarks

import (
	"bufio"
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"html"
	"io"
	"strings"
	"time"

	"alcove/problem"
	"alcove/spaces/words"
)

// Deepest is how far folders may nest.
const Deepest = 100

var errTooDeep = problem.Bad("folders may be nested at most %d deep", Deepest)

// Item is a link or a folder as it goes between browsers.
type Item struct {
	Title, URL string
	Added      time.Time
	Folder     bool
	Toolbar    bool
	Children   []*Item
}

// Count is what became of the links in an import.
type Count struct{ Added, Known, NotWeb, Folders int }

// Import merges items into a Space's bookmarks. A folder that has the same name in the same place
// is the same folder, and a link that is already in its folder is left as it is.
func Import(ctx context.Context, tx *sql.Tx, items []*Item) (count Count, err error) {
	ctx = context.WithoutCancel(ctx) // the transaction watches it, at less cost than each statement
	type key struct{ parent, folder, url string }
	all, err := read(ctx, tx, "1")
	known := map[key]string{}
	for _, b := range all {
		if b.URL == "" {
			known[key{b.FolderID, b.Title, ""}] = b.ID
		} else {
			known[key{b.FolderID, "", b.URL}] = b.ID
		}
	}
	var merge func(parent string, items []*Item, depth int)
	merge = func(parent string, items []*Item, depth int) {
		if depth > Deepest && len(items) > 0 {
			err = errTooDeep
		}
		for i := 0; i < len(items) && err == nil; i++ {
			item, k, counter := *items[i], key{parent: parent}, &count.Added
			if item.Title = words.Title(item.Title); item.Folder {
				item.Title, item.URL = cmp.Or(item.Title, "Untitled"), ""
				k.folder, counter = item.Title, &count.Folders
			} else if item.URL = strings.TrimSpace(item.URL); Keeps(item.URL) {
				item.Title, k.url = cmp.Or(item.Title, words.Title(item.URL)), item.URL
			} else {
				count.NotWeb++
				continue
			}
			if known[k] == "" {
				known[k], err = insert(ctx, tx, parent, item)
				*counter++
			} else if !item.Folder {
				count.Known++
			}
			merge(known[k], item.Children, depth+1)
		}
	}
	merge("", items, 0)
	return count, err
}

// Export writes the Netscape HTML that every browser imports, and counts its links.
func (s *Shelf) Export(ctx context.Context, to io.Writer) (links int, err error) {
	all, err := read(ctx, s.db, "1")
	if err != nil {
		return 0, err
	}
	// Chrome reads it line by line, and wants these exact tags in capitals.
	out, children, toolbar := bufio.NewWriter(to), byFolder(all), ` PERSONAL_TOOLBAR_FOLDER="true"`
	fmt.Fprint(out, "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n", `<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">`,
		"\n<TITLE>Bookmarks</TITLE>\n<H1>Bookmarks</H1>\n")
	var list func(id, indent string)
	list = func(id, indent string) {
		fmt.Fprintf(out, "%s<DL><p>\n", indent)
		for _, b := range children[id] {
			if b.URL != "" {
				links++
				fmt.Fprintf(out, "%s    <DT><A HREF=\"%s\" ADD_DATE=\"%d\">%s</A>\n", indent, escape(b.URL), b.Added.Unix(), escape(b.Title))
				continue
			}
			mark := ""
			if b.toolbar && id == "" {
				mark, toolbar = toolbar, "" // there can be only one
			}
			fmt.Fprintf(out, "%s    <DT><H3 ADD_DATE=\"%d\"%s>%s</H3>\n", indent, b.Added.Unix(), mark, escape(b.Title))
			list(b.ID, indent+"    ")
		}
		fmt.Fprintf(out, "%s</DL><p>\n", indent)
	}
	list("", "")
	return links, out.Flush()
}

// escape writes only the entities that Chrome decodes.
func escape(text string) string {
	return strings.ReplaceAll(html.EscapeString(text), "&#34;", "&quot;")
}
