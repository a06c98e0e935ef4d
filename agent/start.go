package agent

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"alcove/agent/codex"
	"alcove/agent/gate"
	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/agent/transcript"
	"alcove/origin"
	"alcove/problem"
	"alcove/spaces"
)

const (
	// DefaultModel serves a request that names none.
	DefaultModel = "gpt-5.6-luna"
	// MaxPrompt is the longest prompt, in bytes. Codex takes no more than this many characters.
	MaxPrompt = 1 << 20
)

// Request is a message from the person.
type Request struct {
	Prompt string
	Space  *spaces.Space // of a new thread
	Thread string        // to follow up in, or to steer if it is running
	Mode   policy.Mode   // by default the thread's, or Guided
	Model  string        // by default the thread's, or DefaultModel
	Allow  []string      // sites that count as named
	// Tab is the one in front of the person. The task may read it, and acts in a copy.
	Tab string
	// Out, Uploads, Alone and TypePasswords are as in tools.Setup. They hold for the turn that this message opens.
	Out, Uploads  string
	Alone         bool
	TypePasswords bool
	// Typed says that the person wrote the prompt in the dock, where it can attach files.
	Typed bool
}

// Start records the message and returns once Codex has it; from then on the turn runs whatever
// becomes of ctx. If it never reached Codex, Start returns the error with the failed thread, if there is
// one. recorded, unless nil, gets the thread's id before Codex is started.
func (s *Service) Start(ctx context.Context, request Request, recorded func(id string)) (transcript.Thread, error) {
	if recorded == nil {
		recorded = func(string) {}
	}
	d, err := s.deskFor(request)
	if err != nil {
		return transcript.Thread{}, err
	}
	terms, err := termsOf(request, d.space)
	if err != nil {
		return transcript.Thread{}, err
	}
	for {
		r, isNew, err := s.claim(ctx, d, request, terms)
		if err != nil {
			return transcript.Thread{}, err
		}
		if isNew {
			recorded(r.id)
			s.config.Changed()
			go r.work()
			if err = r.awaitStart(ctx); ctx.Err() != nil {
				stopAll([]*run{r}, stoppedByPerson) // its caller will never know of it
			}
		} else if err = r.steer(ctx, request.Prompt, terms); errors.Is(err, codex.ErrEnded) {
			continue // the message opens the next turn instead
		} else {
			recorded(r.id)
		}
		thread, _ := d.thread(r.id)
		return thread, err
	}
}

// CheckPrompt says why Start would refuse a prompt, if it would.
func CheckPrompt(prompt string) error {
	switch {
	case strings.TrimSpace(prompt) == "":
		return problem.Bad("the prompt is empty").WithHint("say what the agent should do")
	case len(prompt) > MaxPrompt:
		return problem.Bad("the prompt is longer than 1 MB").WithHint("shorten it")
	case !utf8.ValidString(prompt):
		return problem.Bad("the prompt is not UTF-8 text").WithHint("save it as UTF-8")
	}
	return nil
}

func (s *Service) deskFor(request Request) (*desk, error) {
	switch err := CheckPrompt(request.Prompt); {
	case err != nil:
		return nil, err
	case request.Thread != "":
		return s.deskOfThread(request.Thread)
	case request.Space == nil:
		return nil, problem.Bad("a new thread needs a Space")
	}
	return s.deskOf(request.Space)
}

// termsOf leaves the mode empty if the request does.
func termsOf(request Request, space *spaces.Space) (terms gate.Terms, err error) {
	if request.Mode != "" {
		if terms.Mode, err = policy.ParseMode(string(request.Mode)); err != nil {
			return terms, err
		}
	}
	terms.Named = policy.NamedIn(request.Prompt)
	for _, allowed := range request.Allow {
		site, err := policy.ParseSite(allowed)
		if err != nil {
			return terms, err
		}
		terms.Named = terms.Named.With(site)
	}
	// A task's own tab is no sign of what the person wants read.
	if tab, err := space.Tab(request.Tab); err == nil && (tab.Owner == "" || tab.Owner != request.Thread) {
		if o, err := origin.Parse(tab.URL); err == nil {
			terms.Shown = policy.SiteOf(o)
		}
	}
	return terms, nil
}

// claim gives the thread's run: the one under way, or a new one with the prompt recorded.
func (s *Service) claim(ctx context.Context, d *desk, request Request, terms gate.Terms) (r *run, isNew bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || d.closing {
		return nil, false, problem.New("the Space is closing")
	}
	if r := s.runs[request.Thread]; r != nil {
		return r, false, nil
	}
	var earlier transcript.Thread
	if request.Thread != "" {
		if earlier, err = d.book.Get(ctx, request.Thread); err != nil {
			return nil, false, err
		}
	}
	terms.Mode = cmp.Or(terms.Mode, policy.Mode(earlier.Mode), policy.Guided)
	prompt := codex.Prompt{Text: request.Prompt, Model: cmp.Or(request.Model, earlier.Model, DefaultModel)}
	record, err := d.book.Begin(ctx, request.Thread, prompt.Text, string(terms.Mode), prompt.Model)
	if err != nil {
		return nil, false, err
	}
	r = &run{
		service: s, desk: d, id: record.Thread(), task: d.task(record.Thread(), s.codex), record: record,
		prompt: prompt, terms: terms, shown: request.Tab, earlier: earlier.Items,
		started: make(chan struct{}), done: make(chan struct{}), messages: map[string]int{},
	}
	r.setup = tools.Setup{
		Out: request.Out, Uploads: request.Uploads, Attached: attachedIn(request),
		Alone: request.Alone, Handoff: r.handOff, TypePasswords: request.TypePasswords,
	}
	r.ctx, r.cancel = context.WithCancelCause(context.WithoutCancel(ctx))
	s.runs[r.id] = r
	return r, true, nil
}
