package imports

import (
	"bytes"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"alcove/problem"
	"alcove/spaces/bookmarks"
)

// parseNetscape goes by tokens: the format never closes most tags, and a tree of it nests wrongly.
func parseNetscape(text []byte) ([]*bookmarks.Item, error) {
	root := &bookmarks.Item{}
	lists := []*bookmarks.Item{root}    // for each open <DL>, the folder that it fills
	var heading, naming *bookmarks.Item // the folder whose list may come next; the item whose title is being read
	doctype, entries := "", 0
	for tokens := html.NewTokenizer(bytes.NewReader(text)); tokens.Next() != html.ErrorToken; {
		token, into := tokens.Token(), lists[len(lists)-1]
		opens := token.Type == html.StartTagToken
		switch {
		case token.Type == html.DoctypeToken:
			doctype = strings.ToLower(token.Data)
		case token.Type == html.TextToken && naming != nil:
			naming.Title += token.Data
		case token.DataAtom == atom.Dl && opens:
			if heading != nil {
				into = heading
			}
			lists, heading, naming = append(lists, into), nil, nil
		case token.DataAtom == atom.Dl:
			lists, heading, naming = lists[:max(1, len(lists)-1)], nil, nil
		case token.DataAtom == atom.H3 && opens:
			heading = &bookmarks.Item{Folder: true, Added: addedOf(token), Toolbar: strings.EqualFold(attribute(token, "personal_toolbar_folder"), "true")}
			into.Children, naming = append(into.Children, heading), heading
		case token.DataAtom == atom.A && opens:
			naming = &bookmarks.Item{URL: attribute(token, "href"), Added: addedOf(token)}
			into.Children, heading = append(into.Children, naming), nil
		case token.DataAtom == atom.A || token.DataAtom == atom.H3 || token.DataAtom == atom.Dd:
			naming = nil
		case token.DataAtom == atom.Dt:
			naming, entries = nil, entries+1
		}
	}
	switch {
	case !strings.Contains(doctype, "netscape-bookmark") && (doctype != "" || entries == 0):
		return nil, problem.Bad("it is a web page, not a file of bookmarks").WithHint(formats)
	case len(lists) > 1:
		return nil, problem.Bad("it ends in the middle of a folder, so it has been cut short").WithHint("export it again")
	}
	return root.Children, nil
}

func attribute(token html.Token, name string) string {
	for _, a := range token.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// addedOf allows for the programs that write milliseconds or microseconds.
func addedOf(token html.Token) time.Time {
	seconds, err := strconv.ParseInt(attribute(token, "add_date"), 10, 64)
	if err != nil || seconds <= 0 {
		return time.Time{}
	}
	for seconds > 1e11 {
		seconds /= 1000
	}
	return time.Unix(seconds, 0)
}
