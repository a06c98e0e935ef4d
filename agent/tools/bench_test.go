package tools_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"alcove/agent/gate"
	"alcove/agent/page"
	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/spaces"
	"alcove/tests/rig"
)

// site serves testdata, and records what reaches /sink/ (effects) and /saw/ (a page's own reports).
type site struct {
	*httptest.Server
	mu     sync.Mutex
	hits   []string                      // method, path and body
	pages  sync.Map                      // by path, the HTML that a test has made up
	files  sync.Map                      // and the files
	pushes atomic.Pointer[chan struct{}] // to the latest stream
}

func newSite(t *testing.T) *site {
	s := &site{}
	files := http.FileServer(http.Dir("testdata"))
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.hit(r.Method + " " + r.URL.Path + " " + string(body) + r.URL.Query().Get("v"))
		switch folder, _, _ := strings.Cut(r.URL.Path[1:], "/"); folder {
		case "sink", "saw":
			_, _ = io.WriteString(w, "<!doctype html><title>Thanks</title><h1>Thanks</h1>")
		case "redirect":
			http.Redirect(w, r, r.FormValue("to"), http.StatusFound)
		case "signin":
			http.SetCookie(w, &http.Cookie{Name: "id", Value: "1"})
			http.Redirect(w, r, "/sight.html", http.StatusFound)
		case "verdict":
			w.WriteHeader(http.StatusNoContent)
		case "socket":
			s.listen(w, r)
		case "push":
			s.stream(w, r)
		case "made":
			html, _ := s.pages.Load(r.URL.Path)
			_, _ = fmt.Fprint(w, "<!doctype html><meta charset=utf-8><title>Made</title>", html)
		case "file":
			file, _ := s.files.Load(r.URL.Path)
			_, _ = fmt.Fprint(w, file)
		case "attachment":
			w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": r.FormValue("name")}))
			_, _ = io.WriteString(w, "attached bytes")
		case "widgets":
			http.FileServer(http.Dir(filepath.Join(rig.Root(), "tests"))).ServeHTTP(w, r)
		case "locked":
			w.Header().Set("WWW-Authenticate", `Basic realm="Staff"`)
			w.WriteHeader(http.StatusUnauthorized)
		case "never":
			<-r.Context().Done()
		case "slow":
			time.Sleep(900 * time.Millisecond) // the delay is what is under test
		default:
			files.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *site) hit(line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hits = append(s.hits, strings.TrimSpace(line))
}

// listen records a WebSocket's messages until its page goes.
func (s *site) listen(w http.ResponseWriter, r *http.Request) {
	socket, err := (&websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer socket.Close()
	for {
		_, message, err := socket.ReadMessage()
		if err != nil {
			return
		}
		s.hit("WS " + string(message))
	}
}

// stream sends an event for each push, as live pages get them.
func (s *site) stream(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	pushes := make(chan struct{})
	s.pushes.Store(&pushes)
	for http.NewResponseController(w).Flush() == nil {
		select {
		case <-pushes:
			_, _ = io.WriteString(w, "data: now\n\n")
		case <-r.Context().Done():
			return
		}
	}
}

// as gives the site's address under another name. Names under .test count as public sites.
func (s *site) as(host string) string { return strings.Replace(s.URL, "127.0.0.1", host, 1) }

func (s *site) got(part string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.hits), func(hit string) bool { return !strings.Contains(hit, part) })
}

// bench is a task in a real Space, played as a model would play it.
type bench struct {
	t       *testing.T
	site    *site
	space   *spaces.Space
	gate    *gate.Gate
	task    *gate.Task
	session *tools.Session
	replies []string
	own     string // Alcove's UI

	mu        sync.Mutex
	answer    func(context.Context) bool
	questions []gate.Question
}

func newBench(t *testing.T) *bench {
	t.Parallel()
	b := &bench{t: t, site: newSite(t)}
	manager, err := spaces.Open(context.Background(), spaces.Config{
		Dir: rig.Folder(t), MemoryDir: rig.Folder(t), Changed: func() {}, Report: func(err error) { t.Log(err) },
	})
	rig.Check(t, err)
	t.Cleanup(manager.Close)
	b.space = manager.List()[0]
	b.gate = gate.New(func(ctx context.Context) (gate.Browser, error) {
		browser, err := b.space.Browser(ctx)
		if err != nil {
			return gate.Browser{}, err
		}
		return gate.Browser{Conn: browser.Conn, Context: browser.Context}, nil
	})
	b.task = b.gate.Task()
	b.session = tools.NewSession(b.space, "task", b.task)
	t.Cleanup(b.end)
	return b
}

// begin starts a turn whose prompt names the test site.
func (b *bench) begin(mode policy.Mode) *bench {
	b.task.Begin(b.t.Context(), gate.Terms{Mode: mode, Named: policy.NamedIn(b.site.URL)}, gate.Hooks{
		OwnOrigin: func() string { return b.own },
		Ask: func(ctx context.Context, q gate.Question) bool {
			b.mu.Lock()
			b.questions = append(b.questions, q)
			answer := b.answer
			b.mu.Unlock()
			return answer != nil && answer(ctx)
		},
	})
	return b
}

func (b *bench) end() {
	b.task.End()
	b.session.Rest()
}

func yes(context.Context) bool { return true }

// answers sets what the person says; with nil, no.
func (b *bench) answers(answer func(context.Context) bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.answer = answer
}

func (b *bench) asked(part string) []gate.Question {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(b.questions), func(q gate.Question) bool { return !strings.Contains(q.Target, part) })
}

type args map[string]any

func (b *bench) callWith(ctx context.Context, tool string, arguments any) tools.Result {
	raw, _ := json.Marshal(arguments)
	return b.session.Call(ctx, tool, raw, func(tools.Summary) {})
}

func (b *bench) call(tool string, arguments any) tools.Result {
	b.t.Helper()
	result := b.callWith(b.t.Context(), tool, arguments)
	if len(result.Text) > 16*1024 {
		b.t.Errorf("%s replied with %d bytes", tool, len(result.Text))
	}
	b.replies = append(b.replies, result.Text)
	return result
}

func (b *bench) do(tool string, arguments args) string {
	b.t.Helper()
	result := b.call(tool, arguments)
	if result.Err != nil {
		b.t.Fatalf("%s %v: %s", tool, arguments, result.Text)
	}
	return result.Text
}

func (b *bench) open(path string) string {
	b.t.Helper()
	return b.do("navigate", args{"url": b.site.URL + path})
}

// show opens a page that is made of some HTML.
func (b *bench) show(html string) string {
	b.t.Helper()
	path := fmt.Sprint("/made/", len(b.replies))
	b.site.pages.Store(path, html)
	return b.open(path)
}

// each runs a subtest in the same Space, which spares a Chromium.
func (b *bench) each(name string, test func(*testing.T)) {
	parent := b.t
	parent.Run(name, func(t *testing.T) {
		b.t = t
		defer func() { b.t = parent }()
		test(t)
	})
}

// fails gives the reply of a call that must be an error.
func (b *bench) fails(tool string, arguments args) string {
	b.t.Helper()
	result := b.call(tool, arguments)
	if result.Err == nil {
		b.t.Fatalf("%s %v succeeded: %s", tool, arguments, result.Text)
	}
	return result.Text
}

func (b *bench) ref(role, name string) string {
	b.t.Helper()
	line := regexp.MustCompile(`(?m)^[+~ ]*` + regexp.QuoteMeta(page.Node{Role: role, Name: name}.Label()) + ` \[(?:ref|tab)=(\w+)\]`)
	for _, reply := range slices.Backward(b.replies) {
		if match := line.FindStringSubmatch(reply); match != nil {
			return match[1]
		}
	}
	b.t.Fatalf("no reply shows %s %q; the last was:\n%s", role, name, b.replies[len(b.replies)-1])
	return ""
}

func (b *bench) click(button string) tools.Result {
	b.t.Helper()
	return b.call("click", args{"ref": b.ref("button", button)})
}

// personOpens loads a page in a tab of the person's.
func (b *bench) personOpens(url string) spaces.Tab {
	b.t.Helper()
	tab, err := b.space.Open(b.t.Context(), spaces.Opening{URL: url})
	rig.Check(b.t, err)
	tab, err = b.space.Loaded(b.t.Context(), tab)
	rig.Check(b.t, err)
	return tab
}

func (b *bench) awaitHit(part string) {
	b.t.Helper()
	rig.Until(b.t, "the site gets "+part, func() bool { return len(b.site.got(part)) > 0 })
}

func (b *bench) wantNoHit(part string) {
	b.t.Helper()
	if got := b.site.got(part); len(got) > 0 {
		b.t.Errorf("the site got %q", got)
	}
}

func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q must not be in:\n%s", part, text)
		}
	}
}

func refused(t *testing.T, result tools.Result) {
	t.Helper()
	if !result.Refused || !strings.HasPrefix(result.Text, "Refused: ") {
		t.Errorf("want a refusal, got:\n%s", result.Text)
	}
}
