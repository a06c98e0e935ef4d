package main

import (
	"embed"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"
)

//go:embed pages
var pages embed.FS

// colour is a page's background, by which it is known on the screen.
type colour uint32

const (
	red   colour = 0xff0000
	green colour = 0x00ff00
	blue  colour = 0x0000ff
)

// news is what a page says has happened.
type news struct {
	What string
	At   float64 // milliseconds since 1970, by the page's clock
	Page size
	// Of a turn at the workload.
	Rounds, Seconds float64
	Hidden          bool
}

func (n news) time() time.Time { return time.UnixMicro(int64(n.At * 1000)) }

type site struct {
	*httptest.Server
	news chan news
	// turns has a channel for each seat, at which a page waits for its turn to work.
	turns [2]chan struct{}
}

func serveSite() *site {
	s := &site{news: make(chan news, 4096)}
	routes := http.NewServeMux()
	routes.Handle("GET /pages/", http.FileServerFS(pages))
	routes.HandleFunc("POST /news", func(_ http.ResponseWriter, r *http.Request) {
		var n news
		if json.NewDecoder(r.Body).Decode(&n) == nil {
			select {
			case s.news <- n:
			default:
			}
		}
	})
	for seat := range s.turns {
		s.turns[seat] = make(chan struct{}, 1)
		routes.HandleFunc(fmt.Sprint("POST /turn/", seat), func(_ http.ResponseWriter, r *http.Request) {
			select {
			case <-s.turns[seat]:
			case <-r.Context().Done():
			}
		})
	}
	s.Server = httptest.NewServer(routes)
	return s
}

// url is the page on a site of its own.
func (s *site) url(name string, background colour) string {
	return fmt.Sprintf("%s/pages/article.html?%06x", strings.Replace(s.URL, "127.0.0.1", name+".test", 1), background)
}

func (s *site) forget() {
	for len(s.news) > 0 {
		<-s.news
	}
}

// hear waits for the next news of a kind, and passes over the rest.
func (b *bench) hear(what string) (news, error) {
	for timeout := time.After(patience); ; {
		select {
		case n := <-b.site.news:
			if n.What == what {
				return n, nil
			}
		case <-timeout:
			return news{}, fmt.Errorf("no page told of %q within %v", what, patience)
		case <-b.ctx.Done():
			return news{}, b.ctx.Err()
		}
	}
}
