// Package policy decides what an agent may do. Decide is pure, and its inputs are facts that the
// browser holds or that the person gave: never a page's words or a model's claims.
package policy

import (
	"fmt"
	"slices"
	"strings"

	"alcove/origin"
)

// Class is a kind of action.
type Class int

// The classes. Approvals store their numbers, so a new one goes last.
const (
	Read         Class = iota // look at a page
	Visit                     // load a page, by address, link or redirect
	ManageTabs                // open or close another tab of the task's own
	Click                     // click in a page
	Type                      // type in a page
	Fetch                     // a page's request that changes nothing
	OwnEffect                 // a state-changing request from a page that the agent only opened
	Effect                    // a state-changing request from a page that the agent acted on
	CloseUserTab              // close a tab of the person's
	Upload                    // give a file to a page
	Download                  // keep a file from a page
	FillLogin                 // give a saved login to a page of its origin
	ListLogins                // see the usernames that are saved for a page
	OpenTab                   // have one more tab, be it the first
	Embed                     // load a page into a frame
	Beacon                    // a report or a prefetch to another site, which no page waits for
	Unheld                    // act in a page whose effects cannot all be held
	ReadProgram               // look at another program's window
	UseProgram                // and operate it
)

// Task is what the person has allowed, and what the task has seen since.
type Task struct {
	Mode     Mode
	Named    Sites  // written in a prompt, given with --allow, or approved when asked
	Shown    Site   // of the tab that the person had in front of them
	Seen     Sites  // signed-in sites that the task has read
	Own      string // the origin of Alcove's UI, if it has one
	Scope    Scope
	Standing []Approval
	// SeenProgram is the latest other program that the task has read.
	SeenProgram string
}

// Action is something that an agent or its page is about to do.
type Action struct {
	Class    Class
	URL      string // empty for a class that is about tabs
	SignedIn bool   // the Space has cookies for URL's site
	Method   string // of a request
	Sender   string // the origin of the page that makes a request; "null" if it hides that
	Account  string // the username of a login to fill
	Program  string // on the desktop
	Place    Place
}

// Place is where an action happens. The zero value is a tab of the task's own, in its own Space.
type Place struct {
	Space   string // the id of another Space
	Private bool   // that Space is a Private one
	Made    bool   // and was made for this task
	Closed  bool   // the Space, be it the task's own, is closed to agents
	Tab     string // the id of a tab that is not the task's
	Tabs    int    // for OpenTab: how many the task already has
}

// Decision is ordered: a greater one allows more.
type Decision int

// The decisions.
const (
	Refuse Decision = iota
	Ask
	Allow
)

// Verdict is a decision and, unless that is Allow, its reason.
type Verdict struct {
	Decision Decision
	Reason   string
	Names    Site // the site whose being in Task.Named would allow it, if any
}

var allowed = Verdict{Decision: Allow}

// Decide is the one gate.
func Decide(t Task, a Action) Verdict {
	var to *origin.Origin
	if a.Class != ManageTabs && a.Class != CloseUserTab && a.Class != OpenTab && !a.Class.isProgram() && !isBlank(a.URL) {
		o, err := a.Origin()
		if err != nil {
			return Verdict{Reason: "an agent may only use http and https addresses"}
		}
		if isOwn(o, t.Own) {
			return Verdict{Reason: "an agent may never reach Alcove's own window"}
		}
		to = &o
	}
	if reason := t.Scope.excludes(a, to); reason != "" {
		return Verdict{Reason: reason}
	}
	if a.Class.isProgram() {
		return program(t, a)
	}
	switch t.Mode {
	case Full:
		return allowed
	case Guided:
		verdict := guided(t, a, to)
		if verdict.Decision == Ask && slices.ContainsFunc(t.Standing, func(given Approval) bool { return given.covers(a) }) {
			return allowed
		}
		return verdict
	default:
		return observe(t, a, to)
	}
}

// Origin is that of the action's address. A blob has its maker's.
func (a Action) Origin() (origin.Origin, error) {
	return origin.Parse(strings.TrimPrefix(a.URL, "blob:"))
}

// reasonsToAsk has the classes that Guided always asks about.
var reasonsToAsk = map[Class]string{
	Effect:       "it can change something on the site",
	CloseUserTab: "the task did not open that tab",
	Upload:       "the site gets a copy of the file",
	Download:     "it puts a file on this computer",
	FillLogin:    "the site gets the saved password, and the agent can then act as you",
	Unheld:       "Alcove cannot hold all that this page sends, so the action may change something at once",
}

func guided(t Task, a Action, to *origin.Origin) Verdict {
	if reason, asks := reasonsToAsk[a.Class]; asks {
		return Verdict{Decision: Ask, Reason: reason}
	}
	switch a.Class {
	case Read, Visit, Click, Type:
		if reason := caution(t, a, to); reason != "" {
			return Verdict{Decision: Ask, Reason: reason, Names: SiteOf(*to)}
		}
		return allowed
	case OwnEffect:
		// Opening a page must not be enough to post to the person's mail or router.
		if to != nil && senderOf(a) != SiteOf(*to) && (a.SignedIn || to.Local()) {
			return Verdict{Decision: Ask, Reason: "it goes from one site to another, where it can change something"}
		}
		return allowed
	case Fetch, Embed, Beacon:
		return passive(t, a, to)
	case ManageTabs, OpenTab, ListLogins:
		return allowed
	default:
		return Verdict{Reason: "Alcove does not know this kind of action"}
	}
}

// caution says why the person should hear of an action on a site, if they should.
func caution(t Task, a Action, to *origin.Origin) string {
	if to == nil || t.names(SiteOf(*to)) {
		return ""
	}
	site := SiteOf(*to)
	switch {
	case site == t.Shown:
	case to.Local():
		return unnamedLocal(site)
	case a.SignedIn:
		return fmt.Sprintf("this Space may be signed in to %s, and the prompt did not name it", site)
	}
	other := slices.IndexFunc(t.Seen, func(seen Site) bool { return seen != site })
	if other >= 0 && a.Class != Read { // clicks can spell out a code as well as keys can
		return fmt.Sprintf("the task has read %s while signed in, and could carry that to %s", t.Seen[other], site)
	}
	if t.SeenProgram != "" && a.Class != Read {
		return fmt.Sprintf("the task has read the program %s, and could carry that to %s", t.SeenProgram, site)
	}
	return ""
}

// passive rules on what a page loads by itself, which is too frequent to ask about.
func passive(t Task, a Action, to *origin.Origin) Verdict {
	if a.Class == Beacon {
		return Verdict{Reason: "beacons to other sites are dropped"}
	}
	from, err := origin.Parse(a.Sender)
	if err == nil && !from.Local() && to != nil && to.Local() && !t.names(SiteOf(*to)) {
		return Verdict{Reason: unnamedLocal(SiteOf(*to))}
	}
	return allowed
}

func observe(t Task, a Action, to *origin.Origin) Verdict {
	switch a.Class {
	case Fetch, Embed, Beacon:
		return passive(t, a, to)
	case OpenTab, ListLogins:
		return allowed
	case Read:
		if reason := caution(t, a, to); reason != "" {
			return Verdict{Reason: reason, Names: SiteOf(*to)}
		}
		return allowed
	case Visit:
		if to == nil || t.names(SiteOf(*to)) {
			return allowed
		}
		return Verdict{Reason: "Observe mode opens only sites that the prompt names", Names: SiteOf(*to)}
	default:
		return Verdict{Reason: "Observe mode only reads"}
	}
}

func (t Task) names(site Site) bool {
	return t.Named.Has(site) || slices.Contains(t.Scope.Sites.In, string(site))
}

func unnamedLocal(site Site) string {
	return fmt.Sprintf("%s is on this computer or its network, and the prompt did not name it", site)
}

func isBlank(url string) bool { return url == "about:blank" }

// isOwn goes by port, because every loopback name and address may reach the same server.
func isOwn(o origin.Origin, own string) bool {
	ui, err := origin.Parse(own)
	return err == nil && o.Port == ui.Port && o.Loopback()
}
