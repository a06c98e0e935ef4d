package agent_test

import (
	"context"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"alcove/agent"
	"alcove/agent/policy"
	"alcove/agent/transcript"
	"alcove/spaces"
	"alcove/tests/model"
	"alcove/tests/rig"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const form = `<!doctype html><title>Shop</title><h1>Kettles cost 40</h1>
<form method="post" action="/order"><label>Name <input name="name"></label><button>Order</button></form>`

// fixture is a Service with the real codex and Chromium, a shop, and a person who answers by channel.
type fixture struct {
	*agent.Service
	t       *testing.T
	model   *model.Server
	spaces  *spaces.Manager
	work    *spaces.Space
	clock   *rig.Clock
	folders struct{ data, memory, codex, home string }

	shop      string
	orders    atomic.Int32
	questions chan agent.Question
	answers   chan bool
}

func newFixture(t *testing.T, login model.Login) *fixture {
	f := &fixture{t: t, model: model.Start(t), questions: make(chan agent.Question, 8), answers: make(chan bool, 8)}
	f.clock = rig.NewClock(time.Date(2031, 3, 3, 9, 0, 0, 0, time.UTC))
	f.folders.data, f.folders.memory, f.folders.home, f.folders.codex = rig.Folder(t), rig.Folder(t), rig.Folder(t), f.model.Home(login)
	t.Setenv("HOME", f.folders.home)
	t.Setenv("CODEX_HOME", f.folders.codex)
	t.Setenv("ALCOVE_CODEX", rig.Codex(t))
	t.Setenv("ALCOVE_CHROMIUM", rig.Chromium(t))
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page := form
		if r.URL.Path == "/parting" {
			page = `<!doctype html><button onclick="onpagehide = () => navigator.sendBeacon('/order', 'bye')">Arm</button>`
		} else if r.Method == http.MethodPost {
			f.orders.Add(1)
			page = "<!doctype html><h1>Thank you</h1>"
		}
		_, _ = io.WriteString(w, page)
	}))
	t.Cleanup(shop.Close)
	f.shop = shop.URL
	f.open()
	t.Cleanup(f.close)
	return f
}

func (f *fixture) open() {
	var err error
	f.spaces, err = spaces.Open(context.Background(), spaces.Config{
		Dir: f.folders.data, MemoryDir: f.folders.memory, Changed: func() {}, Report: func(err error) { f.t.Log(err) },
	})
	rig.Check(f.t, err)
	f.work, err = f.spaces.Find("Work")
	rig.Check(f.t, err)
	f.Service = agent.New(agent.Config{
		Spaces: f.spaces, Person: f, Clock: f.clock, Version: "test", OwnOrigin: func() string { return "" },
		Changed: func() { _, _ = f.Threads(f.work) }, // as the shell may
	})
}

func (f *fixture) close() {
	f.Close()
	f.spaces.Close()
}

func (f *fixture) Approve(ctx context.Context, q agent.Question) bool {
	f.questions <- q
	select {
	case yes := <-f.answers:
		return yes
	case <-ctx.Done():
		return false
	}
}

func (f *fixture) awaitQuestion() agent.Question {
	f.t.Helper()
	rig.Until(f.t, "a question", func() bool { return len(f.questions) > 0 })
	return <-f.questions
}

func (f *fixture) start(request agent.Request, script ...model.Step) string {
	f.t.Helper()
	f.model.Then(script...)
	thread, err := f.Start(f.t.Context(), request, nil)
	rig.Check(f.t, err)
	return thread.ID
}

func (f *fixture) finish(id string) transcript.Thread {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(f.t.Context(), rig.Patience)
	defer cancel()
	thread, err := f.Wait(ctx, id)
	rig.Check(f.t, err)
	return thread
}

// story is a thread as the dock shows it: its state, then a line for each item.
func (f *fixture) story(id string) string {
	f.t.Helper()
	thread, err := f.Thread(id)
	rig.Check(f.t, err)
	lines := []string{string(thread.State)}
	for _, item := range thread.Items {
		lines = append(lines, strings.TrimSpace(string(item.Kind)+": "+item.Text+" "+string(item.Outcome)))
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), f.shop, "SHOP")
}

func (f *fixture) awaitStory(id string, lines ...string) {
	f.t.Helper()
	rig.Becomes(f.t, "the thread", strings.Join(lines, "\n"), func() string { return f.story(id) })
}

// order gives a task a /scope, /allow or /deny line.
func (f *fixture) order(id, line string) {
	f.t.Helper()
	rig.Check(f.t, f.Amend(f.t.Context(), id, func(leave policy.Leave, _ *spaces.Space) (policy.Leave, error) {
		return leave.After(line, policy.Surroundings{})
	}))
}

func (f *fixture) wantNotOnDisk(texts ...string) {
	f.t.Helper()
	for _, folder := range []string{f.folders.data, f.folders.codex, f.folders.home} {
		_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return nil
			}
			data, _ := os.ReadFile(path)
			for _, text := range texts {
				if strings.Contains(string(data), text) {
					f.t.Errorf("%s has %q", path, text)
				}
			}
			return nil
		})
	}
}

// after is a step that waits for the test.
func after(released <-chan struct{}, step model.Step) model.Step {
	return func(r model.Request) model.Reply {
		<-released
		return step(r)
	}
}

func (f *fixture) awaitRequests(count int) {
	f.t.Helper()
	rig.Becomes(f.t, "the model's requests", count, func() int { return len(f.model.Requests()) })
}
