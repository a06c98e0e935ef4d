package agent

import (
	"encoding/json"
	"fmt"
	"hash/maphash"
	"slices"
	"sync"
	"time"

	"alcove/agent/tools"
	"alcove/problem"
)

const (
	longestCycle = 4 // calls
	// guestRest ends a guest's task, since nothing else tells Alcove of its client's turns.
	guestRest = time.Minute
)

// limits end a task that runs away.
type limits struct {
	steps  int
	rounds int // of the same calls with the same replies
	// polls are the tools that are meant to be repeated. A cycle of nothing else is left to the step limit.
	polls []string
	rest  time.Duration // starts the count afresh; zero never does
	hint  string
}

var (
	threadLimits = limits{steps: 200, rounds: 6, hint: "send a message to carry on"}
	// A guest may be a script, and its task is its client's to end.
	guestLimits = limits{
		steps: 2000, rounds: 25, rest: guestRest, hint: "it can work again after a minute's rest",
		polls: []string{"snapshot", "find", "read", "screenshot", "inspect", "tabs", "navigate"},
	}

	seed = maphash.MakeSeed()
)

// pace counts a task's calls.
type pace struct {
	limits

	mu     sync.Mutex
	count  int
	recent []mark
	lastAt time.Time
	over   error
}

type mark struct {
	tool string
	sum  uint64
}

// step takes a call with its reply. It gives a warning for the model, or the reason why the task must end.
func (p *pace) step(tool string, arguments json.RawMessage, reply tools.Result) (warning string, err error) {
	if reply.Summary.Text == "" {
		return "", nil // the person held it
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.count, p.lastAt = p.count+1, time.Now()
	sum := maphash.String(seed, string(arguments)+"\n"+reply.Gist())
	p.recent = append(p.recent[max(0, len(p.recent)+1-longestCycle*p.rounds):], mark{tool, sum})
	switch rounds := p.repeated(); {
	case rounds >= p.rounds:
		p.over = problem.New("the agent did the same %d times with the same result, so Alcove stopped it", rounds).WithHint("%s", p.hint)
	case p.count >= p.steps:
		p.over = problem.New("the agent reached its limit of %d steps, so Alcove stopped it", p.steps).WithHint("%s", p.hint)
	case rounds >= p.rounds-2:
		warning = fmt.Sprintf("You have done this %d times with the same result. Try another way, or say what is wrong; Alcove ends a task that goes on repeating itself.\n", rounds)
	}
	return warning, p.over
}

// repeated gives how many times running the latest calls have come.
func (p *pace) repeated() (most int) {
	for length := 1; length <= min(longestCycle, len(p.recent)); length++ {
		cycle := p.recent[len(p.recent)-length:]
		waits := slices.ContainsFunc(cycle, func(m mark) bool { return m.tool == "wait" })
		if waits || !slices.ContainsFunc(cycle, func(m mark) bool { return !slices.Contains(p.polls, m.tool) }) {
			continue
		}
		rounds := 0
		for end := len(p.recent); end >= length && slices.Equal(p.recent[end-length:end], cycle); end -= length {
			rounds++
		}
		most = max(most, rounds)
	}
	return most
}

// resting says why a guest's call may not run, until the guest has left off for a while.
func (p *pace) resting() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.lastAt) >= p.rest {
		p.count, p.recent, p.over = 0, nil, nil
	}
	if p.lastAt = time.Now(); p.over != nil {
		return fmt.Errorf("%w. End your turn, and tell the person; %s", p.over, p.hint)
	}
	return nil
}
