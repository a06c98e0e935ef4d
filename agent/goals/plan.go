package goals

import (
	"strings"
	"time"
	"unicode/utf8"

	"alcove/agent/policy"
	"alcove/problem"
)

// LongestObjective is in bytes. The objective goes to the model at every turn.
const LongestObjective = 16 << 10

// The budgets of a Goal that is given none.
const (
	usualTurns, usualTokens         = 50, 10_000_000
	repeatingTurns, repeatingTokens = 500, 100_000_000
)

// Plan is what the person sets of a Goal. What is nil stays as it is.
type Plan struct {
	Objective *string `json:"objective,omitempty"`
	Mode      *string `json:"mode,omitempty"`
	Every     *string `json:"every,omitempty"` // empty for a Goal that does not repeat
	Turns     *int    `json:"turns,omitempty"`
	Tokens    *int64  `json:"tokens,omitempty"`
	Until     *string `json:"until,omitempty"` // empty for no end time
	// Allow names more sites, and Revoke withdraws some of Goal.Standing.
	Allow  []string `json:"allow,omitempty"`
	Revoke []string `json:"revoke,omitempty"`
}

// Check says why a Goal could not be given the plan, if it could not.
func (p Plan) Check(now time.Time) error { return p.apply(&record{}, now) }

func (p Plan) apply(r *record, now time.Time) (err error) {
	if p.Objective != nil {
		if r.Objective, err = checkedText("objective", *p.Objective); err != nil {
			return err
		}
	}
	if p.Mode != nil {
		if r.Mode, err = policy.ParseMode(*p.Mode); err != nil {
			return err
		}
	}
	for _, allowed := range p.Allow {
		site, err := policy.ParseSite(allowed)
		if err != nil {
			return err
		}
		r.Named = r.Named.With(site)
	}
	if err := p.applySchedule(r, now); err != nil {
		return err
	}
	return p.applyBudget(r, now)
}

func (p Plan) applySchedule(r *record, now time.Time) error {
	if p.Every == nil || strings.TrimSpace(*p.Every) == r.Every {
		return nil
	}
	if r.Every, r.Start = strings.TrimSpace(*p.Every), now; r.Every == "" {
		return nil // a wake that is set still comes
	}
	schedule, err := ParseSchedule(r.Every)
	asleep := !r.Due.IsZero() || r.Watch != nil
	if err != nil || !asleep || r.Setbacks+r.Stalls > 0 { // a turn that is owed still comes
		return err
	}
	if next := schedule.Next(now, now); r.Woke == wokeOnSchedule || earliest(next, r.Due).Equal(next) {
		r.awaitSchedule(next)
	}
	return nil
}

func (p Plan) applyBudget(r *record, now time.Time) error {
	if p.Turns != nil && *p.Turns < 1 || p.Tokens != nil && *p.Tokens < 1 {
		return problem.Bad("a budget must be 1 or more")
	}
	if p.Turns != nil {
		r.Budget.Turns = *p.Turns
	}
	if p.Tokens != nil {
		r.Budget.Tokens = *p.Tokens
	}
	if p.Until == nil {
		return nil
	}
	if r.Budget.Until = nil; strings.TrimSpace(*p.Until) == "" {
		return nil
	}
	until, err := ParseMoment(*p.Until, now)
	if err == nil && !until.After(now) {
		return problem.Bad("the end time has passed")
	}
	r.Budget.Until = &until
	return err
}

func (p Plan) usualBudget() Budget {
	if p.Every != nil && strings.TrimSpace(*p.Every) != "" {
		return Budget{Turns: repeatingTurns, Tokens: repeatingTokens}
	}
	return Budget{Turns: usualTurns, Tokens: usualTokens}
}

func checkedText(what, text string) (string, error) {
	switch text = strings.TrimSpace(text); {
	case text == "":
		return "", problem.Bad("the %s is empty", what)
	case len(text) > LongestObjective:
		return "", problem.Bad("the %s is longer than %d KB", what, LongestObjective>>10).WithHint("shorten it")
	case !utf8.ValidString(text):
		return "", problem.Bad("the %s is not UTF-8 text", what)
	}
	return text, nil
}
