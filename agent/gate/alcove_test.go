package gate_test

import (
	"context"
	"fmt"
	"log"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"alcove/agent"
	"alcove/agent/transcript"
	"alcove/spaces"
	"alcove/tests/rig"
	"alcove/vault"
)

// alcove is a Service with its Spaces, and a person who answers for each thread as its test says.
type alcove struct {
	*agent.Service
	spaces         *spaces.Manager
	work, personal *spaces.Space
	ui             string
	logins         *vault.Vault
	people         sync.Map // of person, by thread
}

const password = "zebra-marmot-7"

type person func(context.Context, agent.Question) bool

func newAlcove(dir, ui string) (*alcove, error) {
	manager, err := spaces.Open(context.Background(), spaces.Config{Dir: dir, Changed: func() {}, Report: func(err error) { log.Print(err) }})
	if err != nil {
		return nil, err
	}
	a := &alcove{spaces: manager, personal: manager.List()[0], work: manager.List()[1], ui: ui}
	a.logins = vault.New(vault.Config{
		KeyFile: filepath.Join(dir, "key"), Folders: func() map[string]string { return map[string]string{a.work.Info().ID: dir} },
		Changed: func() {}, Report: func(err error) { log.Print(err) },
	})
	a.Service = agent.New(agent.Config{
		Spaces: manager, Vault: a.logins, Person: a, Version: "test", OwnOrigin: func() string { return ui }, Changed: func() {},
	})
	return a, nil
}

// openAlcove starts one in a folder of that name. A server of the web's stands for its UI.
func openAlcove(t *testing.T, w *web, name string) *alcove {
	a, err := newAlcove(filepath.Join(rig.Folder(t), name), w.local(t).URL)
	rig.Check(t, err)
	t.Cleanup(a.quit)
	rig.Check(t, a.logins.Init(t.Context(), vault.Ways{Passphrase: "test"}))
	return a
}

func (a *alcove) quit() {
	a.Close()
	a.spaces.Close()
	a.logins.Lock()
}

func (a *alcove) Approve(ctx context.Context, q agent.Question) bool {
	answer, _ := a.people.Load(q.Thread)
	return answer.(person)(ctx, q)
}

func (a *alcove) start(t *testing.T, request agent.Request, answer person) (thread string) {
	t.Helper()
	started, err := a.Start(t.Context(), request, func(id string) { a.people.Store(id, answer) })
	rig.Check(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			ended, _ := a.Thread(started.ID)
			t.Log("the thread:\n" + story(ended))
		}
		_ = a.Stop(started.ID) // it fails if its Space has gone
		closeTabs(request.Space, started.ID)
	})
	return started.ID
}

// finish waits for the model to have tried every order.
func (a *alcove) finish(t *testing.T, c *corner, thread string) transcript.Thread {
	t.Helper()
	c.mayEnd.give()
	ctx, cancel := context.WithTimeout(t.Context(), 2*rig.Patience)
	defer cancel()
	ended, err := a.Wait(ctx, thread)
	rig.Check(t, err)
	if !strings.Contains(story(ended), allDone) {
		t.Fatal("the model did not get to the end of its orders")
	}
	return ended
}

func (a *alcove) saveLogin(t *testing.T, site string) {
	_, err := a.logins.Save(t.Context(), a.work.Info().ID, "", vault.Edit{Origin: &site, Username: new("ann"), Password: new(password)})
	rig.Check(t, err)
}

func signIn(t *testing.T, space *spaces.Space, sites ...string) {
	browser, err := space.Browser(t.Context())
	rig.Check(t, err)
	var request proto.StorageSetCookies
	for _, site := range sites {
		request.Cookies = append(request.Cookies, &proto.NetworkCookieParam{
			Name: "session", Value: space.Info().Name, URL: site, Secure: true, SameSite: proto.NetworkCookieSameSiteNone,
		})
	}
	rig.Check(t, request.Call(browser.Root().With(t.Context())))
}

func closeTabs(space *spaces.Space, thread string) {
	for _, tab := range space.Tabs() {
		if tab.Owner == thread {
			_ = space.Close(context.Background(), tab.ID) // it may have closed itself
		}
	}
}

func story(thread transcript.Thread) string {
	var lines []string
	for _, item := range thread.Items {
		lines = append(lines, fmt.Sprint(item.Kind, ": ", item.Text, " ", item.Outcome, " ", item.Detail))
	}
	return strings.Join(lines, "\n")
}
