package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// browser is one running tool. Each method takes the fewest calls that the tool's own guide allows.
type browser interface {
	// open loads a page, and gives its first snapshot.
	open(ctx context.Context, url string) (reply, error)
	snapshot(ctx context.Context) (reply, error)
	click(ctx context.Context, ref string) (reply, error)
	// follow finds a link by name anywhere on the open page, and clicks it.
	follow(ctx context.Context, name string) (reply, error)
	// definitions is the size of the tools as a model is told of them.
	definitions(ctx context.Context) (int, error)
	close()
}

type contender struct {
	name  string
	start func(context.Context, home) (browser, error)
}

const ours = "alcove"

var contenders = []contender{
	{ours, startAlcove},
	{"playwright", startPlaywright},
	{"devtools", startDevTools},
	{"agent-browser", startAgentBrowser},
}

func namesOf(list []contender) (names []string) {
	for _, c := range list {
		names = append(names, c.name)
	}
	return names
}

func choose(names []string) ([]contender, error) {
	known := namesOf(contenders)
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no tool %q: choose from %s", name, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(contenders), func(c contender) bool { return !slices.Contains(names, c.name) }), nil
}

// reply is what one or more calls gave the model.
type reply struct {
	text    string // with that of any snapshot file that a call named
	inline  int    // bytes of text, less those files
	largest int    // bytes of the largest call, with its file
}

func replyOf(text string) reply { return reply{text: text, inline: len(text), largest: len(text)} }

func (r reply) then(next reply) reply {
	return reply{text: r.text + next.text, inline: r.inline + next.inline, largest: max(r.largest, next.largest)}
}

var refPattern = regexp.MustCompile(`\b(?:ref|uid)=(\w+)`)

// ref reads the outline of any of the four, which all write a node as its role and quoted name.
func (r reply) ref(role, name string) (string, error) {
	node := role + " " + strconv.Quote(name)
	for line := range strings.Lines(r.text) {
		if !strings.Contains(line, node) {
			continue
		}
		if match := refPattern.FindStringSubmatch(line); match != nil {
			return match[1], nil
		}
	}
	return "", fmt.Errorf("no ref for %s in: %.400s", node, r.text)
}

// clickLink clicks the link that an earlier call has shown.
func clickLink(ctx context.Context, b browser, shown reply, name string) (reply, error) {
	ref, err := shown.ref("link", name)
	if err != nil {
		return reply{}, err
	}
	clicked, err := b.click(ctx, ref)
	return shown.then(clicked), err
}
