package agent

import (
	"context"
	"encoding/json"

	"alcove/agent/codex"
	"alcove/agent/gate"
	"alcove/agent/tools"
	"alcove/agent/transcript"
)

// A run is its turn's codex.Handler: it writes what happens into the transcript as it happens.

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

func (r *run) Call(ctx context.Context, tool string, arguments json.RawMessage) codex.Result {
	position := -1
	show := func(summary tools.Summary, outcome transcript.Outcome, detail string) {
		item := transcript.Item{Kind: transcript.Tool, Tool: tool, Text: summary.Text, Tab: summary.Tab, Outcome: outcome, Detail: detail}
		if position < 0 {
			position = r.record.Add(ctx, item)
		} else {
			r.record.Replace(ctx, position, item)
		}
		r.service.config.Changed()
	}
	result := r.task.tools.Call(ctx, tool, arguments, func(s tools.Summary) { show(s, transcript.Pending, "") })
	switch {
	case ctx.Err() != nil: // the turn's end marks the call as cut short
	case result.Err == nil:
		show(result.Summary, transcript.Succeeded, "")
	case result.Refused:
		show(result.Summary, transcript.Refused, result.Err.Error())
	default:
		show(result.Summary, transcript.Errored, result.Err.Error())
	}
	return codex.Result{Text: result.Text, Image: result.Image, Failed: result.Err != nil}
}

// ask puts the gate's question to the person, and records the answer.
func (r *run) ask(ctx context.Context, q gate.Question) bool {
	yes := r.service.config.Person.Approve(ctx, Question{
		Thread: r.id, Space: r.desk.space.Info().Name, Title: q.Title, Target: q.Target, Details: q.Details,
	})
	notice := transcript.Item{Kind: transcript.Notice, Text: "Not approved: " + q.Target, Outcome: transcript.Refused}
	if yes = yes && ctx.Err() == nil; yes {
		notice.Text, notice.Outcome = "Approved: "+q.Target, transcript.Succeeded
	}
	r.record.Add(ctx, notice)
	r.service.config.Changed()
	return yes
}
