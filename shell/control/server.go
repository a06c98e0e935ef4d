// Package control is the socket through which the command line reaches the running instance.
// Each line on it is one JSON api.Request or api.Reply, and a connection runs one at a time.
package control

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"alcove/problem"
	"alcove/shell/api"
)

const (
	// maxSocketPath is what fits in a socket address on every system.
	maxSocketPath = 100
	acceptRetry   = 100 * time.Millisecond
	writeTimeout  = 10 * time.Second
)

// Handler runs a request. Its context ends when the client goes.
type Handler func(context.Context, api.Request) api.Reply

// Server accepts clients until it is closed.
type Server struct {
	path     string
	listener *net.UnixListener
	handle   Handler
	stop     context.CancelFunc
	serving  sync.WaitGroup
	clients  atomic.Int32
	lastLeft atomic.Int64 // in Unix nanoseconds
}

// Listen serves at path. The caller holds the home's lock, so a socket found there is a dead one.
func Listen(path string, handle Handler) (*Server, error) {
	_ = os.Remove(path)
	listener, err := atAddress(path, func(address *net.UnixAddr) (*net.UnixListener, error) { return net.ListenUnix("unix", address) })
	if err != nil {
		return nil, fmt.Errorf("cannot make the control socket: %w", err)
	}
	listener.SetUnlinkOnClose(false) // its address may be by way of a folder that is no longer open
	if err := os.Chmod(path, 0o600); err != nil {
		listener.Close()
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{path: path, listener: listener, handle: handle, stop: stop}
	s.serving.Go(func() {
		for {
			conn, err := listener.Accept()
			if errors.Is(err, net.ErrClosed) {
				return
			} else if err != nil {
				time.Sleep(acceptRetry) // out of descriptors, most likely
				continue
			}
			s.serving.Go(func() { s.serve(ctx, conn) })
		}
	})
	return s, nil
}

// atAddress reaches a socket whose path is too long by way of its open folder.
func atAddress[T any](path string, use func(*net.UnixAddr) (T, error)) (result T, err error) {
	if len(path) > maxSocketPath {
		if runtime.GOOS != "linux" {
			return result, fmt.Errorf("its path, %s, has over %d bytes; set ALCOVE_HOME to a shorter one", path, maxSocketPath)
		}
		dir, err := os.Open(filepath.Dir(path))
		if err != nil {
			return result, err
		}
		defer dir.Close()
		path = fmt.Sprintf("/proc/self/fd/%d/%s", dir.Fd(), filepath.Base(path))
	}
	return use(&net.UnixAddr{Name: path, Net: "unix"})
}

// Clients is how many are connected.
func (s *Server) Clients() int { return int(s.clients.Load()) }

// LastLeft is when a client last disconnected.
func (s *Server) LastLeft() time.Time { return time.Unix(0, s.lastLeft.Load()) }

// Close turns new clients away, and returns once the running requests have been answered.
func (s *Server) Close() {
	_ = os.Remove(s.path)
	s.listener.Close()
	s.stop()
	s.serving.Wait()
}

func (s *Server) serve(ctx context.Context, conn net.Conn) {
	s.clients.Add(1)
	defer func() {
		conn.Close()
		s.lastLeft.Store(time.Now().UnixNano())
		s.clients.Add(-1)
	}()
	ctx, clientGone := context.WithCancel(ctx)
	defer clientGone()

	// Reading goes on while a request runs, which is how a client's leaving is noticed.
	requests, lines := make(chan []byte), bufio.NewScanner(conn)
	lines.Buffer(nil, api.MaxRequest)
	s.serving.Go(func() {
		defer close(requests)
		for lines.Scan() {
			select {
			case requests <- append([]byte(nil), lines.Bytes()...):
			case <-ctx.Done():
				return
			}
		}
		if !errors.Is(lines.Err(), bufio.ErrTooLong) {
			clientGone()
		}
	})

	reply := func(r api.Reply) {
		_ = conn.SetWriteDeadline(time.Now().Add(writeTimeout))
		_ = json.NewEncoder(conn).Encode(r) // a client that has gone needs no answer
	}
	for {
		select {
		case <-ctx.Done():
			return
		case line, more := <-requests:
			if !more {
				if ctx.Err() == nil {
					reply(api.Reply{Error: errTooLarge})
				}
				return
			}
			var request api.Request
			if err := json.Unmarshal(line, &request); err != nil {
				reply(api.Reply{Error: problem.Bad("the request is not valid JSON: %v", err)})
			} else {
				reply(s.handle(ctx, request))
			}
		}
	}
}
