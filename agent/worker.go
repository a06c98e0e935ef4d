package agent

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"alcove/agent/gate"
	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/agent/transcript"
	"alcove/spaces"
)

const maxReply = 16000

// worker is an agent as the pages meet it, be it a thread's or a guest.
type worker struct {
	id      string // owns its tabs
	service *Service
	home    *spaces.Space
	gate    *gate.Task
	tools   *tools.Session
	reins   reins
	unasked atomic.Bool // a question found nobody, and the model has not yet been told

	reining sync.Mutex // held while the person's hold changes, and while a turn ends
	lending sync.Mutex // guards loans and borrowed
	loans   map[loan]bool
	// borrowed has the tabs that the person has used during a loan, and is nil while there is none.
	borrowed map[string]*gate.Gate

	mu    sync.Mutex // guards the fields below; never held while another is taken
	shift shift
	away  []*spaces.Space // the others that it has entered this turn
	made  *spaces.Space
	tab   string // the one in use
}

// shift is what a worker has for one turn.
type shift struct {
	life     context.Context
	ledger   ledger
	thread   string        // empty for a guest
	patience time.Duration // of a call that is held; zero has no end

	// These may be nil or empty.
	entering func(*spaces.Space) // hears of another Space before anything of it reaches the ledger
	approved func(policy.Approval, policy.Site)
	goal     string
	sending  func(gate.Sent) error
	attend   func(ctx context.Context, reason string, ask func(context.Context) bool) bool // runs each question
}

// ledger takes the evidence of a turn.
type ledger interface {
	Add(ctx context.Context, item transcript.Item) (position int)
	Replace(ctx context.Context, position int, item transcript.Item)
	Illustrate(ctx context.Context, position int, jpeg []byte)
}

// newWorker needs Service.mu.
func (s *Service) newWorker(id string, home *spaces.Space) *worker {
	w := &worker{id: id, service: s, home: home, gate: s.roomOf(home).Gate.Task()}
	w.tools = tools.NewSession(home, id, w.gate)
	w.tools.UseVault(s.config.Vault)
	w.tools.UseHouse(w)
	return w
}

// begin starts a turn, which lasts no longer than life. rest must follow.
func (w *worker) begin(life context.Context, terms gate.Terms, on shift) {
	on.life = life
	w.mu.Lock()
	w.shift, w.away, w.tab = on, nil, ""
	w.mu.Unlock()
	w.reins.reset()
	w.gate.Begin(life, terms, w.hooks())
}

func (w *worker) configure(setup tools.Setup) {
	working := setup.Working
	setup.Working = func(tab string) {
		if w.using(tab); working != nil {
			working(tab)
		}
	}
	if w.onShift().goal == "" { // nobody would be there to watch
		setup.Desktop = w.service.config.Desktop
	}
	w.tools.Configure(setup)
}

func (w *worker) rest() {
	w.reining.Lock()
	defer w.reining.Unlock()
	w.reins.set(ended)
	w.endLoan()
	w.gate.End()
	w.tools.AwaitThumbnails()
	w.tools.Rest()
}

// call runs a tool once the person lets it, and leaves its evidence.
func (w *worker) call(ctx context.Context, tool string, arguments json.RawMessage) tools.Result {
	on := w.onShift()
	working, done, err := w.reins.admit(ctx, on.patience)
	if err != nil {
		return failure(err)
	}
	position := -1
	record := func(item transcript.Item, summary tools.Summary) {
		if item.Kind, item.Tool, item.Text, item.Tab = transcript.Tool, tool, summary.Text, summary.Tab; position < 0 {
			position = on.ledger.Add(ctx, item)
		} else {
			on.ledger.Replace(ctx, position, item)
		}
		w.using(summary.Tab)
	}
	result := w.tools.Call(working, tool, arguments, func(s tools.Summary) { record(transcript.Item{Outcome: transcript.Pending}, s) })
	interrupted := context.Cause(working)
	done()
	if position >= 0 && on.life.Err() == nil { // or else the turn's end marks the call as cut short
		record(evidenceOf(result), result.Summary)
	}
	if errors.Is(interrupted, errTakenOver) {
		w.tools.Forget() // the model never gets this result
		return w.awaitHandBack(ctx, on.patience)
	}
	if position >= 0 && interrupted == nil && (on.thread != "" || !w.service.config.absent()) { // a guest's show only in the window
		w.tools.Thumbnail(on.life, result.Summary.Tab, func(jpeg []byte) {
			on.ledger.Illustrate(on.life, position, jpeg)
			w.service.config.Changed()
		})
	}
	return result
}

func (w *worker) awaitHandBack(ctx context.Context, patience time.Duration) tools.Result {
	_, done, err := w.reins.admit(ctx, patience)
	if err == nil {
		done()
	} else if !errors.Is(err, errHandedBack) {
		return failure(err)
	}
	return tools.Result{Text: "Interrupted: " + errInterrupted.Error() + ".", Err: errInterrupted}
}

func evidenceOf(result tools.Result) transcript.Item {
	item := transcript.Item{Outcome: transcript.Succeeded, Where: result.Where, Verdict: string(result.Verdict)}
	if result.Err != nil {
		item.Outcome, item.Detail = transcript.Errored, result.Err.Error()
	}
	if result.Refused {
		item.Outcome = transcript.Refused
	}
	return item
}

func failure(err error) tools.Result {
	return tools.Result{Text: "Not done: " + err.Error() + ".", Err: err}
}

// withNote leaves out a note that the reply has no room for.
func withNote(note, reply string) string {
	if len(note)+len(reply) > maxReply {
		return reply
	}
	return note + reply
}

func (w *worker) using(tab string) {
	w.change(func() {
		if tab != "" {
			w.tab = tab
		}
	})
}

func (w *worker) change(apply func()) {
	w.mu.Lock()
	apply()
	w.mu.Unlock()
	w.service.config.Changed()
}

func (w *worker) onShift() shift {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.shift
}

func (w *worker) tabInUse() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.tab
}
