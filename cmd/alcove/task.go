package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"alcove/agent"
	"alcove/agent/transcript"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/shell/control"
)

const (
	defaultTimeoutSeconds = 900
	// minHandOverWait gives Codex time to start, however short the timeout.
	minHandOverWait = 30 * time.Second
	// stopWait bounds the stopping of a task after Ctrl+C.
	stopWait = 10 * time.Second
	// quietStart is longer than Codex usually takes to start.
	quietStart = 4 * time.Second
)

var errTaskLost = problem.New("the task ended with no answer, because Alcove closed or its thread was deleted")

type taskOptions struct {
	api.Task
	promptFile string
	seconds    float64
	detach     bool
}

func (c *cli) taskCommand() *cobra.Command {
	var o taskOptions
	task := leaf("task", "Hand a job to Codex, and print its answer", 0, func(ctx context.Context, _ []string) error {
		return c.runTask(ctx, o)
	})
	task.Long = "Hand a job to Codex, and print its answer.\n\n" +
		"With no --space, it works in a new Private Space in Full mode, which closes when it ends.\n" +
		"Exit codes: 0 done, 1 failed, 2 the prompt never reached Codex, 3 timed out, 4 bad arguments, 5 a check did not pass."
	task.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return errors.New("the job goes after --prompt, in quotes, or in a --prompt-file")
		}
		return nil
	}
	flags := task.Flags()
	flags.StringVar(&o.Prompt, "prompt", "", "the job, in words")
	flags.StringVar(&o.promptFile, "prompt-file", "", "read the prompt from this `file`; - is standard input")
	timeoutFlag(task, &o.seconds)
	spaceFlag(task, &o.Space, "work in this Space; a lasting one needs a grant")
	flags.StringVar(&o.Mode, "mode", "", "full, guided or observe")
	flags.StringVar(&o.Model, "model", "", "use this model, and not the one in the settings")
	flags.StringArrayVar(&o.Allow, "allow", nil, "name this `origin` for the policy, as an address in the prompt does")
	flags.BoolVar(&o.Headless, "headless", false, "give the task's own Space no window")
	typePasswordsFlag(task, &o.TypePasswords)
	outFlag(task, &o.Out)
	flags.StringArrayVar(&o.Logins, "login", nil, "let it fill one saved login of this `origin`, once you have granted that")
	flags.BoolVar(&o.Check, "check", false, "have it judge what the prompt asks, and exit with 5 unless that is a pass")
	flags.BoolVar(&o.NoRefocus, "no-refocus", false, "leave the focus in Alcove after you have answered there")
	flags.BoolVar(&o.detach, "detach", false, "return as soon as Codex has the prompt")
	flags.StringVar(&o.Thread, "thread", "", "follow up the thread with this `id`")
	task.MarkFlagsOneRequired("prompt", "prompt-file")
	task.MarkFlagsMutuallyExclusive("prompt", "prompt-file")
	return task
}

func typePasswordsFlag(command *cobra.Command, allowed *bool) {
	command.Flags().BoolVar(allowed, "type-passwords", false, "let the agent type into password fields, as for a test account that you tell it of")
}

func timeoutFlag(command *cobra.Command, seconds *float64) {
	const maxSeconds = 1e9
	command.Flags().Float64Var(seconds, "timeout", defaultTimeoutSeconds, "stop waiting after this many `seconds`; the task goes on")
	command.PreRunE = func(*cobra.Command, []string) error {
		if !(*seconds > 0 && *seconds < maxSeconds) {
			return problem.Bad("--timeout must be a positive number of seconds")
		}
		return nil
	}
}

func (c *cli) runTask(ctx context.Context, o taskOptions) (err error) {
	if o.promptFile != "" {
		if o.Prompt, err = readPrompt(o.promptFile); err != nil {
			return err
		}
	}
	if err := agent.CheckPrompt(o.Prompt); err != nil { // here too, as JSON would mend broken UTF-8
		return err
	}
	for _, login := range o.Logins {
		if _, err := api.ParseLogin(login); err != nil {
			return err
		}
	}
	if o.Folders, err = agentFolders(o.Out); err != nil {
		return err
	}
	thread, err := c.handOver(ctx, o)
	if err != nil {
		return exitError{err, exitNeverReached}
	}
	if !c.json {
		fmt.Println("SESSION:", thread.ID)
	}
	if o.detach {
		if o.Check {
			fmt.Fprintf(os.Stderr, "note: there is no verdict yet; run `alcove thread wait %s --check`\n", thread.ID)
		}
		return c.show(thread, func() {})
	}
	err = c.awaitAnswer(ctx, thread.ID, o.seconds, o.Check)
	if ctx.Err() != nil {
		stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopWait)
		defer cancel()
		if c.call(stopping, "thread.stop", api.ThreadRef{Thread: thread.ID}, nil) == nil {
			return problem.New("interrupted; the task has been stopped")
		}
	}
	if err != nil && problem.From(err).Kind == problem.BadArgument { // its thread has gone, which is no fault of the arguments
		return errTaskLost
	}
	return err
}

func (c *cli) handOver(ctx context.Context, o taskOptions) (thread transcript.Thread, err error) {
	patience := max(inSeconds(o.seconds), minHandOverWait)
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	c.disclose(ctx)
	if o.Space != "" || len(o.Logins) > 0 {
		defer time.AfterFunc(quietStart, func() {
			fmt.Fprintln(os.Stderr, "· Not begun yet. If Alcove is asking for your grant in a window, answer it there.")
		}).Stop()
	}
	if err = c.call(ctx, "task.start", o.Task, &thread); errors.Is(err, context.DeadlineExceeded) {
		err = problem.New("the task had not begun after %g seconds", patience.Seconds()).
			WithHint("if Alcove's window asked for a grant, answer it next time, or run `alcove space grant`")
	}
	return thread, err
}

// disclose says what goes to the model's provider, the first time. The call after it reports a failure.
func (c *cli) disclose(ctx context.Context) {
	var due api.Text
	if c.call(ctx, "agent.disclosure", api.None{}, &due) == nil && due.Text != "" {
		fmt.Fprintln(os.Stderr, "note:", due.Text)
	}
}

func inSeconds(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }

func readPrompt(path string) (string, error) {
	source := os.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", problem.Bad("cannot read the prompt: %v", err)
		}
		defer file.Close()
		source = file
	}
	prompt, err := io.ReadAll(io.LimitReader(source, agent.MaxPrompt+1))
	if err != nil {
		return "", problem.Bad("cannot read the prompt: %v", err)
	}
	return string(prompt), nil
}

func (c *cli) awaitAnswer(ctx context.Context, id string, seconds float64, check bool) error {
	ref := api.ThreadRef{Thread: id}
	waiting, cancel := context.WithTimeout(ctx, inSeconds(seconds))
	defer cancel()
	client, err := c.connect(ctx) // just once, since a new instance would know nothing of the task
	if err != nil {
		return err
	}
	defer client.Close()
	showProgress(waiting, client, id)
	var thread transcript.Thread
	if err = client.Call(waiting, "thread.wait", ref, &thread); errors.Is(err, context.DeadlineExceeded) {
		err = c.call(ctx, "thread.show", ref, &thread)
	}
	if errors.Is(err, control.ErrEnded) {
		return errTaskLost
	} else if err != nil {
		return err
	}
	outcome := struct {
		transcript.Thread
		Verdict agent.Verdict `json:"verdict,omitempty"`
	}{Thread: thread}
	if check && thread.State == transcript.Done {
		outcome.Verdict = agent.VerdictOf(thread.Answer)
	}
	if err := c.show(outcome, func() { printAnswer(thread) }); err != nil {
		return err
	}
	switch thread.State {
	case transcript.Running:
		timedOut := problem.New("no answer after %g seconds; the task is still running", seconds)
		return exitError{timedOut.WithHint("run `alcove thread wait %s`, or `alcove thread stop %s`", id, id), exitTimedOut}
	case transcript.Stopped:
		return problem.New("the task was stopped")
	case transcript.Failed:
		return &problem.Error{Kind: problem.Failed, Message: thread.Error, Hint: thread.Hint}
	}
	switch outcome.Verdict {
	case agent.Fail:
		return exitError{problem.New("the check failed"), exitNoPass}
	case agent.NoVerdict:
		return exitError{problem.New("the answer has no verdict, so the check has not passed"), exitNoPass}
	}
	return nil
}

func printAnswer(thread transcript.Thread) {
	if thread.State == transcript.Done {
		fmt.Printf("ANSWER:\n%s\n", plain(thread.Answer))
	}
}
