package tests

import (
	"context"
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/shell/control"
	"alcove/shell/home"
	"alcove/tests/model"
	"alcove/tests/rig"
)

// The TestSoak tests are short by default. `make soak` raises these.
var (
	soakSeed   = flag.Uint64("soak.seed", 1, "chooses the victims, the moments and the damage")
	soakKills  = flag.Int("soak.kills", 4, "how many processes are killed")
	soakRounds = flag.Int("soak.rounds", 1, "how often each of the other faults strikes")
	soakBrowse = flag.Duration("soak.browse", 0, "how long to browse, at a person's pace; zero is a few rounds at full speed")
)

// dice gives each stream of a seed its own numbers.
func dice(t *testing.T, stream uint64) *rand.Rand {
	if stream == 0 {
		t.Logf("seed %d", *soakSeed)
	}
	return rand.New(rand.NewPCG(*soakSeed, stream))
}

// send runs a command over the control socket. Unlike the command line, it starts no instance.
func (a *alcove) send(command string, args, result any) error {
	client, err := control.Dial(home.Home{Data: a.home}.Socket())
	if err != nil {
		return err
	}
	defer client.Close()
	ctx, cancel := context.WithTimeout(context.Background(), 2*rig.Patience)
	defer cancel()
	return client.Call(ctx, command, args, result)
}

func query[T any](a *alcove, command string, args any) (result T) {
	a.t.Helper()
	if err := a.send(command, args, &result); err != nil {
		a.t.Fatalf("%s %+v: %v", command, args, err)
	}
	return result
}

func (a *alcove) do(command string, args any) {
	a.t.Helper()
	query[any](a, command, args)
}

func (a *alcove) notices() (text string) {
	for _, n := range query[[]api.Notice](a, "notice.list", nil) {
		text += n.Message + " (" + n.Hint + ")\n"
	}
	return text
}

// withReadingModel answers any number of tasks: each opens the address that ends its prompt, if one does, and says "Read it."
func (a *alcove) withReadingModel() {
	server, _ := a.withModel()
	var step model.Step
	step = func(r model.Request) model.Reply {
		server.Then(step)
		words := strings.Fields(r.Prompt())
		if last := words[len(words)-1]; len(r.Results) == 0 && strings.HasPrefix(last, "http") {
			return model.Use("navigate", model.Args{"url": last})
		}
		return model.Reply{Deltas: []string{"Read ", "it."}}
	}
	server.Then(step, step, step, step) // as many as may be asked for at once
}

// told is an error as a person reads it.
func told(err error) string { return err.Error() + "\nhint: " + problem.From(err).Hint }
