package main

import (
	_ "embed"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
)

const manual = "/usr/share/doc/python3/html"

type page struct {
	path string
	mark string // a heading or link that is not in the title, so that only an outline has it
}

var (
	smallest = page{"/about.html", "Contributors to the Python Documentation"}
	largest  = page{"/genindex-all.html", "Symbols"}
	// spread goes up in size, from 12 KB of HTML to 1.7 MB.
	spread = []page{
		smallest,
		{"/tutorial/index.html", "Whetting Your Appetite"},
		{"/library/json.html", "Lib/json/__init__.py"},
		{"/library/functions.html", "aiter()"},
		{"/library/datetime.html", "Lib/datetime.py"},
		{"/library/stdtypes.html", "Truth Value Testing"},
		largest,
	}
	buttonPage = page{"/button", "Counted 0 clicks"}
	linkTarget = page{"/library/zipimport.html", "Lib/zipimport.py"}
)

// linkName is among the last links of the largest page, and leads to linkTarget.
const linkName = "zipimporter (class in zipimport)"

//go:embed button.html
var buttonHTML []byte

// site serves the Python manual and the idle button on loopback.
type site struct {
	*httptest.Server
	targetAsked chan struct{} // holds a token once a browser has asked for linkTarget
}

func serveSite() (*site, error) {
	if _, err := os.Stat(manual + largest.path); err != nil {
		return nil, fmt.Errorf("the Python manual is missing; install python3-doc: %w", err)
	}
	s := &site{targetAsked: make(chan struct{}, 1)}
	files := http.FileServer(http.Dir(manual))
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/_static/") {
			w.Header().Set("Cache-Control", "no-store")
		}
		if r.URL.Path == linkTarget.path {
			select {
			case s.targetAsked <- struct{}{}:
			default:
			}
		}
		if r.URL.Path == buttonPage.path {
			_, _ = w.Write(buttonHTML)
			return
		}
		files.ServeHTTP(w, r)
	}))
	return s, nil
}
