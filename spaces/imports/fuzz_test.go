package imports

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"testing"

	"alcove/spaces/bookmarks"
	"alcove/spaces/store"
)

// FuzzBookmarkFile covers the HTML of every browser, and Chromium's and Arc's JSON.
func FuzzBookmarkFile(f *testing.F) {
	f.Add([]byte(`<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><DT><H3 PERSONAL_TOOLBAR_FOLDER="true">A</H3><DL><DT><A HREF="https://a.test/" ADD_DATE="1">&amp;</A></DL></DL>`))
	f.Add([]byte(`{"roots":{"bookmark_bar":{"type":"folder","name":"A","children":[{"type":"url","name":"B","url":"https://b.test/","date_added":"13300000000000000"}]}}}`))
	f.Add([]byte(`{"sidebar":{"containers":[{"spaces":["s",{"id":"s","title":"S","containerIDs":["pinned","p"]}],"items":["p",{"id":"p","childrenIds":["t","p"]},
		"t",{"id":"t","parentID":"p","data":{"tab":{"savedURL":"https://c.test/"}}}]}]}}`))
	f.Add([]byte("\xff\xfe<\x00a\x00>\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		items, err := parse(data)
		if err != nil {
			return
		}
		check := func(err error) {
			if err != nil {
				t.Fatalf("%q: %v", data, err)
			}
		}
		db, _ := store.InMemory()
		defer db.Close()
		check(bookmarks.Migrate(t.Context(), db))
		var count bookmarks.Count
		check(db.Write(t.Context(), func(tx *sql.Tx) error { count, err = bookmarks.Import(t.Context(), tx, items); return err }))
		links, err := bookmarks.In(db).Links(t.Context(), "", 0)
		check(err)
		_, err = json.Marshal(links) // as the sockets do
		check(err)
		var exported bytes.Buffer
		_, err = bookmarks.In(db).Export(t.Context(), &exported)
		check(err)
		if again, _ := parse(exported.Bytes()); linksIn(again) != count.Added {
			t.Errorf("%q gave %d links, and was exported as %q", data, count.Added, &exported)
		}
	})
}

func linksIn(items []*bookmarks.Item) (links int) {
	for _, item := range items {
		if links += linksIn(item.Children); !item.Folder {
			links++
		}
	}
	return links
}
