package shell

import (
	"context"
	"sync"
	"time"

	"alcove/agent/transcript"
)

// answerLife is how long the answer of a task stays in memory after its Private Space has closed.
const answerLife = time.Hour

// outsideTasks follows the tasks that have a Private Space of their own. Their threads would go
// with the Space, so each is kept here for whoever started it.
type outsideTasks struct {
	mu    sync.Mutex
	tasks map[string]*outsideTask // by thread id
}

type outsideTask struct {
	closed chan struct{} // once its Space has gone
	thread *transcript.Thread
	keptAt time.Time
	read   bool
}

func (o *outsideTasks) begin(id string) (closed func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.tasks == nil {
		o.tasks = map[string]*outsideTask{}
	}
	task := &outsideTask{closed: make(chan struct{})}
	o.tasks[id] = task
	return func() { close(task.closed) }
}

func (o *outsideTasks) keep(thread transcript.Thread) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if task := o.tasks[thread.ID]; task != nil {
		task.thread, task.keptAt = &thread, time.Now()
	}
}

// awaitClosed returns once a task's Space has gone, or at once for any other thread.
func (o *outsideTasks) awaitClosed(ctx context.Context, id string) error {
	o.mu.Lock()
	task := o.tasks[id]
	o.mu.Unlock()
	if task == nil {
		return nil
	}
	select {
	case <-task.closed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// ended gives the tasks whose threads are kept, and drops those that have been kept long enough.
// The caller holds the lock.
func (o *outsideTasks) ended() map[string]*outsideTask {
	kept := map[string]*outsideTask{}
	for id, task := range o.tasks {
		switch {
		case task.thread == nil:
		case time.Since(task.keptAt) > answerLife:
			delete(o.tasks, id)
		default:
			kept[id] = task
		}
	}
	return kept
}

// read gives an ended task's thread, which then no longer keeps the instance running.
func (o *outsideTasks) read(id string) (transcript.Thread, bool) { return o.get(id, true) }

func (o *outsideTasks) peek(id string) (transcript.Thread, bool) { return o.get(id, false) }

func (o *outsideTasks) get(id string, reading bool) (transcript.Thread, bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	task := o.ended()[id]
	if task == nil {
		return transcript.Thread{}, false
	}
	task.read = task.read || reading
	return *task.thread, true
}

func (o *outsideTasks) forget(id string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	delete(o.tasks, id)
}

func (o *outsideTasks) summaries() (all []transcript.Summary) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, task := range o.ended() {
		all = append(all, task.thread.Summary)
	}
	return all
}

func (o *outsideTasks) awaitingReader() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, task := range o.ended() {
		if !task.read {
			return true
		}
	}
	return false
}
