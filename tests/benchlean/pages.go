package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"alcove/agent/gate"
	"alcove/agent/page"
	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/spaces"
	"alcove/tests/rig"
)

// recordPages plays each task as one turn, with the tools set up as for a Codex thread.
func recordPages(ctx context.Context, scratch string) (recordings []recording, err error) {
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir(manual)))
	routes.Handle("/widgets/", http.FileServer(http.Dir(filepath.Join(rig.Root(), "tests"))))
	routes.HandleFunc("/saw/", func(http.ResponseWriter, *http.Request) {})
	site := httptest.NewServer(routes)
	defer site.Close()

	manager, err := openSpaces(ctx, scratch)
	if err != nil {
		return nil, err
	}
	defer manager.Close()
	space := manager.List()[0]
	guard := gate.New(func(ctx context.Context) (gate.Browser, error) {
		browser, err := space.Browser(ctx)
		if err != nil {
			return gate.Browser{}, err
		}
		return gate.Browser{Conn: browser.Conn, Context: browser.Context}, nil
	})
	for i, task := range pageTasks {
		fmt.Fprintln(os.Stderr, "recording:", task.name)
		turn := guard.Task()
		p := &player{ctx: ctx, site: site.URL, session: tools.NewSession(space, fmt.Sprint("task", i), turn)}
		turn.Begin(ctx, gate.Terms{Mode: policy.Full, Named: policy.NamedIn(site.URL)}, gate.Hooks{OwnOrigin: func() string { return "" }})
		p.session.Configure(tools.Setup{Lean: true, Out: scratch})
		task.play(p)
		turn.End()
		if p.session.Rest(); p.err != nil {
			return nil, fmt.Errorf("%s: %w", task.name, p.err)
		}
		recordings = append(recordings, recording{"outlines", task.name, p.steps})
	}
	return recordings, nil
}

func openSpaces(ctx context.Context, scratch string) (*spaces.Manager, error) {
	browser, err := rig.WrapChromium(scratch)
	if err != nil {
		return nil, err
	}
	_ = os.Setenv("ALCOVE_CHROMIUM", browser)
	_ = os.Setenv("HOME", scratch)
	return spaces.Open(ctx, spaces.Config{
		Dir: filepath.Join(scratch, "data"), MemoryDir: filepath.Join(scratch, "memory"),
		Changed: func() {}, Report: func(err error) { fmt.Fprintln(os.Stderr, err) },
	})
}

type arguments struct {
	URL       string   `json:"url,omitempty"`
	Go        string   `json:"go,omitempty"`
	Ref       string   `json:"ref,omitempty"`
	Role      string   `json:"role,omitempty"`
	Text      string   `json:"text,omitempty"`
	Direction string   `json:"direction,omitempty"`
	Options   []string `json:"options,omitempty"`
	Page      int      `json:"page,omitempty"`
	Submit    bool     `json:"submit,omitempty"`
	Double    bool     `json:"double,omitempty"`
}

// player calls tools as a model would. After an error it does nothing.
type player struct {
	ctx     context.Context
	site    string
	session *tools.Session
	steps   []step
	err     error
}

func (p *player) call(tool string, args arguments) {
	if p.err != nil {
		return
	}
	raw, _ := json.Marshal(args)
	result := p.session.Call(p.ctx, tool, raw, func(tools.Summary) {})
	if p.steps = append(p.steps, step{cmp.Or(result.Whole, result.Text), result.Text}); result.Err != nil {
		p.err = fmt.Errorf("%s %s: %w", tool, raw, result.Err)
	}
}

func (p *player) open(path string) { p.call("navigate", arguments{URL: p.site + path}) }

func (p *player) click(role, name string) { p.call("click", arguments{Ref: p.ref(role, name)}) }

// follow searches for a link only if the last reply does not show it.
func (p *player) follow(name string) {
	if p.err == nil && !refLine("link", name).MatchString(p.steps[len(p.steps)-1].short) {
		p.call("find", arguments{Text: name, Role: "link"})
	}
	p.click("link", name)
}

// ref reads the shortened replies, as the model must.
func (p *player) ref(role, name string) string {
	line := refLine(role, name)
	for _, s := range slices.Backward(p.steps) {
		if match := line.FindStringSubmatch(s.short); match != nil {
			return match[1]
		}
	}
	if p.err == nil {
		p.err = fmt.Errorf("no reply shows %s %q; the last was:\n%s", role, name, p.steps[len(p.steps)-1].short)
	}
	return ""
}

func refLine(role, name string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[+~ ]*` + regexp.QuoteMeta(page.Node{Role: role, Name: name}.Label()) + ` \[ref=(\w+)\]`)
}
