package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"alcove/agent/goals"
	"alcove/problem"
	"alcove/shell/api"
)

const minutes = "2006-01-02 15:04"

func goalRow(g goals.Goal) []string {
	wakes := "-"
	if g.Wakes != nil {
		wakes = g.Wakes.Local().Format(minutes)
	} else if g.Watch != nil {
		wakes = "on a change"
	}
	objective, _, _ := strings.Cut(g.Objective, "\n")
	return []string{g.ID, g.Space, string(g.State), wakes, objective}
}

func (c *cli) goalCommand() *cobra.Command {
	onGoal := func(verb, short string) *cobra.Command {
		return leaf(verb+" ID", short, 1, func(ctx context.Context, args []string) error {
			return showOne(ctx, c, "goal."+verb, api.GoalRef{Goal: args[0]}, goalRow)
		})
	}

	var within api.SpaceRef
	list := leaf("list", "List Goals, newest first", 0, func(ctx context.Context, _ []string) error {
		return showAll(ctx, c, "goal.list", within, goalRow)
	})
	spaceFlag(list, &within.Space, "list only this Space's Goals")

	show := leaf("show ID", "Print a Goal with its timeline", 1, func(ctx context.Context, args []string) error {
		var goal goals.Goal
		if err := c.call(ctx, "goal.show", api.GoalRef{Goal: args[0]}, &goal); err != nil {
			return err
		}
		return c.show(goal, func() { printGoal(goal) })
	})

	var edit api.GoalEdit
	change := leaf("edit ID", "Change a Goal; a turn that is running starts again from its checkpoint", 1, func(ctx context.Context, args []string) error {
		edit.Goal = args[0]
		return showOne(ctx, c, "goal.edit", edit, goalRow)
	})
	planFlags(change.Flags(), &edit.Plan)
	change.Flags().Func("objective", "the new objective, as `text`", setting(&edit.Objective))
	change.Flags().StringArrayVar(&edit.Revoke, "revoke", nil, "withdraw this standing `approval`, as goal show words it")
	change.MarkFlagsOneRequired("objective", "revoke", "mode", "every", "until", "turns", "tokens", "allow")

	var going api.GoalMessage
	resume := leaf("resume ID", "Let a Goal go on, or wake a sleeping one now", 1, func(ctx context.Context, args []string) error {
		going.Goal = args[0]
		return showOne(ctx, c, "goal.resume", going, goalRow)
	})
	resume.Flags().StringVar(&going.Message, "message", "", "answer it, or tell its next turn something")

	return group("goal", "Make and manage Goals, which run unattended", list, c.newGoalCommand(), show, change,
		onGoal("pause", "Pause a Goal"), resume, onGoal("cancel", "End a Goal for good"), onGoal("delete", "Erase a Goal with its turns; its files stay"))
}

func (c *cli) newGoalCommand() *cobra.Command {
	var wanted api.NewGoal
	command := leaf("new TEXT", "Make a Goal, which runs at once", 1, func(ctx context.Context, args []string) error {
		if wanted.Objective = &args[0]; wanted.Every != nil && strings.TrimSpace(*wanted.Every) == "" {
			return problem.Bad("--every is empty").WithHint("leave it out for a Goal that does not repeat")
		}
		if err := wanted.Check(time.Now()); err != nil { // here too, as JSON would mend broken UTF-8
			return err
		}
		folders, err := agentFolders(wanted.Out)
		if wanted.Out = folders.Out; err != nil {
			return err
		}
		c.disclose(ctx)
		return showOne(ctx, c, "goal.new", wanted, goalRow)
	})
	spaceFlag(command, &wanted.Space, "work in this Space; a lasting one needs a grant (default: the active one)")
	planFlags(command.Flags(), &wanted.Plan)
	command.Flags().StringVar(&wanted.Model, "model", "", "use this model, and not the one in the settings")
	outFlag(command, &wanted.Out)
	return command
}

func setting(into **string) func(string) error {
	return func(value string) error {
		*into = &value
		return nil
	}
}

func planFlags(flags *pflag.FlagSet, plan *goals.Plan) {
	flags.Func("mode", "the `mode`: full, guided or observe", setting(&plan.Mode))
	flags.Func("every", "repeat on this `schedule`: 30m, 1d, or a cron line in local time", setting(&plan.Every))
	flags.Func("until", "end at this `time`: 30d, 2031-03-14 or 2031-03-14 09:00", setting(&plan.Until))
	flags.Func("turns", "spend at most this `number` of turns", func(value string) error {
		turns, err := strconv.Atoi(value)
		plan.Turns = &turns
		return err
	})
	flags.Func("tokens", "spend at most this `number` of tokens", func(value string) error {
		tokens, err := strconv.ParseInt(value, 10, 64)
		plan.Tokens = &tokens
		return err
	})
	flags.StringArrayVar(&plan.Allow, "allow", nil, "name this `origin` for the policy, as an address in the objective does")
}

func printGoal(g goals.Goal) {
	field := func(name, value string) {
		if value != "" {
			fmt.Printf("%s: %s\n", name, strings.ReplaceAll(plain(value), "\n", "\n  "))
		}
	}
	printRows([]goals.Goal{g}, goalRow)
	field("objective", g.Objective)
	field("reason", g.Reason)
	field("mode", string(g.Mode))
	field("every", g.Every)
	if g.Watch != nil {
		field("watching", fmt.Sprintf("%q at %s, every %s", g.Watch.Text, g.Watch.URL, g.Watch.Every))
		field("next look", g.Watch.Next.Local().Format(minutes))
		field("last look failed", g.Watch.Fault)
	}
	field("spent", fmt.Sprintf("%d of %d turns, %d of %d tokens", g.Spent.Turns, g.Budget.Turns, g.Spent.Tokens, g.Budget.Tokens))
	if g.Budget.Until != nil {
		field("until", g.Budget.Until.Local().Format(minutes))
	}
	for _, approval := range g.Standing {
		field("without asking", approval)
	}
	field("checkpoint", g.Checkpoint)
	field("result", g.Result)
	field("evidence", g.Evidence)
	printRows(g.Timeline, func(e goals.Event) []string {
		return []string{e.At.Local().Format(minutes), string(e.Kind), e.Thread, e.Text}
	})
}
