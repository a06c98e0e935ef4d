package codex

import (
	"context"
	"errors"
)

// Role is who said a Message.
type Role string

// The roles.
const (
	User      Role = "user"
	Assistant Role = "assistant"
	developer Role = "developer" // Alcove itself
)

// Message is an earlier part of the conversation.
type Message struct {
	Role Role
	Text string
}

// Tool describes a tool to the model. Schema marshals to a JSON Schema.
type Tool struct {
	Name, Description string
	Schema            any
}

// Prompt is everything that one turn needs.
type Prompt struct {
	Text      string
	Model     string
	Situation string    // Alcove's note to the model about this turn; may be empty
	History   []Message // what came before, for when Codex does not hold it
	UseAPIKey bool      // if that is what Codex is signed in with
}

// Thread is a conversation, with one Turn at a time. Codex holds it in memory only, so it is
// seeded again whenever the process or the model has changed.
type Thread struct {
	client       *Client
	instructions string
	tools        []Tool

	server    *server // nil while Codex does not hold the thread
	id, model string
}

// Thread makes a conversation. Codex hears of it at the first Start.
func (c *Client) Thread(instructions string, tools []Tool) *Thread {
	return &Thread{client: c, instructions: instructions, tools: tools}
}

// Close has Codex forget the conversation. No turn may be running.
func (t *Thread) Close() {
	if t.server != nil {
		t.server.post("thread/unsubscribe", threadParams{Thread: t.id})
		t.server = nil
	}
}

// Start returns once Codex has the prompt. Cancelling ctx interrupts the turn. Unless Start
// fails, the caller must Wait.
func (t *Thread) Start(ctx context.Context, p Prompt, h Handler) (*Turn, error) {
	held := t.server
	turn, err := t.start(ctx, p, h)
	if errors.Is(err, errCrashed) && held != nil {
		return t.start(ctx, p, h) // it died while idle, and the prompt went nowhere
	}
	return turn, err
}

func (t *Thread) start(ctx context.Context, p Prompt, h Handler) (*Turn, error) {
	s, err := t.client.acquire(ctx)
	if err != nil {
		return nil, explainRefusal(err)
	}
	var turn *Turn
	if err = t.prepare(ctx, s, p); err == nil {
		turn, err = t.begin(ctx, p.Text, h)
	}
	if err != nil {
		if ctx.Err() == nil {
			s.retire() // the cure is a login or a setting, which only a new process reads
		}
		t.Close()
		t.client.release(s)
	}
	return turn, explainRefusal(err)
}

func (t *Thread) prepare(ctx context.Context, s *server, p Prompt) error {
	if err := s.checkAccount(ctx, p.UseAPIKey); err != nil {
		return err
	}
	var unseen []Message
	if t.server != s || t.model != p.Model {
		t.Close()
		if err := t.open(ctx, s, p.Model); err != nil {
			return err
		}
		unseen = append(unseen, p.History...)
	}
	items := historyItems(append(unseen, Message{developer, p.Situation}))
	if len(items) == 0 {
		return nil
	}
	return s.call(ctx, "thread/inject_items", threadParams{Thread: t.id, Items: items}, nil)
}

func (t *Thread) open(ctx context.Context, s *server, model string) error {
	extras, err := s.personalExtras(ctx)
	if err != nil {
		return err
	}
	offered := toolSpec{Type: "namespace", Name: namespace, Description: "See and use pages in the Alcove browser."}
	for _, tool := range t.tools {
		offered.Tools = append(offered.Tools, toolSpec{Type: "function", Name: tool.Name, Description: tool.Description, Schema: tool.Schema})
	}
	var started threadStarted
	err = s.call(ctx, "thread/start", threadStartParams{
		Model: model, Ephemeral: true, ApprovalPolicy: "never", Sandbox: "read-only",
		// Both are set, so that they replace Codex's coding prompt and the person's own.
		BaseInstructions: "You are the agent of Alcove, a web browser.", DeveloperInstructions: t.instructions,
		Config: extras, Tools: []toolSpec{offered},
	}, &started)
	if err != nil {
		return err
	}
	t.server, t.id, t.model = s, started.Thread.ID, model
	if started.Model != model {
		return otherModel(model, started.Model)
	}
	return s.preflight(ctx, started)
}

func historyItems(messages []Message) (items []historyItem) {
	for _, m := range messages {
		kind := "input_text"
		if m.Role == Assistant {
			kind = "output_text"
		}
		if m.Text != "" {
			items = append(items, historyItem{Type: "message", Role: m.Role, Content: []part{{Type: kind, Text: m.Text}}})
		}
	}
	return items
}
