package main

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"alcove/agent/harness"
	"alcove/agent/policy"
	"alcove/shell/api"
	"alcove/shell/control"
)

// completionWait keeps a Tab from hanging on a busy instance.
const completionWait = 2 * time.Second

func fixed(words ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

// addCompletions goes by the names of flags and the words of usage lines, so a new command has them too.
func (c *cli) addCompletions(root *cobra.Command) {
	byFlag := map[string]cobra.CompletionFunc{
		"mode":    fixed(string(policy.Full), string(policy.Guided), string(policy.Observe)),
		"harness": fixed(harness.Names()...), "scope": fixed(string(harness.User), string(harness.Project)),
		"capabilities": listOf(harness.Capabilities()...), "tools": listOf(harness.Browser, harness.Desktop),
		"agents": fixed("open", "closed"),
		"space":  c.running("space"), "thread": c.running("thread"),
		"out": cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	for _, o := range options() {
		if o.isSwitch() && o.flag != "headless" {
			byFlag[o.flag] = fixed("on", "off", "default")
		}
	}
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		for name, complete := range byFlag {
			if command.Flags().Lookup(name) != nil {
				_ = command.RegisterFlagCompletionFunc(name, complete) // it fails if the flag has its own
			}
		}
		if !command.HasSubCommands() && command.ValidArgsFunction == nil {
			command.ValidArgsFunction = c.completeArgument
		}
		for _, member := range command.Commands() {
			visit(member)
		}
	}
	visit(root)

	// As cobra makes it, it would take an unknown shell for success.
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil && completion != root {
		completion.RunE = group("completion", "").RunE
	}
}

func (c *cli) completeArgument(command *cobra.Command, before []string, begun string) ([]cobra.Completion, cobra.ShellCompDirective) {
	usage, _, _ := strings.Cut(command.Use, " --")
	words := slices.Concat(strings.Fields(usage)[1:], []string{""})
	switch word := words[min(len(before), len(words)-1)]; {
	case word == "SPACE":
		return c.running("space")(command, before, begun)
	case word == "ID" && slices.Contains([]string{"tab", "thread", "goal"}, command.Parent().Name()):
		return c.running(command.Parent().Name())(command, before, begun)
	case strings.Contains(word, "FILE") || strings.Contains(word, "URL"):
		return nil, cobra.ShellCompDirectiveDefault
	case strings.Contains(word, "|"):
		return strings.Split(word, "|"), cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

// listOf completes the last word of a list with commas.
func listOf(choices ...harness.Capability) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, begun string) (lists []cobra.Completion, _ cobra.ShellCompDirective) {
		head := begun[:strings.LastIndex(begun, ",")+1]
		for _, choice := range choices {
			if !slices.Contains(strings.Split(head, ","), string(choice)) {
				lists = append(lists, cobra.CompletionWithDesc(head+string(choice), choice.About()))
			}
		}
		return lists, cobra.ShellCompDirectiveNoFileComp
	}
}

// running offers the Spaces, tabs, threads or Goals of an instance that runs. It starts none.
func (c *cli) running(kind string) cobra.CompletionFunc {
	return func(command *cobra.Command, _ []string, begun string) (found []cobra.Completion, _ cobra.ShellCompDirective) {
		var things []struct{ ID, Name, Title, Objective string }
		if client, err := control.Dial(c.home.Socket()); err == nil {
			defer client.Close()
			ctx, cancel := context.WithTimeout(command.Root().Context(), completionWait)
			defer cancel()
			_ = client.Call(ctx, kind+".list", api.None{}, &things)
		}
		oneLine := func(text string) string { return strings.Join(strings.Fields(plain(text)), " ") }
		for _, thing := range things {
			if thing.Name != "" {
				found = append(found, oneLine(thing.Name))
			}
			if thing.Name == "" || begun != "" && strings.HasPrefix(thing.ID, begun) {
				found = append(found, cobra.CompletionWithDesc(thing.ID, oneLine(thing.Name+thing.Title+thing.Objective)))
			}
		}
		return found, cobra.ShellCompDirectiveNoFileComp
	}
}
