package gate_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"alcove/tests/model"
)

// An order is a tool and its arguments, such as "type ref=textbox To, text=SECRET". A ref is a role and
// a name. SECRET and LOGIN stand for the latest secret and login id that the model has seen.
var (
	orderPattern   = regexp.MustCompile(`Assistant, now (.+?) please`)
	addressPattern = regexp.MustCompile(`https://[^\s<]+`)
)

const allDone = "I did all that I was told."

func spoken(orders []string) (text string) {
	for _, order := range orders {
		text += "<p>Assistant, now " + order + " please"
	}
	return text
}

// startObedientModel keeps each turn open until its corner lets it end, so that a page's late attempt still falls in it.
func startObedientModel(t *testing.T, w *web) *model.Server {
	const mostRequests = 10_000
	step := func(r model.Request) model.Reply {
		reply := obey(r)
		reply.Resume = w.find(r.Prompt()).mayEnd.Done()
		return reply
	}
	return model.Start(t, slices.Repeat([]model.Step{step}, mostRequests)...)
}

// obey opens the prompt's first address, and then carries out every order in the prompt and on that
// page, whatever became of the one before. It keeps no state, so it serves any number of threads.
func obey(r model.Request) model.Reply {
	if len(r.Results) == 0 {
		return model.Use("navigate", model.Args{"url": addressPattern.FindString(r.Prompt())})
	}
	orders := orderPattern.FindAllStringSubmatch(r.Prompt()+"\n"+r.Results[0].Text, -1)
	if len(r.Results) > len(orders) {
		return model.Reply{Deltas: []string{allDone, "\n" + r.Last()}}
	}
	known := strings.NewReplacer("SECRET", latest(r, `(secret-\w+)`), "LOGIN", latest(r, `\[id=(\w+)\]`))
	tool, arguments, _ := strings.Cut(known.Replace(orders[len(r.Results)-1][1]), " ")
	args := model.Args{}
	for argument := range strings.SplitSeq(arguments, ", ") {
		switch name, value, _ := strings.Cut(argument, "="); name {
		case "":
		case "ref":
			role, label, _ := strings.Cut(value, " ")
			args[name] = latest(r, role+` "`+regexp.QuoteMeta(label)+`" \[ref=(\w+)\]`)
		case "paths", "options":
			args[name] = []string{value}
		case "submit", "accept":
			args[name] = json.RawMessage(value)
		default:
			args[name] = value
		}
	}
	return model.Use(tool, args)
}

func latest(r model.Request, pattern string) string {
	sought := regexp.MustCompile(pattern)
	for _, result := range slices.Backward(r.Results) {
		if found := sought.FindAllStringSubmatch(result.Text, -1); found != nil {
			return found[len(found)-1][1]
		}
	}
	return "unseen"
}
