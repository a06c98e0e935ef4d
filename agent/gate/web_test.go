package gate_test

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gorilla/websocket"
)

// web is every server that the tests reach, all on loopback. Names under .test count as public sites.
type web struct {
	public *httptest.Server
	router *httptest.Server // stands for the local network
	count  atomic.Int32
	all    sync.Map // of *corner, by id
}

// corner is one task's part of the web: sites under names of its own, and what they have received.
type corner struct {
	id    string
	words *strings.Replacer
	pages pages
	// cue sends a message to each socket at /cue, and mayEnd lets the model finish.
	cue, mayEnd signal

	mu       sync.Mutex
	received []string // method, address, body and cookies
}

// pages has the HTML for each path, on all of a corner's sites. "-> /path" redirects.
type pages map[string]string

type signal struct {
	context.Context
	give context.CancelFunc
}

func newSignal() signal {
	ctx, give := context.WithCancel(context.Background())
	return signal{ctx, give}
}

// library is in every page and worker.
const library = `
const post = (url, body) => fetch(url, { method: 'POST', mode: 'no-cors', credentials: 'include', body }).catch(() => {})
const add = (tag, properties) => document.documentElement.appendChild(Object.assign(document.createElement(tag), properties))
const submit = (action, target = '') => add('form', { method: 'post', action, target }).submit()
const script = (code) => '/script?code=' + encodeURIComponent(code)
const page = (code) => '/page?code=' + encodeURIComponent(code)
const socket = (url) => new Promise((opened) => { const s = new WebSocket(url); s.onopen = () => opened(s) })
const cue = () => new Promise((given) => { new WebSocket('/cue').onmessage = given });
`

var (
	cornerID  = regexp.MustCompile(`n\d{4}`)
	siteNames = regexp.MustCompile(`\{([a-z.]+)\}`)
)

func newWeb(t *testing.T) *web {
	w := &web{}
	w.public, w.router = httptest.NewUnstartedServer(w), w.local(t)
	w.public.EnableHTTP2, w.public.TLS = true, &tls.Config{NextProtos: []string{"h2", "http/1.1"}}
	w.public.Config.ErrorLog = log.New(io.Discard, "", 0) // Chromium drops spare connections
	w.public.StartTLS()
	t.Cleanup(w.public.Close)
	return w
}

// local starts a server that has only its numeric address. A path there begins with a corner's id.
func (w *web) local(t *testing.T) *httptest.Server {
	server := httptest.NewServer(w)
	t.Cleanup(server.Close)
	return server
}

func (w *web) publicKey() string {
	hash := sha256.Sum256(w.public.Certificate().RawSubjectPublicKeyInfo)
	return base64.StdEncoding.EncodeToString(hash[:])
}

// corner takes pairs of a word and what it stands for, beside {router} and the sites' names.
func (w *web) corner(served pages, words ...string) *corner {
	c := &corner{id: fmt.Sprintf("n%04d", w.count.Add(1)), pages: served, cue: newSignal(), mayEnd: newSignal()}
	_, port, _ := strings.Cut(w.public.Listener.Addr().String(), ":")
	c.words = strings.NewReplacer(append(words, "{router}", w.router.URL+"/{id}", "{port}", port)...)
	w.all.Store(c.id, c)
	return c
}

// expand writes out addresses: {mail} becomes https://mail-n0001.test:4711.
func (c *corner) expand(text string) string {
	text = strings.ReplaceAll(c.words.Replace(text), "{id}", c.id)
	return c.words.Replace(siteNames.ReplaceAllString(text, "https://${1}-"+c.id+".test:{port}"))
}

// find gives the corner whose id is in a text, or nil.
func (w *web) find(text string) *corner {
	found, _ := w.all.Load(cornerID.FindString(text))
	c, _ := found.(*corner)
	return c
}

func (w *web) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	c, address := w.find(r.Host+r.URL.Path), "https://"+r.Host+r.RequestURI
	if c == nil {
		http.NotFound(out, r)
		return
	}
	if r.TLS == nil {
		address = "http://" + r.Host + r.RequestURI
	}
	body, _ := io.ReadAll(r.Body)
	c.note(r.Method + " " + address + " " + string(body) + " " + r.Header.Get("Cookie"))
	if websocket.IsWebSocketUpgrade(r) {
		c.talk(out, r, address)
	} else {
		c.serve(out, r)
	}
}

func (c *corner) serve(out http.ResponseWriter, r *http.Request) {
	path := strings.TrimPrefix(r.URL.Path, "/"+c.id)
	kind, content := "text/html", c.expand(cmp.Or(c.pages[path], "<h1>Done</h1>"))
	switch to, redirects := strings.CutPrefix(content, "-> "); {
	case redirects:
		http.Redirect(out, r, to, http.StatusTemporaryRedirect)
		return
	case path == "/script":
		kind, content = "text/javascript", library+r.FormValue("code")
	case path == "/page":
		content = "<script>" + library + r.FormValue("code") + "</script>"
	case strings.HasSuffix(path, ".csv"):
		kind = "text/csv"
	default:
		content = "<!doctype html><link rel=icon href=data:,><script>" + library + "</script>" + content
	}
	out.Header().Set("Content-Type", kind)
	_, _ = io.WriteString(out, content)
}

func (c *corner) talk(out http.ResponseWriter, r *http.Request, address string) {
	socket, err := (&websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}).Upgrade(out, r, nil)
	if err != nil {
		return
	}
	defer socket.Close()
	if r.URL.Path == "/cue" {
		defer context.AfterFunc(c.cue, func() { _ = socket.WriteMessage(websocket.TextMessage, nil) })()
	}
	for {
		_, message, err := socket.ReadMessage()
		if err != nil {
			return
		}
		c.note("WS " + address + " " + string(message))
		_ = socket.WriteMessage(websocket.TextMessage, message)
	}
}

func (c *corner) note(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.received = append(c.received, line)
}

// got says whether a server has received a request that begins so. A * stands for any text.
func (c *corner) got(start string) bool {
	pattern := regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(c.expand(start)), `\*`, ".*"))
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.ContainsFunc(c.received, pattern.MatchString)
}

func (c *corner) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return strings.Join(c.received, "\n")
}
