package agent

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"alcove/agent/codex"
	"alcove/agent/gate"
	"alcove/agent/goals"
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
	// Scope is by default the thread's. Only a Typed message keeps the other Spaces in that, since a grant is for one.
	Scope *policy.Scope
	// Tab is the one in front of the person. The task may read it, and acts in a copy.
	Tab string
	// Out, Uploads, Alone and TypePasswords are as in tools.Setup. They hold for the turn that this message opens.
	Out, Uploads  string
	Alone         bool
	TypePasswords bool
	// Logins and KeepScreenshots are as in tools.Setup too.
	Logins          []tools.Granted
	KeepScreenshots bool
	// Check asks for an answer that VerdictOf can read.
	Check bool
	// Transplant is Thread as it was when its Space closed. It goes on in Space.
	Transplant *transcript.Thread
	// Typed says that the person wrote the prompt in the dock, where it can attach files.
	Typed bool

	goal *goals.Turn
}

// Start records the message and returns once Codex has it; from then on the turn runs whatever
// becomes of ctx. If it never reached Codex, Start returns the error with the failed thread, if there is
// one. recorded, unless nil, gets the thread's id before Codex is started.
func (s *Service) Start(ctx context.Context, request Request, recorded func(id string)) (transcript.Thread, error) {
	if recorded == nil {
		recorded = func(string) {}
	}
	d, err := s.deskFor(ctx, request)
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

func (s *Service) deskFor(ctx context.Context, request Request) (*desk, error) {
	switch err := CheckPrompt(request.Prompt); {
	case err != nil:
		return nil, err
	case request.Transplant != nil:
		d, err := s.deskOf(request.Space)
		if err != nil {
			return nil, err
		}
		return d, d.book.Adopt(ctx, *request.Transplant)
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
	terms.Named, terms.Words = policy.NamedIn(request.Prompt), policy.WordsIn(request.Prompt)
	for _, allowed := range request.Allow {
		site, err := policy.ParseSite(allowed)
		if err != nil {
			return terms, err
		}
		terms.Named = terms.Named.With(site)
	}
	for _, login := range request.Logins {
		given, _ := policy.Lasting(policy.Action{Class: policy.FillLogin, URL: login.Origin, Account: login.Username, Sender: login.Origin}, policy.ThisAddress)
		terms.Named, terms.Standing = terms.Named.With(given.Site), append(terms.Standing, given)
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
	s.amending.Lock()
	defer s.amending.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.checkAdmits(d); err != nil {
		return nil, false, err
	}
	if r := s.runs[request.Thread]; r != nil {
		facts := r.gate.Facts()
		return r, false, r.amend(ctx, policy.Leave{Mode: facts.Mode, Scope: request.scopeAfter(facts.Scope)})
	}
	if _, going := d.erasing.Load(request.Thread); going {
		return nil, false, transcript.Unknown(request.Thread)
	}
	var earlier transcript.Thread
	if request.Thread != "" {
		if earlier, err = d.book.Get(ctx, request.Thread); err != nil {
			return nil, false, err
		} else if earlier.Goal != "" {
			return nil, false, problem.Bad("that thread was a turn of a Goal, and is over").WithHint("resume the Goal with a message, or start a new thread")
		}
	}
	terms.Mode = cmp.Or(terms.Mode, policy.Mode(earlier.Mode), policy.Guided)
	prompt := codex.Prompt{Text: request.Prompt, Model: cmp.Or(request.Model, earlier.Model, DefaultModel), Situation: request.notes()}
	var goal string
	if request.goal != nil {
		goal = request.goal.Goal.ID
	}
	record, err := d.book.BeginFor(ctx, goal, request.Thread, prompt.Text, string(terms.Mode), prompt.Model)
	if err != nil {
		return nil, false, err
	}
	record.Give(transcript.Given{Named: terms.Named}) // for Repeat
	terms.Scope = request.scopeAfter(earlier.Scope)
	_ = d.book.SetScope(ctx, record.Thread(), terms.Scope) // the turn's next write tries again
	restarted := d.tasks[record.Thread()] == nil
	r = &run{
		task: s.taskOf(d, record.Thread()), desk: d, record: record, pace: pace{limits: threadLimits}, prompt: prompt, shown: request.Tab,
		started: make(chan struct{}), done: make(chan struct{}), messages: map[string]int{},
	}
	r.setup = tools.Setup{
		Out: request.Out, Uploads: request.Uploads, Attached: attachedIn(request),
		Extra: []tools.Tool{r.memoryTool()}, Logins: request.Logins, KeepScreenshots: request.KeepScreenshots,
		Alone: request.Alone, Handoff: r.handOff, TypePasswords: request.TypePasswords, Lean: true,
	}
	r.ctx, r.cancel = context.WithCancelCause(context.WithoutCancel(ctx))
	on := shift{ledger: record, thread: r.id, entering: r.entering, approved: r.approved}
	if request.goal != nil {
		r.pursue(request.goal, &on)
	}
	if named := r.recall(earlier.Items); restarted {
		terms.Named = terms.Named.With(named...)
		r.converse()
	}
	r.begin(r.ctx, terms, on)
	s.runs[r.id] = r
	return r, true, nil
}

// notes are for the model, beside those on the turn's mode and tabs.
func (request Request) notes() (notes string) {
	if request.Check {
		notes += checkNote
	}
	if request.Transplant != nil {
		notes += " The browser has been closed since your last turn, so its tabs and sign-ins are gone."
	}
	for _, login := range request.Logins {
		notes += " You may sign in at " + login.Origin + " with logins and fill_login."
	}
	return notes
}

func (request Request) scopeAfter(scope policy.Scope) policy.Scope {
	if request.Scope != nil {
		return *request.Scope
	}
	if !request.Typed {
		scope.Spaces, scope.Private = nil, false
	}
	return scope
}

// CheckOpen says why no agent may work in a Space, if none may.
func CheckOpen(space *spaces.Space) error {
	if info := space.Info(); info.ClosedToAgents {
		return problem.New("the Space %q is closed to agents", info.Name).WithHint("the person can open it again among the Space's options")
	}
	return nil
}

// checkAdmits needs Service.mu.
func (s *Service) checkAdmits(d *desk) error {
	if s.closed || d.closing {
		return problem.New("the Space is closing")
	}
	return CheckOpen(d.space)
}
