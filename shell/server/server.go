// Package server serves the chrome to Alcove's own webview, and to nothing else.
package server

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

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

// Server listens on a loopback port of the system's choosing.
type Server struct {
	host, token string
	backend     Backend
	listener    net.Listener
	http        *http.Server
	running     sync.WaitGroup

	mu     sync.Mutex // guards the fields below
	link   *link      // the chrome's latest connection
	closed bool
}

// Listen takes a port and makes the token. Nothing is served until Serve.
func Listen(backend Backend) (*Server, error) {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	return &Server{host: listener.Addr().String(), token: rand.Text(), backend: backend, listener: listener}, nil
}

// Serve starts serving files as the chrome.
func (s *Server) Serve(files fs.FS) {
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(files))
	routes.HandleFunc("GET /socket", s.serveSocket)
	routes.HandleFunc("GET /icon/{space}/{key}", s.serveIcon)
	s.http = &http.Server{Handler: s.guard(routes), ReadHeaderTimeout: 10 * time.Second, ErrorLog: log.New(io.Discard, "", 0)}
	s.running.Go(func() { _ = s.http.Serve(s.listener) })
}

// Origin is the server's address.
func (s *Server) Origin() string { return "http://" + s.host }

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
	s.http.Close()
	s.running.Wait()
}

// guard is the one place where callers are checked. Any web page can reach a loopback port, by
// its address or by rebinding a name of its own, and so can every other user of the machine.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		cookie, err := r.Cookie(CookieName)
		switch origin := r.Header.Get("Origin"); {
		case r.Host != s.host:
			http.Error(w, "foreign Host", http.StatusForbidden)
		case origin != "" && origin != s.Origin():
			http.Error(w, "foreign Origin", http.StatusForbidden)
		case err != nil || subtle.ConstantTimeCompare([]byte(cookie.Value), []byte(s.token)) != 1:
			http.Error(w, "missing or wrong token", http.StatusUnauthorized)
		default:
			w.Header().Set("Content-Security-Policy", pagePolicy)
			w.Header().Set("X-Content-Type-Options", "nosniff")
			next.ServeHTTP(w, r)
		}
	})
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
