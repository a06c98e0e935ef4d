package chromium

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// writeTimeout bounds a write to a Chromium that has stopped reading its pipe.
const writeTimeout = 10 * time.Second

// ErrGone is the result of a call whose target closed, or whose Chromium ended.
var ErrGone = errors.New("the page or its browser has closed")

// CallError is Chromium's refusal of a call.
type CallError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *CallError) Error() string { return e.Message }

// Conn speaks the DevTools protocol over Chromium's debugging pipe. It stands in for rod's
// lib/cdp, which reads our command line, panics on a bad frame and blocks on an unread event.
type Conn struct {
	root    *Session
	driving driving

	writing sync.Mutex
	out     *os.File

	mu          sync.Mutex // guards the fields below
	lastID      int
	pending     map[int]chan incoming
	sessions    map[proto.TargetSessionID]*Session
	subscribers map[*subscriber]struct{}
}

type outgoing struct {
	ID      int                   `json:"id"`
	Session proto.TargetSessionID `json:"sessionId,omitempty"`
	Method  string                `json:"method"`
	Params  any                   `json:"params,omitempty"`
}

type incoming struct {
	Event
	ID     int             `json:"id"`
	Result json.RawMessage `json:"result"`
	Error  *CallError      `json:"error"`
}

// newConn reads from in until Chromium closes it.
func newConn(in, out *os.File) *Conn {
	c := &Conn{
		out:         out,
		pending:     map[int]chan incoming{},
		sessions:    map[proto.TargetSessionID]*Session{},
		subscribers: map[*subscriber]struct{}{},
	}
	c.root = &Session{conn: c, gone: make(chan struct{})}
	go c.read(in)
	return c
}

// Root is the browser's own session.
func (c *Conn) Root() *Session { return c.root }

// Session is an attached session by its id, as events name it, or nil once it has detached.
func (c *Conn) Session(id proto.TargetSessionID) *Session {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.sessions[id]
}

// Attach opens a session on a target. It enables no domain, so the page sees nothing.
func (c *Conn) Attach(ctx context.Context, target proto.TargetTargetID) (*Session, error) {
	attached, err := proto.TargetAttachToTarget{TargetID: target, Flatten: true}.Call(c.root.With(ctx))
	if err != nil {
		return nil, err
	}
	if s := c.Session(attached.SessionID); s != nil {
		return s, nil
	}
	return nil, ErrGone
}

func (c *Conn) call(ctx context.Context, s *Session, method string, params any) (json.RawMessage, error) {
	id, reply := c.nextID(), make(chan incoming, 1)
	c.mu.Lock()
	c.pending[id] = reply
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		delete(c.pending, id)
		c.mu.Unlock()
	}()

	if err := c.send(outgoing{ID: id, Session: s.id, Method: method, Params: params}); err != nil {
		return nil, err
	}
	var m incoming
	select {
	case m = <-reply:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case <-s.gone: // Chromium never answers a call on a target that has closed
		if len(reply) == 0 {
			return nil, ErrGone
		}
		m = <-reply
	}
	if m.Error != nil {
		return nil, fmt.Errorf("%s: %w", method, m.Error)
	}
	return m.Result, nil
}

func (c *Conn) nextID() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	return c.lastID
}

func (c *Conn) send(m outgoing) error {
	frame, err := json.Marshal(m)
	if err != nil {
		return fmt.Errorf("%s: %w", m.Method, err)
	}
	c.driving.sent(m)
	c.writing.Lock()
	defer c.writing.Unlock()
	_ = c.out.SetWriteDeadline(time.Now().Add(writeTimeout))
	if _, err := c.out.Write(append(frame, 0)); err != nil {
		return ErrGone
	}
	return nil
}

func (c *Conn) read(in *os.File) {
	defer c.end()
	defer in.Close()
	frames := bufio.NewReaderSize(in, 64<<10)
	for {
		frame, err := frames.ReadBytes(0)
		if err != nil {
			return
		}
		var m incoming
		if json.Unmarshal(frame[:len(frame)-1], &m) == nil {
			c.route(m)
		}
	}
}

func (c *Conn) route(m incoming) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if m.Method == "" {
		c.driving.answered(m.ID)
		if reply := c.pending[m.ID]; reply != nil {
			reply <- m
			delete(c.pending, m.ID)
		}
		return
	}
	if e, ok := As[proto.TargetAttachedToTarget](m.Event); ok {
		c.sessions[e.SessionID] = &Session{conn: c, id: e.SessionID, parent: m.Session, gone: make(chan struct{})}
	} else if e, ok := As[proto.TargetDetachedFromTarget](m.Event); ok {
		c.forget(e.SessionID)
	}
	for s := range c.subscribers {
		s.push(m.Event)
	}
}

// forget ends a session and those attached through it, for which no event comes.
func (c *Conn) forget(id proto.TargetSessionID) {
	if s := c.sessions[id]; s != nil {
		delete(c.sessions, id)
		close(s.gone)
	}
	for _, s := range c.sessions {
		if s.parent == id {
			c.forget(s.id)
		}
	}
}

func (c *Conn) end() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id := range c.sessions {
		c.forget(id)
	}
	close(c.root.gone)
}
