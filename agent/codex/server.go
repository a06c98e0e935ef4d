package codex

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"alcove/problem"
)

// callTimeout bounds Codex's own replies, none of which waits for the model.
const callTimeout = time.Minute

// JSON-RPC error codes.
const (
	invalidRequest = -32600
	methodNotFound = -32601
)

var errCrashed = problem.New("Codex stopped unexpectedly").WithHint("send your message again; Alcove will restart it")

type rpcError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *rpcError) Error() string { return e.Message }

type outgoing struct {
	ID     json.RawMessage `json:"id,omitempty"`
	Method string          `json:"method,omitempty"`
	Params any             `json:"params,omitempty"`
	Result any             `json:"result,omitempty"`
	Error  *rpcError       `json:"error,omitempty"`
}

type incoming struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  *rpcError       `json:"error"`
}

// server speaks JSON-RPC, a message a line, with one process.
type server struct {
	process *process
	outbox  chan outgoing
	gone    chan struct{} // closed when Codex's output ends
	pumps   sync.WaitGroup

	mu       sync.Mutex // guards the fields below
	lastID   int
	pending  map[string]chan incoming
	turns    map[string]*Turn // by thread id
	warnings []string         // about the configuration: a summary, then details
	retired  bool             // takes no new turn, so that the next process reads the login afresh
}

func startServer(ctx context.Context, version string) (*server, error) {
	p, err := startProcess()
	if err != nil {
		return nil, err
	}
	s := &server{
		process: p, outbox: make(chan outgoing, 64), gone: make(chan struct{}),
		pending: map[string]chan incoming{}, turns: map[string]*Turn{},
	}
	s.pumps.Go(s.read)
	s.pumps.Go(s.write)

	var hello initializeParams
	hello.Client.Name, hello.Client.Title, hello.Client.Version = "alcove", "Alcove", version
	hello.Capabilities.Experimental = true // dynamic tools need it
	if err := s.call(ctx, "initialize", hello, nil); err != nil {
		s.end()
		if errors.Is(err, errCrashed) {
			return nil, problem.New("Codex would not start: %s", p.reason()).WithHint(configHint)
		}
		return nil, err
	}
	s.send(ctx, outgoing{Method: "initialized"})
	return s, nil
}

func (s *server) end() {
	s.process.end()
	s.pumps.Wait()
}

func (s *server) retire() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.retired = true
}

func (s *server) usable() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.retired
}

func (s *server) call(ctx context.Context, method string, params, result any) error {
	ctx, cancel := context.WithTimeoutCause(ctx, callTimeout, errSilent)
	defer cancel()
	reply := make(chan incoming, 1)
	s.mu.Lock()
	id := s.nextID()
	s.pending[string(id)] = reply
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.pending, string(id))
	}()

	s.send(ctx, outgoing{ID: id, Method: method, Params: params})
	select {
	case m := <-reply:
		if m.Error != nil {
			return fmt.Errorf("%w (%s)", m.Error, method)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(m.Result, result)
	case <-s.gone:
		return errCrashed
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// post makes a request whose reply nobody needs. It never waits.
func (s *server) post(method string, params any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case s.outbox <- outgoing{ID: s.nextID(), Method: method, Params: params}:
	default:
		s.retired = true // it has stopped reading
	}
}

func (s *server) nextID() json.RawMessage {
	s.lastID++
	return json.RawMessage(strconv.Itoa(s.lastID))
}

func (s *server) send(ctx context.Context, m outgoing) {
	select {
	case s.outbox <- m:
	case <-s.gone:
	case <-ctx.Done():
	}
}

// write has a goroutine of its own so that Stop never waits on a Codex that is not reading.
func (s *server) write() {
	lines := json.NewEncoder(s.process.stdin)
	for {
		select {
		case m := <-s.outbox:
			_ = lines.Encode(m) // a broken pipe shows as the end of Codex's output
		case <-s.gone:
			return
		}
	}
}

func (s *server) read() {
	defer close(s.gone)
	defer s.retire()
	lines := json.NewDecoder(s.process.stdout)
	for {
		var m incoming
		if lines.Decode(&m) != nil {
			return
		}
		s.route(m)
	}
}

// route goes by method before id, because Codex numbers its own requests from 0 too.
func (s *server) route(m incoming) {
	var e event
	_ = json.Unmarshal(m.Params, &e) // other notifications use the same names for other types
	s.mu.Lock()
	turn, reply := s.turns[e.Thread], s.pending[string(m.ID)]
	if m.Method == "configWarning" {
		s.warnings = append(s.warnings, e.Summary+"\n"+e.Details)
	}
	s.mu.Unlock()

	switch {
	case m.Method == "":
		select {
		case reply <- m:
		default:
		}
	case m.ID == nil:
		if turn != nil {
			turn.notified(m.Method, e)
		}
	case m.Method != "item/tool/call" || turn == nil || !turn.called(m.ID, e):
		s.send(context.Background(), outgoing{ID: m.ID, Error: &rpcError{methodNotFound, "Alcove does not offer this"}})
	}
}
