package agent

import (
	"context"
	"encoding/json"
	"errors"

	"alcove/agent/codex"
	"alcove/agent/transcript"
)

// A run is its turn's codex.Handler: it writes what happens into the transcript as it happens.
var _ codex.CompactionHandler = (*run)(nil)

func (r *run) Delta(message, text string) {
	defer r.service.config.Changed()
	if position, begun := r.messages[message]; begun {
		r.record.Extend(position, text)
	} else {
		r.messages[message] = r.record.Add(r.ctx, transcript.Item{Kind: transcript.Assistant, Text: text})
	}
}

func (r *run) Message(message, text string) {
	defer r.service.config.Changed()
	item := transcript.Item{Kind: transcript.Assistant, Text: text}
	if position, begun := r.messages[message]; begun {
		r.record.Replace(r.ctx, position, item)
		delete(r.messages, message)
	} else if text != "" {
		r.record.Add(r.ctx, item)
	}
}

func (r *run) Compacted() { r.tools.Forget() }

func (r *run) Call(ctx context.Context, tool string, arguments json.RawMessage) codex.Result {
	result := failure(errors.New("you have said how the Goal stands; end your turn"))
	if r.goal == nil || tool == "goal" || !r.goal.Declared() {
		result = r.call(ctx, tool, arguments)
	} else {
		result.Summary.Text = tool // so that it counts as a step
	}
	r.saw(result.Saw)
	r.learn()
	warning, err := r.pace.step(tool, arguments, result)
	if err != nil {
		r.cancel(err)
	}
	return codex.Result{Text: withNote(warning, result.Text), Image: result.Image, Failed: result.Err != nil}
}
