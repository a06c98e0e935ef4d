// Package model is a scripted stand-in for the model service. Tests run the real codex,
// claude and pi against it.
package model

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// Step answers one request. It runs on the server's goroutine.
type Step func(Request) Reply

// Server plays a script, one step for each request. A request past its end fails the test.
type Server struct {
	t      testing.TB
	http   *httptest.Server
	closed chan struct{}

	mu       sync.Mutex // guards the fields below
	script   []Step
	requests []Request
}

// Start serves the script on loopback until the test ends.
func Start(t testing.TB, script ...Step) *Server {
	s := &Server{t: t, script: script, closed: make(chan struct{})}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/responses", s.speaks(parseRequest, Reply.write))
	routes.HandleFunc("POST /v1/messages", s.speaks(parseMessages, Reply.writeMessage))
	s.http = httptest.NewServer(routes)
	t.Cleanup(s.Close)
	return s
}

// Close makes the service unreachable.
func (s *Server) Close() {
	select {
	case <-s.closed:
	default:
		close(s.closed)
		s.http.Close()
	}
}

// Then adds steps to the end of the script.
func (s *Server) Then(steps ...Step) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = append(s.script, steps...)
}

// Requests is what has been sent so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Latest is the newest request, which holds the whole conversation.
func (s *Server) Latest() Request {
	s.t.Helper()
	requests := s.Requests()
	if len(requests) == 0 {
		s.t.Fatal("the model has had no request")
	}
	return requests[len(requests)-1]
}

// speaks serves the script in one service's protocol.
func (s *Server) speaks(parse parser, write func(Reply, *stream)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { s.respond(w, r, parse, write) }
}

type parser func(t testing.TB, body []byte) (Request, error)

func (s *Server) respond(w http.ResponseWriter, r *http.Request, parse parser, write func(Reply, *stream)) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client was stopped while it sent
	}
	request, err := parse(s.t, body)
	if err != nil {
		s.t.Errorf("scripted model: cannot read the request: %v", err)
		http.Error(w, "unreadable request", http.StatusBadRequest)
		return
	}
	step, number := s.next(request)
	if step == nil {
		s.t.Errorf("scripted model: request %d is past the script's end; last tool result:\n%s", number, request.Last())
		http.Error(w, "the script has ended", http.StatusBadRequest)
		return
	}
	write(step(request), &stream{requestSize: r.ContentLength, w: w, number: number, overMCP: request.overMCP(), offered: request.Tools, hungUp: r.Context().Done(), closed: s.closed})
}

func (s *Server) next(r Request) (step Step, number int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, r)
	if len(s.script) > 0 {
		step, s.script = s.script[0], s.script[1:]
	}
	return step, len(s.requests)
}
