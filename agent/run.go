package agent

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"alcove/agent/codex"
	"alcove/agent/gate"
	"alcove/agent/goals"
	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/agent/transcript"
	"alcove/problem"
	"alcove/spaces"
)

// run is one turn of a thread, from its prompt to its end.
type run struct {
	*task
	desk   *desk
	pace   pace
	record *transcript.Turn
	read   reading
	goal   *goals.Turn // nil for a thread of the person's

	prompt codex.Prompt
	setup  tools.Setup
	shown  string

	ctx    context.Context
	cancel context.CancelCauseFunc

	started chan struct{} // closed once Codex has the prompt, and turn is set
	turn    *codex.Turn
	done    chan struct{} // closed at the end, once err and result are set
	err     error
	result  transcript.Thread

	steering sync.Mutex     // keeps the turn from ending while a message is being added to it
	messages map[string]int // the position in the transcript of each of the model's messages
}

func (r *run) work() {
	defer r.desk.space.KeepDrawing()()
	r.configure(r.setup)
	r.prompt.Situation = r.situation(r.tools.Show(r.shown)) + r.prompt.Situation
	r.prompt.UseAPIKey = r.service.config.UseAPIKey != nil && r.service.config.UseAPIKey()
	if r.turn, r.err = r.codex.Start(r.ctx, r.prompt, r); r.err == nil {
		close(r.started)
		r.err = r.turn.Wait()
	}
	r.rest()
	r.finish()
}

// recall takes from the transcript what a restart has made Codex and the gate forget.
func (r *run) recall(earlier []transcript.Item) (named policy.Sites) {
	for _, item := range earlier {
		switch item.Kind {
		case transcript.User:
			r.prompt.History = append(r.prompt.History, codex.Message{Role: codex.User, Text: item.Text})
			named = named.With(policy.NamedIn(item.Text)...)
		case transcript.Assistant:
			r.prompt.History = append(r.prompt.History, codex.Message{Role: codex.Assistant, Text: item.Text})
		}
	}
	return named
}

var modeNotes = map[policy.Mode]string{
	policy.Observe: "The mode is Observe: you can read, and open sites that the person names. You cannot click or type.",
	policy.Guided:  "The mode is Guided: act as the task needs. Alcove itself asks the person before anything is sent.",
	policy.Full:    "The mode is Full: nobody checks your actions, so take care with any that cannot be undone.",
}

// situation has no words of a page's, because the model trusts it.
func (r *run) situation(current string) string {
	note := modeNotes[r.gate.Facts().Mode]
	if r.goal != nil {
		note += " " + r.goal.Situation
	}
	if _, err := r.desk.space.Tab(r.shown); err == nil {
		note += fmt.Sprintf(` The person is looking at tab %s, which is what "this page" means.`, r.shown)
	}
	if _, _, err := r.service.findTab(current); err == nil {
		note += fmt.Sprintf(" Your current tab is %s; snapshot and read show it.", current)
	}
	return note
}

// entering takes a thread off the disk before a Private Space reaches it.
func (r *run) entering(space *spaces.Space) {
	if r.drawOn(policy.Provenance{Space: space.Info().ID}); !space.Info().Private || r.home.Info().Private {
		return
	}
	r.desk.archiving.Lock()
	defer r.desk.archiving.Unlock()
	if err := r.desk.archive.DeleteThread(context.WithoutCancel(r.ctx), r.id); err != nil {
		r.record.Add(r.ctx, transcript.Item{Kind: transcript.Notice, Outcome: transcript.Errored, Text: "Its archive could not be erased: " + err.Error()})
	}
	r.record.Seclude(r.ctx)
}

func (r *run) finish() {
	if cause := context.Cause(r.ctx); cause != nil && r.err != nil {
		r.err = cause
	}
	r.steering.Lock()
	r.cancel(nil)
	r.steering.Unlock()
	if r.desk.file(context.WithoutCancel(r.ctx), r.id, r.read.pages, r.read.declared...) != nil {
		r.desk.caughtUp.Store(false) // the next search tries again
	}
	// Under the lock, so that nobody sees a thread that has ended and is still counted as running.
	r.service.mu.Lock()
	switch {
	case r.err == nil:
		r.record.Finish(r.ctx)
	case isStop(r.err):
		r.record.Stop(r.ctx, r.err.Error())
	default:
		r.record.Fail(r.ctx, r.err)
	}
	r.result, _ = r.desk.thread(r.id)
	delete(r.service.runs, r.id)
	r.service.mu.Unlock()
	close(r.done)
	r.service.config.Changed()
}

// awaitStart returns nil once Codex has the prompt.
func (r *run) awaitStart(ctx context.Context) error {
	select {
	case <-r.started:
	case <-r.done:
		if r.turn == nil && isStop(r.err) {
			return problem.New("the task was stopped before it began")
		} else if r.turn == nil {
			return r.err
		}
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	return nil
}

// steer adds a message to the turn. If that is too late it waits for the end, and returns codex.ErrEnded.
func (r *run) steer(ctx context.Context, prompt string, terms gate.Terms) error {
	err := codex.ErrEnded
	if r.awaitStart(ctx) == nil {
		err = r.steerOpenTurn(ctx, prompt, terms)
	}
	if !errors.Is(err, codex.ErrEnded) {
		return err
	}
	select {
	case <-r.done:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (r *run) steerOpenTurn(ctx context.Context, prompt string, terms gate.Terms) error {
	r.steering.Lock()
	defer r.steering.Unlock()
	if r.ctx.Err() != nil {
		return codex.ErrEnded
	}
	r.service.amending.Lock()
	mode := r.gate.Steer(terms)
	r.service.amending.Unlock()
	if err := r.turn.Steer(r.ctx, prompt); err != nil {
		return err
	}
	r.record.SetMode(string(mode))
	r.record.Add(ctx, transcript.Item{Kind: transcript.User, Text: prompt})
	r.service.config.Changed()
	return nil
}
