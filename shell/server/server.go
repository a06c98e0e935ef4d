// Package server serves the chrome to Alcove's own webview, and to nothing else.
package server

import (
	"context"
	"crypto/rand"
	"io/fs"
	"net/http"
	"strings"
	"sync"

	"alcove/shell/api"
)

// CookieName is the cookie that carries the token.
const CookieName = "alcove"

const (
	pagePolicy = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
	// iconPolicy keeps a site's SVG inert even if it is opened as a document.
	iconPolicy = "default-src 'none'; style-src 'unsafe-inline'; sandbox"
)

// Backend is the application behind the chrome.
type Backend interface {
	// Connected is called for each new connection, which has yet to be sent anything.
	Connected()
	// Receive is called with each request, in order. It answers through Server.Send.
	Receive(api.Request)
	Icon(ctx context.Context, space, key string) ([]byte, error)
}

// Server serves one window's chrome, on a loopback port of the system's choosing.
type Server struct {
	port    *port
	token   string
	backend Backend
	routes  http.ServeMux
	running sync.WaitGroup

	mu     sync.Mutex // guards the fields below
	link   *link      // the chrome's latest connection
	closed bool
}

// Listen takes a port and makes the token. Nothing is served until Serve.
func Listen(backend Backend) (*Server, error) {
	p, err := openPort()
	if err != nil {
		return nil, err
	}
	return &Server{port: p, token: rand.Text(), backend: backend}, nil
}

// Another makes a server for another window: on the same port, with a token of its own.
// It must be serving before s is closed.
func (s *Server) Another(backend Backend) *Server {
	return &Server{port: s.port, token: rand.Text(), backend: backend}
}

// Serve starts serving files as the chrome.
func (s *Server) Serve(files fs.FS) {
	s.routes.Handle("GET /", http.FileServerFS(files))
	s.routes.HandleFunc("GET /socket", s.serveSocket)
	s.routes.HandleFunc("GET /icon/{space}/{key}", s.serveIcon)
	s.port.join(s)
}

// Origin is the server's address.
func (s *Server) Origin() string { return s.port.origin() }

// Token is the secret, made at each launch, that every request must carry.
func (s *Server) Token() string { return s.token }

// IconPath is where the chrome finds a tab's icon.
func IconPath(space, key string) string { return "/icon/" + space + "/" + key }

// Close ends the server and its connections.
func (s *Server) Close() {
	s.mu.Lock()
	s.closed = true
	if s.link != nil {
		s.link.conn.Close()
	}
	s.mu.Unlock()
	s.port.leave(s)
	s.running.Wait()
}

func (s *Server) serveIcon(w http.ResponseWriter, r *http.Request) {
	image, err := s.backend.Icon(r.Context(), r.PathValue("space"), r.PathValue("key"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	kind := http.DetectContentType(image)
	if !strings.HasPrefix(kind, "image/") {
		kind = "image/svg+xml" // the one image format that has no signature
	}
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Content-Security-Policy", iconPolicy)
	w.Header().Set("Cache-Control", "max-age=31536000, immutable") // its key is its hash
	_, _ = w.Write(image)
}
