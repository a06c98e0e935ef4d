package chromium

import (
	"encoding/json"
	"sync"

	"github.com/go-rod/rod/lib/proto"
)

// Event is a notification from any session of a Conn.
type Event struct {
	Session proto.TargetSessionID `json:"sessionId"`
	Method  string                `json:"method"`
	Params  json.RawMessage       `json:"params"`

	reached chan struct{} // set only in a marker that catchUp has queued
}

// As decodes e if it is the event that T describes.
func As[T proto.Event](e Event) (T, bool) {
	var decoded T
	ok := e.Method == decoded.ProtoEvent() && json.Unmarshal(e.Params, &decoded) == nil
	return decoded, ok
}

// Subscribe hands every event to handle, in order, on a goroutine of its own, so handle may
// call Chromium. It ends when stop is called or Chromium ends. stop waits for a running
// handle, and so must not be called from it.
func (c *Conn) Subscribe(handle func(Event)) (stop func()) {
	stop, _ = c.Follow(handle)
	return stop
}

// Follow is Subscribe with a way to wait until handle has seen every event that came before
// the latest reply. Nor may catchUp be called from handle.
func (c *Conn) Follow(handle func(Event)) (stop, catchUp func()) {
	s := &subscriber{wake: make(chan struct{}, 1)}
	c.mu.Lock()
	c.subscribers[s] = struct{}{}
	c.mu.Unlock()

	stopped, ended := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		for {
			select {
			case <-s.wake:
				s.drain(handle)
			case <-c.root.gone:
				s.drain(handle)
				return
			case <-stopped:
				return
			}
		}
	}()
	stop = sync.OnceFunc(func() {
		c.mu.Lock()
		delete(c.subscribers, s)
		c.mu.Unlock()
		close(stopped)
		<-ended
	})
	return stop, func() {
		reached := make(chan struct{})
		s.push(Event{reached: reached})
		select {
		case <-reached:
		case <-ended:
		}
	}
}

// subscriber queues without bound. Replies come down the same pipe as events, so a full
// queue would make a handler that calls Chromium wait on itself.
type subscriber struct {
	wake  chan struct{}
	mu    sync.Mutex
	queue []Event
}

func (s *subscriber) push(e Event) {
	s.mu.Lock()
	s.queue = append(s.queue, e)
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *subscriber) drain(handle func(Event)) {
	s.mu.Lock()
	events := s.queue
	s.queue = nil
	s.mu.Unlock()
	for _, e := range events {
		if e.reached != nil {
			close(e.reached)
		} else {
			handle(e)
		}
	}
}
