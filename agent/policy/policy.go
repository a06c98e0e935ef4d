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

// The classes.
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
)

// Task is what the person has allowed, and what the task has seen since.
type Task struct {
	Mode  Mode
	Named Sites  // written in a prompt, given with --allow, or approved when asked
	Shown Site   // of the tab that the person had in front of them
	Seen  Sites  // signed-in sites that the task has read
	Own   string // the origin of Alcove's UI, if it has one
}

// Action is something that an agent or its page is about to do.
type Action struct {
	Class    Class
	URL      string // empty for ManageTabs and CloseUserTab
	SignedIn bool   // the Space has cookies for URL's site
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
	Names    Site // the site that a yes from the person adds to Task.Named, if any
}

// Decide is the one gate.
func Decide(t Task, a Action) Verdict {
	var to *origin.Origin
	if a.Class != ManageTabs && a.Class != CloseUserTab && !isBlank(a.URL) {
		o, err := origin.Parse(strings.TrimPrefix(a.URL, "blob:"))
		if err != nil {
			return Verdict{Reason: "an agent may only use http and https addresses"}
		}
		if isOwn(o, t.Own) {
			return Verdict{Reason: "an agent may never reach Alcove's own window"}
		}
		to = &o
	}
	switch t.Mode {
	case Full:
		return Verdict{Decision: Allow}
	case Guided:
		return guided(t, a, to)
	default:
		return observe(t, a, to)
	}
}

func guided(t Task, a Action, to *origin.Origin) Verdict {
	switch a.Class {
	case Effect:
		return Verdict{Decision: Ask, Reason: "it can change something on the site"}
	case CloseUserTab:
		return Verdict{Decision: Ask, Reason: "the task did not open that tab"}
	case Upload:
		return Verdict{Decision: Ask, Reason: "the site gets a copy of the file"}
	case Download:
		return Verdict{Decision: Ask, Reason: "it puts a file on this computer"}
	case FillLogin:
		return Verdict{Decision: Ask, Reason: "the site gets the saved password, and the agent can then act as you"}
	case Read, Visit, Click, Type:
		if reason := caution(t, a, to); reason != "" {
			return Verdict{Decision: Ask, Reason: reason, Names: SiteOf(*to)}
		}
		return Verdict{Decision: Allow}
	case ManageTabs, Fetch, OwnEffect:
		return Verdict{Decision: Allow}
	}
	return Verdict{Reason: "Alcove does not know this kind of action"}
}

// caution says why the person should hear of an action on a site, if they should.
func caution(t Task, a Action, to *origin.Origin) string {
	if to == nil || t.Named.Has(SiteOf(*to)) {
		return ""
	}
	site := SiteOf(*to)
	switch {
	case site == t.Shown:
	case to.Local():
		return fmt.Sprintf("%s is on this computer or its network, and the prompt did not name it", site)
	case a.SignedIn:
		return fmt.Sprintf("this Space may be signed in to %s, and the prompt did not name it", site)
	}
	other := slices.IndexFunc(t.Seen, func(seen Site) bool { return seen != site })
	if other >= 0 && (a.Class == Visit || a.Class == Type) {
		return fmt.Sprintf("the task has read %s while signed in, and could carry that to %s", t.Seen[other], site)
	}
	return ""
}

func observe(t Task, a Action, to *origin.Origin) Verdict {
	switch a.Class {
	case Fetch:
		return Verdict{Decision: Allow}
	case Read:
		if reason := caution(t, a, to); reason != "" {
			return Verdict{Reason: reason}
		}
		return Verdict{Decision: Allow}
	case Visit:
		if to == nil || t.Named.Has(SiteOf(*to)) {
			return Verdict{Decision: Allow}
		}
		return Verdict{Reason: "Observe mode opens only sites that the prompt names"}
	default:
		return Verdict{Reason: "Observe mode only reads"}
	}
}

func isBlank(url string) bool { return url == "about:blank" }

// isOwn goes by port, because every loopback name and address may reach the same server.
func isOwn(o origin.Origin, own string) bool {
	ui, err := origin.Parse(own)
	return err == nil && o.Port == ui.Port && o.Loopback()
}
