package tests

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"alcove/tests/rig"
)

// site is a shop to sign in to, and probe pages that run what a test asks. Tests learn what a
// page sees from the page itself, so that nothing is attached to a Space's Chromium.
type site struct {
	t   *testing.T
	URL string

	mu        sync.Mutex
	orders    []string
	cacheHits int
	probes    map[string]*probe
}

func newSite(t *testing.T) *site {
	s := &site{t: t, probes: map[string]*probe{}}
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir("testdata")))
	routes.Handle("/python/", http.StripPrefix("/python/", http.FileServer(http.Dir("/usr/share/doc/python3/html"))))
	routes.HandleFunc("/account", s.account)
	routes.HandleFunc("/session", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "user", Value: r.FormValue("user"), HttpOnly: true}) // a session cookie
		http.Redirect(w, r, "/account", http.StatusSeeOther)
	})
	routes.HandleFunc("POST /order", func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.orders = append(s.orders, userOf(r)+": "+r.FormValue("item"))
		page(w, "Ordered", "<h1>Thank you</h1>")
	})
	routes.HandleFunc("/beacon", func(w http.ResponseWriter, _ *http.Request) {
		page(w, "Beacon", `<button onclick="navigator.sendBeacon('/order', new URLSearchParams('item=by beacon'))">Order</button>`)
	})
	routes.HandleFunc("/wall", func(w http.ResponseWriter, _ *http.Request) {
		page(w, "Wall", `<form method="post" action="/session"><input name="user" aria-label="User">
			<input name="password" type="password" aria-label="Password"> <button>Sign in</button></form>
			<script>onclick = e => { if (e.target.matches("html")) document.forms[0].user.focus(), document.title = "Ready" }</script>`)
	})
	routes.HandleFunc("/shown", func(w http.ResponseWriter, r *http.Request) { // a password as text, and a POST with no redirect
		if user := r.PostFormValue("user"); user != "" {
			page(w, "Signed in as "+user, "")
			return
		}
		page(w, "Wall", `<form method="post"><input name="user" aria-label="User">
			<input name="password" type="password" aria-label="Password" oninput="type = 'text'"> <button>Sign in</button></form>`)
	})
	routes.HandleFunc("/titled", func(w http.ResponseWriter, r *http.Request) { page(w, r.FormValue("title"), "") })
	routes.HandleFunc("/cached", func(w http.ResponseWriter, _ *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.cacheHits++
		w.Header().Set("Cache-Control", "max-age=3600")
		fmt.Fprint(w, s.cacheHits)
	})
	routes.HandleFunc("/probe/{name}/next", func(w http.ResponseWriter, r *http.Request) { s.probe(r.PathValue("name")).next(w, r) })
	routes.HandleFunc("/probe/{name}/result", func(_ http.ResponseWriter, r *http.Request) { s.probe(r.PathValue("name")).result(r) })
	server := httptest.NewServer(routes)
	t.Cleanup(func() {
		server.Config.Close() // unlike Close, it does not wait for the probes that are listening
	})
	s.URL = server.URL
	return s
}

func page(w http.ResponseWriter, title, body string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	fmt.Fprintf(w, `<!doctype html><link rel="icon" href="/icon.svg"><title>%s</title>%s`, html.EscapeString(title), body)
}

func userOf(r *http.Request) string {
	if cookie, err := r.Cookie("user"); err == nil {
		return cookie.Value
	}
	return ""
}

func (s *site) account(w http.ResponseWriter, r *http.Request) {
	if user := userOf(r); user != "" {
		page(w, "Signed in as "+user, `<main><h1>Kettles cost 40 crowns</h1>
			<form method="post" action="/order"><label>Item <input name="item"></label> <button>Order</button></form></main>`)
		return
	}
	page(w, "Signed out", `<form method="post" action="/session">
		<input name="user" aria-label="User" autofocus> <input name="password" type="password" aria-label="Password"> <button>Sign in</button></form>
		<script>if (location.search == "?announce") setInterval(() => { if (document.hasFocus() && `+painted+`) document.title = "Ready" }, 20)</script>`)
}

func (s *site) ordered() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.orders)
}

// probe is testdata/probe.html, opened under a name that is also its title.
type probe struct {
	t         *testing.T
	URL       string
	questions chan string
	answers   chan string
	asked     int
}

func (s *site) probe(name string) *probe {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.probes[name] == nil {
		s.probes[name] = &probe{t: s.t, URL: s.URL + "/probe.html?" + name, questions: make(chan string), answers: make(chan string, 16)}
	}
	return s.probes[name]
}

func (p *probe) next(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	select {
	case question := <-p.questions:
		fmt.Fprint(w, question)
	case <-r.Context().Done():
	}
}

func (p *probe) result(r *http.Request) {
	answer, _ := io.ReadAll(r.Body)
	p.answers <- string(answer)
}

// tryEval gives the value of an expression as text, or "no answer" if the page is not listening.
func (p *probe) tryEval(expression string, patience time.Duration) string {
	p.asked++
	tag := fmt.Sprintf("/*%d*/", p.asked)
	questions, deadline := p.questions, time.After(patience)
	for {
		select {
		case questions <- tag + expression:
			questions = nil
		case answer := <-p.answers:
			if value, ok := strings.CutPrefix(answer, tag); ok {
				return value
			}
		case <-deadline:
			return "no answer"
		}
	}
}

func (p *probe) eval(expression string) string {
	p.t.Helper()
	value := p.tryEval(expression, rig.Patience)
	if value == "no answer" {
		p.t.Fatalf("%s did not answer %s", p.URL, expression)
	}
	return value
}

func (p *probe) await(expression, want string) {
	p.t.Helper()
	rig.Becomes(p.t, expression, want, func() string { return p.tryEval(expression, time.Second) })
}
