package tests

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"alcove/agent/transcript"
	"alcove/shell/api"
	"alcove/tests/model"
	"alcove/tests/rig"
)

const (
	// longestLull is between two things of one kind that the person does.
	longestLull = 400 * time.Millisecond
	// A kill comes within longestFuse of the work's beginning, or within startFuse of a start.
	longestFuse, startFuse = 1200 * time.Millisecond, 700 * time.Millisecond
)

func within(longest time.Duration, random *rand.Rand) <-chan time.Time {
	return time.After(time.Duration(random.Int64N(int64(longest))))
}

// pacer gives a wait of random length, which says whether to go on.
func pacer(seed *rand.Rand) func(stopped <-chan struct{}) bool {
	random := rand.New(rand.NewPCG(seed.Uint64(), 0))
	return func(stopped <-chan struct{}) bool {
		select {
		case <-stopped:
			return false
		case <-within(longestLull, random):
			return true
		}
	}
}

// victim is a process of this home's, by the words of its command line as matches takes them.
type victim struct {
	name  string
	words []string // none for Alcove itself
}

var (
	instanceVictim = victim{"Alcove", nil}
	startingVictim = victim{"Alcove as it starts", nil}
	browserVictim  = victim{"a Space's Chromium", []string{"--remote-debugging-pipe", "!--type=", "!--app="}}
	chromeVictim   = victim{"the chrome's Chromium", []string{"--app=", "!--type="}}
	rendererVictim = victim{"a renderer", []string{"--type=renderer"}}
	codexVictim    = victim{"Codex", []string{"app-server"}}

	// Alcove has a window from before the chrome's kill until its own next one.
	victims = []victim{codexVictim, browserVictim, instanceVictim, startingVictim, chromeVictim, instanceVictim, rendererVictim, codexVictim, browserVictim, instanceVictim}
)

func (a *alcove) awaitVictim(v victim, random *rand.Rand) (pid int) {
	a.t.Helper()
	rig.Until(a.t, v.name+" is running", func() bool {
		found := slices.DeleteFunc(a.processes(), func(p process) bool { return !p.matches(v.words) })
		if len(found) > 0 {
			pid = found[random.IntN(len(found))].pid
		}
		return len(found) > 0
	})
	return pid
}

// living gives the processes in these groups, whatever their command lines say. A zombie has ended.
func living(groups []int) (left string) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		name, rest, _ := strings.Cut(string(stat), ") ")
		if fields := strings.Fields(rest); len(fields) > 2 && fields[0] != "Z" {
			if group, _ := strconv.Atoi(fields[2]); slices.Contains(groups, group) {
				left += name + ") "
			}
		}
	}
	return left
}

func groupsOf(processes ...process) (groups []int) {
	for _, p := range processes {
		if group, err := syscall.Getpgid(p.pid); err == nil && group != syscall.Getpgrp() {
			groups = append(groups, group)
		}
	}
	return groups
}

// strike kills a victim at a random moment of the work, and waits until nothing of it is left.
func (a *alcove) strike(v victim, ledgers []*ledger, random *rand.Rand) {
	fuse := longestFuse
	if v.name == startingVictim.name {
		a.foreground, fuse = a.command(context.Background(), program), startFuse
		rig.Check(a.t, a.foreground.Start())
	}
	stop := keepBusy(ledgers, random)
	defer stop()
	<-within(fuse, random)
	var pid int
	var groups []int
	if v.words == nil {
		pid, groups = a.foreground.Process.Pid, groupsOf(a.processes()...)
	} else if pid = a.awaitVictim(v, random); v.name != rendererVictim.name {
		groups = groupsOf(process{pid: pid})
	}
	_ = syscall.Kill(pid, syscall.SIGKILL) // a renderer may just have ended
	if v.words == nil {
		_ = a.reap()
	}
	rig.Becomes(a.t, "left of "+v.name, "", func() string { return living(groups) })
}

// wantWorking has Alcove load a page and finish a task.
func (a *alcove) wantWorking(s *site) {
	a.t.Helper()
	// A process that is ending may still take the first of each with it.
	rig.Becomes(a.t, "the answer of a task, after a page has loaded", "Read it.", func() string {
		var tab api.Tab
		var thread transcript.Thread
		if err := a.send("tab.open", api.OpenTab{URL: s.URL + "/titled?title=Alive"}, &tab); err != nil || tab.Error != "" || tab.State == "crashed" {
			return fmt.Sprintf("the tab: %v, %+v", err, tab)
		}
		err := a.send("task.start", api.Task{Space: "Personal", Prompt: "Read " + s.URL + "/titled"}, &thread)
		if err == nil {
			err = a.send("thread.wait", model.Args{"thread": thread.ID}, &thread)
		}
		if err != nil || thread.Answer != "Read it." {
			return fmt.Sprintf("the task: %v, %+v", err, thread)
		}
		return thread.Answer
	})
}

// wantConfirmed checks the ledgers, and closes the tabs that none of them has.
func (a *alcove) wantConfirmed(ledgers []*ledger, when string) {
	a.t.Helper()
	var kept string
	for _, l := range ledgers {
		if faults := l.faults(); len(faults) > 0 {
			a.t.Fatalf("%s: %s", when, strings.Join(faults, ", "))
		}
		kept += fmt.Sprint(l.kept)
	}
	if notices := a.notices(); strings.Contains(notices, "damaged") {
		a.t.Fatalf("%s: %s", when, notices)
	}
	for _, tab := range query[[]api.Tab](a, "tab.list", nil) {
		if !strings.Contains(kept, tab.ID) && tab.Thread == "" {
			_ = a.send("tab.close", api.TabRef{Tab: tab.ID}, nil) // its page may have closed it
		}
	}
}

func TestSoakKillsAtRandomMomentsLoseNothingConfirmedAndLeaveNoProcess(t *testing.T) {
	t.Parallel()
	a, _ := onDesktop(t, "openbox", 1)
	s, random := newSite(t), dice(t, 0)
	a.withReadingModel()
	a.start("--headless")
	a.run("space", "grant", "Personal", "--mode", "full")
	a.runWith(passphrase, "vault", "init", "--passphrase-stdin")
	a.wantWorking(s) // a Codex that is killed as it first fills its home may refuse to start again
	ledgers, killed := a.ledgers(s), map[string]int{}
	for kill := range *soakKills {
		v, next := victims[kill%len(victims)], victims[(kill+1)%len(victims)]
		a.strike(v, ledgers, random)
		killed[v.name]++
		if next.name == startingVictim.name && kill+1 < *soakKills {
			continue // that start is the one which has to get over this kill
		}
		if a.foreground == nil {
			a.start(fmt.Sprint("--headless=", next.name != chromeVictim.name))
			a.do("vault.unlock", api.Passphrase{Passphrase: passphrase})
		}
		a.wantConfirmed(ledgers, fmt.Sprintf("after kill %d, of %s", kill+1, v.name))
		if next.name == instanceVictim.name { // which then has a Chromium and a Codex to lose
			a.wantWorking(s)
		}
	}
	confirmed := map[string]int{}
	for _, l := range ledgers {
		if confirmed[l.name] = l.confirmed; l.confirmed == 0 && l.tried > mostKept {
			t.Errorf("no %s was ever confirmed, so none was checked", l.name)
		}
	}
	t.Logf("killed %v; confirmed and checked %v", killed, confirmed)
}
