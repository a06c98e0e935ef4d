package imports

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"alcove/intake"
	"alcove/problem"
	"alcove/spaces/bookmarks"
	"alcove/spaces/store"
	"alcove/tests/rig"
)

// outline writes a link as title<url>, a folder as title[…], the toolbar with a *, and a date after @.
func outline(items []*bookmarks.Item) string {
	var parts []string
	for _, item := range items {
		part := item.Title + "<" + item.URL + ">"
		if item.Folder {
			part = item.Title + "[" + outline(item.Children) + "]"
		}
		if item.Toolbar {
			part = "*" + part
		}
		if !item.Added.IsZero() {
			part += fmt.Sprint("@", item.Added.Unix())
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

var fixtures = map[string]string{
	"firefox.html": "Most visited<place:sort=8> *Leiste[Tea &amp; café<https://shop.test/?a=1&b=2&copy=1>@1700000001 In/Out[] 東京<https://jp.test/>]@1700000000 Last<https://last.test/>",
	"safari.html":  "Favourites[A<https://a.test/>] With no list[] B<https://b.test/>",
	"Bookmarks":    "*Bar[A<https://a.test/>@1700000001 Empty[]] Mobile[B<https://b.test/>]",
	"StorableSidebar.json": "Favourites[Mail<https://mail.test/>] " +
		"Home[Trip[My name<https://map.test/>] Left<https://left.test/> Unpinned[News<https://news.test/>]] Unsorted[Lost<https://lost.test/>]",
}

func fixture(t *testing.T, name string) []byte {
	content, err := os.ReadFile(filepath.Join("testdata", name))
	rig.Check(t, err)
	return content
}

func TestEachFormatIsReadHoweverItWasSaved(t *testing.T) {
	for name, want := range fixtures {
		plain := fixture(t, name)
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(plain)
		rig.Check(t, err)
		for form, content := range map[string][]byte{
			"as it is": plain, "UTF-16": wide,
			"with a BOM and CRLF": append([]byte("\uFEFF\r\n"), bytes.ReplaceAll(plain, []byte("\n"), []byte("\r\n"))...),
			"on one line":         bytes.ReplaceAll(plain, []byte("\n"), nil),
		} {
			if items, err := parse(content); err != nil || outline(items) != want {
				t.Errorf("%s %s: %v\n got %s\nwant %s", name, form, err, outline(items), want)
			}
		}
	}
}

func TestAWrongKindOfFileIsNamed(t *testing.T) {
	dir := t.TempDir()
	refused := func(path, words string) {
		t.Helper()
		if _, err := File(path); err == nil || !strings.Contains(err.Error(), words) || problem.From(err).Kind != problem.BadArgument {
			t.Errorf("got %v, want %q", err, words)
		}
	}
	path := filepath.Join(dir, "bookmarks.html")
	for words, content := range map[string]string{
		"empty":                  " \n",
		"a PDF":                  "%PDF-1.7\n",
		"an image":               "\x89PNG\r\n\x1a\n\x00",
		"an archive":             "PK\x03\x04\x00",
		"a database":             "SQLite format 3\x00",
		"as HTML instead":        "mozLz40\x00",
		"Firefox backup":         `{"typeCode": 2}`,
		"binary data":            "\x7fELF\x00",
		"CSV file of passwords":  "name,url,username,password\na,b,c,</d",
		"plain text":             "milk and tea",
		"a web page":             `<!doctype html><a href="https://a.test/">A</a>`,
		"it is a web page":       `<!doctype html><html><body><dl><dt><a href="https://a.test/">A term</a></dt></dl>`,
		"it is JSON, but not":    `[1, 2]`,
		"broken on line 2":       "{\n\"roots\" 1}",
		"not as Chromium writes": `{"roots": {"other": {"children": 5}}}`,
		"no sidebar":             `{"sidebar": {}}`,
		"cut short":              string(fixture(t, "firefox.html")[:600]),
		"not UTF-8":              "<DT><A HREF=\"https://a.test/\">caf\xe9</A>",
	} {
		rig.Check(t, os.WriteFile(path, []byte(content), 0o600))
		refused(path, words)
	}
	rig.Check(t, os.Truncate(path, intake.Largest+1))
	refused(path, "over the limit of 100 MB")
	rig.Check(t, os.Truncate(path, 1<<40)) // which could not be read in a test's time
	refused(path, "over the limit of 100 MB")
	rig.Check(t, syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600))
	refused(filepath.Join(dir, "pipe"), "not an ordinary file")
	refused(filepath.Join(dir, "gone"), "there is no file")
}

// anyTree has titles and addresses full of what HTML and JSON must escape.
func anyTree(random *rand.Rand, depth int) (items []*bookmarks.Item) {
	pieces := []string{"a", "&", "&amp;", "&copy=", "<", ">", "</A>", "<DL>", "<!--", `"`, "'", `\`, "/", "é", "東", "🙂", "שלום", "%"}
	for i := range random.IntN(5) {
		text := fmt.Sprint(i)
		for range random.IntN(6) {
			text += pieces[random.IntN(len(pieces))]
		}
		item := &bookmarks.Item{Title: text, Added: time.Unix(1+random.Int64N(2e9), 0)}
		if item.Folder = depth > 0 && random.IntN(2) == 0; item.Folder {
			item.Children = anyTree(random, depth-1)
		} else {
			item.URL = "https://a.test/?" + text
		}
		items = append(items, item)
	}
	return items
}

func TestAnyTreeComesBackFromAnExportAndAddsNothingAgain(t *testing.T) {
	for seed := range uint64(100) {
		tree, ctx := anyTree(rand.New(rand.NewPCG(seed, 0)), 4), t.Context()
		db, err := store.InMemory()
		rig.Check(t, err)
		rig.Check(t, bookmarks.Migrate(ctx, db))
		bring := func(items []*bookmarks.Item) (count bookmarks.Count) {
			rig.Check(t, db.Write(ctx, func(tx *sql.Tx) (err error) { count, err = bookmarks.Import(ctx, tx, items); return err }))
			return count
		}
		first := bring(tree)
		var file bytes.Buffer
		links, err := bookmarks.In(db).Export(ctx, &file)
		rig.Check(t, err)
		back, err := parse(file.Bytes())
		if err != nil || outline(back) != outline(tree) || links != first.Added || bring(back) != (bookmarks.Count{Known: links}) {
			t.Fatalf("seed %d: %v\n got %s\nwant %s", seed, err, outline(back), outline(tree))
		}
		db.Close()
	}
}

func TestAnyTreeIsReadFromChromiumsJSON(t *testing.T) {
	var nodeOf func(*bookmarks.Item) chromiumNode
	nodeOf = func(item *bookmarks.Item) chromiumNode {
		node := chromiumNode{Type: "url", Name: item.Title, URL: item.URL, DateAdded: fmt.Appendf(nil, `"%d000000"`, item.Added.Unix()+11_644_473_600)}
		if item.Folder {
			node.Type = "folder"
		}
		for _, child := range item.Children {
			node.Children = append(node.Children, nodeOf(child))
		}
		return node
	}
	for seed := range uint64(100) {
		root := &bookmarks.Item{Title: "Other", Folder: true, Added: time.Unix(1, 0), Children: anyTree(rand.New(rand.NewPCG(seed, 0)), 4)}
		node, err := json.Marshal(nodeOf(root))
		rig.Check(t, err)
		got, err := parse(fmt.Appendf(nil, `{"roots": {"other": %s}}`, node))
		if want := outline([]*bookmarks.Item{root}); err != nil || len(root.Children) > 0 && outline(got) != want {
			t.Fatalf("seed %d: %v\n got %s\nwant %s", seed, err, outline(got), want)
		}
	}
}

func TestADamagedFileIsReadOrRefusedAndNeverCrashes(t *testing.T) {
	for name := range fixtures {
		whole := fixture(t, name)
		for seed := range uint64(1000) {
			random := rand.New(rand.NewPCG(seed, 0))
			cut := func() int { return random.IntN(len(whole)) }
			at := cut()
			damaged := slices.Concat(whole[:at], whole[cut():][:1], whole[min(len(whole), at+random.IntN(40)):])
			if _, err := parse(damaged); err != nil && problem.From(err).Kind != problem.BadArgument {
				t.Fatalf("%s, seed %d: %v", name, seed, err)
			}
		}
	}
}
