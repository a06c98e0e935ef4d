package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"alcove/agent/gate"
	"alcove/agent/page"
	"alcove/problem"
	"alcove/spaces"
	"alcove/vault"
)

// callLimit bounds a call, not counting the time that the person takes to answer.
const callLimit = 45 * time.Second

var (
	errUnresponsive = errors.New("the page is not responding; reload it, or close its tab")
	errCrashed      = errors.New("the page crashed; reload it")
)

// Summary describes a call to the person. It holds no secret.
type Summary struct {
	Text string // Click button "Send"
	Tab  string
}

// Result is a call's reply.
type Result struct {
	Summary Summary
	Text    string // for the model, at most 16 KB
	Whole   string // Text as it was, if Setup.Lean changed it
	Image   []byte
	Err     error  // why the call failed; Text says so too
	Refused bool   // by the policy or the person
	Where   string // the address that it worked on, with secrets masked
	Verdict Verdict
	Saw     Sighting
}

// Session is one task's use of the tools.
type Session struct {
	home  *spaces.Space
	house House
	owner string
	gate  *gate.Task
	vault *vault.Vault
	refs  page.Refs
	pages pageSet
	lease atomic.Pointer[lease] // nil unless the person has a tab, and the model has been told so

	thumbnails thumbnails
	forgotten  atomic.Bool // since the last long reply

	busy      chan struct{}            // holds a token during a call; guards the fields below
	space     *spaces.Space            // that the call works in
	away      map[*spaces.Space]func() // the others that it has entered this turn, each with the end of its drawing
	masked    []string                 // the ids of the others whose filled passwords are masked
	current   string                   // the id of the tab that calls work in
	shown     string                   // and of the one that the person last had in front of them
	announced map[string]bool          // the pop-ups that the model knows of
	open      map[string]*tab
	setup     Setup
	files     files
	kept      []kept // for recall

	windowRefs windowRefs
}

// NewSession makes the tools for the task whose tabs have this owner.
func NewSession(space *spaces.Space, owner string, task *gate.Task) *Session {
	task.Secrets.Follow(space.Filled)
	return &Session{
		home: space, space: space, away: map[*spaces.Space]func(){}, owner: owner, gate: task, busy: make(chan struct{}, 1), open: map[string]*tab{}, announced: map[string]bool{},
		setup: Setup{Out: space.DownloadFolder()}, files: files{watchers: map[*spaces.Space]*downloads{}},
	}
}

// Show says which tab the person has in front of them as a turn begins, if any. It becomes the
// current one, unless the person has stayed on it while the task went elsewhere. Show returns the current tab.
func (s *Session) Show(id string) (current string) {
	s.busy <- struct{}{}
	defer func() { <-s.busy }()
	if !s.enterWith(s.current) || id != "" && id != s.shown {
		s.current = id
	}
	s.shown = id
	return s.current
}

// LetGo lets go of every page, so that the person can use it. Its refs end with that.
func (s *Session) LetGo() {
	s.busy <- struct{}{}
	defer func() { <-s.busy }()
	s.files.stop()
	s.setup.Desktop.Release(s.owner)
	for id := range s.open {
		s.drop(id)
	}
}

// Rest is LetGo for the end of a turn.
func (s *Session) Rest() {
	s.LetGo()
	s.Forget()
	s.busy <- struct{}{}
	defer func() { <-s.busy }()
	for _, stopDrawing := range s.away {
		stopDrawing()
	}
	clear(s.away)
}

// call is one use of a tool.
type call struct {
	*Session
	cancel    context.CancelCauseFunc
	summary   Summary
	progress  func(Summary)
	notes     []string // Alcove's words, which come before the page's
	image     []byte
	sighting  Sighting
	status    int          // of the page that it loaded, if that was an error
	where     string       // the address that it acted on or asked for, which its tab may have left
	program   string       // on the desktop, that it worked in
	approvals int          // the gate's count as it began
	tab       *tab         // the latest that it worked in
	unchanged bool         // its action left the outline as it was
	stirred   bool         // though the document may have changed
	acted     bool         // it has done what it was asked, and is waiting for the page
	patient   atomic.Int32 // above 0 while it is waiting on purpose, which callLimit does not count
	stopped   error        // a request of the call's that the gate did not let through
}

// Call runs a tool. Calls that come together run one at a time. progress hears what the call is
// doing as it starts, and again whenever it knows more.
func (s *Session) Call(ctx context.Context, name string, arguments json.RawMessage, progress func(Summary)) Result {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	c := &call{Session: s, cancel: cancel, progress: progress, approvals: s.gate.Approvals()}
	s.thumbnails.hurry(name)
	select {
	case s.busy <- struct{}{}:
		defer func() { <-s.busy }()
	case <-ctx.Done():
		return Result{Text: "Failed: " + context.Cause(ctx).Error() + ".", Err: context.Cause(ctx)}
	}
	s.returnToCurrent()
	offered := slices.Concat(table, s.setup.Extra, desktopTable)
	index := slices.IndexFunc(offered, func(t Tool) bool { return t.Name == name })
	if index < 0 {
		c.doing("Use an unknown tool")
		return c.result("", fmt.Errorf("there is no tool %.40q", name))
	}
	c.doing("%s", offered[index].doing)
	c.noteRulings(false)
	if name != "wait" && name != "handoff" {
		if err := c.resume(ctx); err != nil {
			return c.result("", err)
		}
	}
	go c.limit(ctx)
	body, err := c.run(ctx, offered[index], arguments)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if errors.Is(err, page.ErrDialog) {
		body, err = c.announceDialog(context.WithoutCancel(ctx))
	}
	c.noteFiles()
	c.noteRulings(true)
	if name == "recall" {
		return c.result(body, err)
	}
	return c.shortened(c.result(body, err))
}

// run keeps a fault on one strange page from ending the whole browser.
func (c *call) run(ctx context.Context, tool Tool, arguments json.RawMessage) (body string, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a fault in Alcove stopped %s: %v", tool.Name, fault)
		}
	}()
	return tool.run(ctx, c, arguments)
}

// limit ends with the call.
func (c *call) limit(ctx context.Context) {
	const step = 250 * time.Millisecond
	ticks := time.NewTicker(step)
	defer ticks.Stop()
	for left := callLimit; left > 0; {
		select {
		case <-ctx.Done():
			return
		case <-ticks.C:
			if !c.gate.Holding() && c.patient.Load() == 0 {
				left -= step
			}
		}
	}
	c.cancel(errUnresponsive)
}

func (c *call) doing(format string, args ...any) {
	c.summary.Text = shorten(fmt.Sprintf(format, args...), 200)
	c.progress(c.summary)
}

func (c *call) note(format string, args ...any) {
	c.notes = append(c.notes, shorten(fmt.Sprintf(format, args...), 500))
}

// noteRulings tells the model what became of requests that the gate held or stopped. One fails the
// call only if it was the call's own, and nothing else went: an error would invite the same click again.
func (c *call) noteRulings(own bool) {
	rulings := c.gate.Rulings()
	fails := own && !slices.ContainsFunc(rulings, func(r gate.Ruling) bool { return r.Sent })
	for _, ruling := range rulings {
		request := shorten(ruling.Request, 200)
		if ruling.Sent {
			c.note("The person approved %s, and it was sent.", request)
			continue
		}
		c.note("%s was not sent: %s.", request, ruling.Reason)
		if fails && ruling.Essential && c.stopped == nil {
			c.stopped = &gate.Refusal{Reason: request + " was not sent: " + ruling.Reason}
			c.notes = c.notes[:len(c.notes)-1]
		}
	}
}

func (c *call) result(body string, err error) Result {
	if c.stopped != nil {
		err = c.stopped // which is also why a page did not load
	}
	if errors.Is(err, page.ErrPasswordField) {
		err = &gate.Refusal{Reason: page.ErrPasswordField.Error()}
	}
	r := Result{Summary: c.summary, Image: c.image, Saw: c.sighting, Err: err}
	if _, r.Refused = errors.AsType[*gate.Refusal](err); r.Refused {
		c.notes = slices.Insert(c.notes, 0, "Refused: "+err.Error()+". Do not look for a way around this; tell the person what you need.")
	} else if err != nil {
		c.notes = slices.Insert(c.notes, 0, "Failed: "+c.shield(problem.From(err).Message, 1000)+".")
	}
	r.Text = compose(c.notes, body)
	c.evidence(&r)
	return r
}
