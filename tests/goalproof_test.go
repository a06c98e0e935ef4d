package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"alcove/agent/goals"
	"alcove/tests/rig"
)

func TestTheWeeklyInvoiceGoalOutlivesTwoKillsAndLeavesTwelvePDFs(t *testing.T) {
	t.Parallel()
	const week = 7 * 24 * time.Hour
	berlin, err := time.LoadLocation("Europe/Berlin")
	rig.Check(t, err)
	home, d := onDesktop(t, "openbox", 1)
	a, agent := home.withClock(time.Date(2031, 3, 10, 9, 0, 0, 0, berlin)), &clerk{}
	p, out := newPortals(t, a.clock), filepath.Join(a.disk, "invoices")
	script, _ := a.withModel(agent.script()...)
	unlock := func() { a.runWith(passphrase, "vault", "unlock", "--passphrase-stdin") }
	a.boot()
	a.runWith(passphrase, "vault", "init", "--passphrase-stdin")
	a.importLogins("Personal", p.address("water")+",ann,"+waterPassword)
	a.run("space", "grant", "Personal")
	a.run()
	w := a.window(d)

	// In week 11 the person is there, and approves each kind of step for good.
	objective := fmt.Sprint("Fetch my invoices from ", p.address("water"), ", ", p.address("power"), " and ", p.address("phone"))
	id := ask[goals.Goal](a.alcove, "goal", "new", objective, "--every", "0 9 * * mon", "--out", out).ID
	defer func() {
		if t.Failed() && len(script.Requests()) > 0 {
			t.Logf("the portals got %q, and the model %q", p.received, script.Latest().Results)
		}
	}()
	allow := func(words string) {
		t.Helper()
		w.awaitText(labelled("Approval"), words)
		w.click(labelled("Allow this site"))
	}
	allow("fill this login")
	allow("user: ann")
	allow("11.pdf")
	w.awaitText(labelled("Handoff"), "Please answer the challenge")
	a.awaitGoal(id, "waiting")
	rig.Until(t, "the challenge takes a click", func() bool {
		d.mouse(w.box(`[data-stage="page"]`).centre(), "click", "1")
		return p.count("11 power human") > 0
	})
	a.awaitTabs("Personal active Power")
	w.click(labelled("Done"))
	allow("/order")
	allow("11.pdf")
	a.awaitGoal(id, "sleeping until Mar 10 10:00")
	a.pass(time.Hour)
	allow("11.pdf")
	a.awaitGoal(id, "sleeping until Mar 17 09:00")
	a.quit()

	// From now on there is no window. Week 12's wake is missed by an hour, and it is killed while power has its order.
	a.pass(week)
	p.hold(true)
	agent.with(func() { a.boot(); unlock() }) // the model waits for the vault
	rig.Until(t, "power has the order", func() bool { return p.count("12 power order") > 0 })
	a.kill()
	a.boot()
	a.awaitGoal(id, "sleeping until Mar 17 11:00")
	a.pass(time.Hour)
	a.awaitGoal(id, "sleeping until Mar 24 09:00")

	// In week 13 it is killed between a file and its checkpoint.
	unlock()
	agent.with(func() { agent.dozing = "power" })
	a.pass(week - 2*time.Hour)
	rig.Until(t, "power's invoice is saved", agent.hasDozed)
	a.kill()
	a.boot()
	a.awaitGoal(id, "sleeping until Mar 24 10:00")
	a.pass(time.Hour)
	a.awaitGoal(id, "sleeping until Mar 31 09:00")

	// Before week 14 the clocks go forward.
	unlock()
	a.pass(week - 2*time.Hour)
	a.awaitGoal(id, "sleeping until Mar 31 10:00")
	a.pass(time.Hour)
	goal := a.awaitGoal(id, "sleeping until Apr 7 09:00")

	var want, saved []string
	for _, week := range []string{"11", "12", "13", "14"} {
		want = append(want, invoiceOf("water", week), invoiceOf("power", week), invoiceOf("phone", week))
		if orders, signIns := p.count(week+" power order"), p.count(week+" water sign-in"); orders != 1 || signIns != 1 {
			t.Errorf("week %s had %d orders and %d sign-ins", week, orders, signIns)
		}
	}
	files, err := os.ReadDir(out)
	rig.Check(t, err)
	for _, file := range files {
		path := filepath.Join(out, file.Name())
		content, err := os.ReadFile(path)
		rig.Check(t, err)
		saved = append(saved, string(content))
		if filepath.Ext(path) != ".pdf" || !slices.ContainsFunc(goal.Timeline, func(e goals.Event) bool { return e.Kind == goals.FileEvent && e.Text == path }) {
			t.Errorf("%s is not a PDF in the Goal's timeline", path)
		}
	}
	slices.Sort(want)
	if slices.Sort(saved); !slices.Equal(saved, want) {
		t.Errorf("the %d files hold %q", len(saved), saved)
	}
	agent.with(func() {
		refused := slices.DeleteFunc(agent.heard, func(reply string) bool { return !strings.Contains(reply, "already sent") })
		if len(refused) != 2 || p.count("13 power download") != 2 {
			t.Errorf("the model did not try again all that the kills had cut short: %q", refused)
		}
	})
	if goal.Spent.Turns != 10 || strings.Contains(fmt.Sprint(script.Requests()), waterPassword) {
		t.Errorf("it spent %+v, or the model got the password", goal.Spent)
	}
	a.awaitTabs()
}
