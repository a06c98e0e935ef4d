package server

import (
	"crypto/subtle"
	"io"
	"log"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"
)

// port is the one origin of all windows' chromes, so that the agent's gate has one to keep shut.
// A request's token says which window it is from.
type port struct {
	host    string
	http    *http.Server
	running sync.WaitGroup

	mu      sync.Mutex // guards servers
	servers []*Server
}

func openPort() (*port, error) {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &port{host: listener.Addr().String()}
	p.http = &http.Server{Handler: http.HandlerFunc(p.guard), ReadHeaderTimeout: 10 * time.Second, ErrorLog: log.New(io.Discard, "", 0)}
	p.running.Go(func() { _ = p.http.Serve(listener) })
	return p, nil
}

func (p *port) origin() string { return "http://" + p.host }

func (p *port) join(s *Server) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.servers = append(p.servers, s)
}

// leave closes the port behind the last server.
func (p *port) leave(s *Server) {
	p.mu.Lock()
	p.servers = slices.DeleteFunc(p.servers, func(other *Server) bool { return other == s })
	last := len(p.servers) == 0
	p.mu.Unlock()
	if last {
		p.http.Close()
		p.running.Wait()
	}
}

// guard is the one place where callers are checked. Any web page can reach a loopback port, by
// its address or by rebinding a name of its own, and so can every other user of the machine.
func (p *port) guard(w http.ResponseWriter, r *http.Request) {
	switch origin, s := r.Header.Get("Origin"), p.serverFor(r); {
	case r.Host != p.host:
		http.Error(w, "foreign Host", http.StatusForbidden)
	case origin != "" && origin != p.origin():
		http.Error(w, "foreign Origin", http.StatusForbidden)
	case s == nil:
		http.Error(w, "missing or wrong token", http.StatusUnauthorized)
	default:
		w.Header().Set("Content-Security-Policy", pagePolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		s.routes.ServeHTTP(w, r)
	}
}

func (p *port) serverFor(r *http.Request) *Server {
	cookie, err := r.Cookie(CookieName)
	if err != nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range p.servers {
		if subtle.ConstantTimeCompare([]byte(cookie.Value), []byte(s.token)) == 1 {
			return s
		}
	}
	return nil
}
