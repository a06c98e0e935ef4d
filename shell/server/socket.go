package server

import (
	"net/http"
	"time"

	"github.com/gorilla/websocket"

	"alcove/shell/api"
)

const (
	// backlog is how far the chrome may fall behind before it is cut off, to connect afresh.
	backlog      = 256
	writeTimeout = 10 * time.Second
)

type link struct {
	conn     *websocket.Conn
	outgoing chan api.Message
}

// Send queues a message for the chrome. It is dropped if the chrome is not connected.
func (s *Server) Send(m api.Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.link == nil {
		return
	}
	select {
	case s.link.outgoing <- m:
	default:
		s.link.conn.Close()
	}
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	// guard lets a missing Origin by, as a page's own requests have none. Its sockets always do.
	upgrader := websocket.Upgrader{CheckOrigin: func(r *http.Request) bool { return r.Header.Get("Origin") == s.Origin() }}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return
	}
	conn.SetReadLimit(api.MaxRequest)
	l := &link{conn, make(chan api.Message, backlog)}

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		conn.Close()
		return
	}
	if s.link != nil {
		s.link.conn.Close()
	}
	s.link = l
	s.running.Go(l.write)
	s.running.Go(func() { s.read(l) })
}

func (s *Server) read(l *link) {
	s.backend.Connected()
	for {
		var request api.Request
		if l.conn.ReadJSON(&request) != nil {
			break
		}
		s.backend.Receive(request)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.link == l {
		s.link = nil
	}
	l.conn.Close()
	close(l.outgoing)
}

// write is the only writer, because a second one at the same time can panic.
func (l *link) write() {
	for m := range l.outgoing {
		_ = l.conn.SetWriteDeadline(time.Now().Add(writeTimeout))
		if l.conn.WriteJSON(m) != nil {
			l.conn.Close()
		}
	}
}
