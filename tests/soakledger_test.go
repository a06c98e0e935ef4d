package tests

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"alcove/agent/goals"
	"alcove/agent/transcript"
	"alcove/shell/api"
	"alcove/spaces/bookmarks"
	"alcove/tests/model"
	"alcove/tests/rig"
)

// mostKept of a kind, the oldest is deleted.
const mostKept = 3

// kind is something that the person makes and deletes. Each one made has a name that its listing shows.
type kind struct {
	name   string
	make   func(name string) (id string, err error)
	delete func(id string) error // nil if the control socket cannot
	list   func() string
}

// ledger is what Alcove has confirmed of a kind. What was under way at a kill may have happened or not.
type ledger struct {
	kind
	tried, confirmed int
	kept             []struct{ name, id string }
	deleted          []string
}

func (l *ledger) step() {
	if len(l.kept) >= mostKept && l.delete != nil {
		oldest := l.kept[0]
		if l.kept = l.kept[1:]; l.delete(oldest.id) == nil {
			l.deleted, l.confirmed = append(l.deleted, oldest.name), l.confirmed+1
		}
		return
	}
	l.tried++
	name := fmt.Sprintf("%s-%d-end", l.name, l.tried)
	if id, err := l.make(name); err == nil {
		l.kept, l.confirmed = append(l.kept, struct{ name, id string }{name, id}), l.confirmed+1
	}
}

func (l *ledger) faults() (faults []string) {
	listed := l.list()
	for _, made := range l.kept {
		if !strings.Contains(listed, made.name) {
			faults = append(faults, made.name+" is lost")
		}
	}
	for _, name := range l.deleted {
		if strings.Contains(listed, name) {
			faults = append(faults, name+" is back")
		}
	}
	return faults
}

// keepBusy works on every ledger at once, until stop.
func keepBusy(ledgers []*ledger, random *rand.Rand) (stop func()) {
	var working sync.WaitGroup
	stopped := make(chan struct{})
	for _, l := range ledgers {
		pace := pacer(random)
		working.Go(func() {
			for pace(stopped) {
				l.step()
			}
		})
	}
	return func() {
		close(stopped)
		working.Wait()
	}
}

func (a *alcove) ledgers(s *site) (all []*ledger) {
	listing := func(command string, args any) func() string {
		return func() string { return fmt.Sprint(query[any](a, command, args)) }
	}
	by := func(command, field string) func(string) error {
		return func(id string) error { return a.send(command, model.Args{field: id}, nil) }
	}
	personal, work, logins := api.SpaceRef{Space: "Personal"}, api.SpaceRef{Space: "Work"}, rig.Folder(a.t)
	for _, k := range []kind{
		{"tab", func(name string) (string, error) {
			var tab api.Tab
			err := a.send("tab.open", model.Args{"space": "Personal", "url": s.URL + "/titled?title=" + name}, &tab)
			return tab.ID, err
		}, by("tab.close", "tab"), listing("tab.list", personal)},
		{"bookmark", func(name string) (string, error) {
			var b bookmarks.Bookmark
			err := a.send("bookmark.add", api.NewBookmark{SpaceRef: personal, URL: "https://" + name + ".test/"}, &b)
			return b.ID, err
		}, func(id string) error {
			return a.send("bookmark.delete", api.BookmarkRef{SpaceRef: personal, ID: id}, nil)
		}, listing("bookmark.list", personal)},
		{"space", func(name string) (string, error) {
			return name, a.send("space.new", model.Args{"name": name}, nil)
		}, by("space.delete", "space"), listing("space.list", nil)},
		{"login", func(name string) (string, error) {
			file := filepath.Join(logins, "in.csv")
			if err := os.WriteFile(file, []byte("url,username,password\nhttps://"+name+".test,ada,pw"), 0o600); err != nil {
				return "", err
			}
			return name, a.send("vault.import", model.Args{"space": "Work", "path": file}, nil)
		}, nil, listing("vault.list", work)},
		{"thread", func(name string) (string, error) {
			var thread transcript.Thread
			err := a.send("task.start", api.Task{Space: "Personal", Prompt: name + " " + s.URL + "/titled"}, &thread)
			if err == nil {
				_ = a.send("thread.wait", model.Args{"thread": thread.ID}, nil) // its start is what was confirmed
			}
			return thread.ID, err
		}, by("thread.delete", "thread"), listing("thread.list", personal)},
		{"goal", func(name string) (string, error) {
			var goal goals.Goal
			err := a.send("goal.new", model.Args{"space": "Personal", "objective": name, "every": "24h"}, &goal)
			return goal.ID, err
		}, by("goal.delete", "goal"), listing("goal.list", personal)},
	} {
		all = append(all, &ledger{kind: k})
	}
	return all
}
