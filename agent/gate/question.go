package gate

import (
	"fmt"
	"slices"
	"strings"

	"alcove/agent/policy"
)

// Question asks the person for one approval.
type Question struct {
	Title, Target string
	Details       []string // with secrets masked
	// Cause is the agent's action that led to it: Click button "Send".
	Cause string
	// Parts, if there are several, can be approved one by one. Target and Details then sum them up.
	Parts []Part
	// Lasts says that a yes can stand for the address or the site, and Names that it always stands for the site.
	Lasts, Names bool
	// Program says that it is about another program, and that a yes stands for the task.
	Program bool
	// Consent is for whoever answers yes to fill in. Left alone, the yes is for every part, once.
	Consent *Consent
}

// Part is one request or site of a question.
type Part struct {
	Target  string
	Details []string
	// Doubtful marks a request to another site, among ones to the tab's own. It needs a yes of its own.
	Doubtful bool
}

// Consent says what a yes covers.
type Consent struct {
	Reach   policy.Reach
	Skipped []int // the parts that it leaves out
}

// card is the pleas that share a question.
type card []entry

type entry struct {
	*plea
	doubts []doubt
}

func (c card) question(cause string) Question {
	lead := c[0]
	q := Question{Title: lead.title, Consent: &Consent{}, Program: lead.doubts[0].Program != ""}
	for _, d := range lead.doubts {
		_, lasts := policy.Lasting(d.Action, policy.ThisSite)
		q.Lasts = q.Lasts || lasts && !q.Program
	}
	if q.Names = !q.Lasts && lead.doubts[0].Names != ""; lead.sends() {
		q.Cause = cause
	}
	mixed := slices.ContainsFunc(c, func(e entry) bool { return !e.stranger })
	for _, e := range c {
		part := e.part()
		part.Doubtful = mixed && e.stranger
		for _, d := range e.doubts {
			if d.Class != policy.Effect || e.repeats {
				part.Details = append(part.Details, sentence(d))
			}
		}
		q.Parts = append(q.Parts, part)
	}
	switch {
	case len(c) > 1:
		q.Title = fmt.Sprintf("Let the agent send these %d requests?", len(c))
	case len(lead.meant) > 0:
		q.Title = "Is this the site that you meant?"
		if len(lead.meant) > 1 {
			q.Title = "Are these the sites that you meant?"
		}
		// Any word of a prompt can be somebody's domain, so the wanted site keeps its address and its warning.
		wanted := &q.Parts[0]
		wanted.Target, wanted.Details = string(lead.meant[0]), append([]string{wanted.Target}, wanted.Details...)
		for _, site := range lead.meant[1:] {
			q.Parts = append(q.Parts, Part{Target: string(site)})
		}
	}
	return q.summedUp()
}

func sentence(d doubt) string {
	if d.Names != "" && strings.HasPrefix(d.Reason, string(d.Names)) {
		return d.Reason + "."
	}
	return strings.ToUpper(d.Reason[:1]) + d.Reason[1:] + "."
}

func (q Question) summedUp() Question {
	if len(q.Parts) == 1 {
		q.Target, q.Details, q.Parts = q.Parts[0].Target, q.Parts[0].Details, nil
		return q
	}
	var targets []string
	for _, part := range q.Parts {
		targets, q.Details = append(targets, part.Target), append(q.Details, part.Details...)
	}
	q.Target = strings.Join(targets, ", ")
	return q
}
