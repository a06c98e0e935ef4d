// Command alcove is the browser, and the command line that talks to it.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"alcove/problem"
	"alcove/shell/home"
)

// version is set by the build.
var version = "dev"

// cli is what every command shares.
type cli struct {
	home home.Home
	json bool
	// started is false while the arguments are still being read, when any error is theirs.
	started bool
}

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	c := &cli{}
	command, err := c.root().ExecuteContextC(ctx)
	if err != nil && !c.started {
		err = problem.Bad("%v", err).WithHint("see `%s --help`", command.CommandPath())
	}
	return c.fail(err)
}

func (c *cli) root() *cobra.Command {
	root := c.launchCommand()
	root.Version, root.SilenceErrors, root.SilenceUsage = version, true, true
	root.SetFlagErrorFunc(explainFlag)
	root.PersistentFlags().BoolVar(&c.json, "json", false, "print one JSON value")
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) (err error) {
		if err := command.ValidateRequiredFlags(); err != nil {
			return err
		}
		if err := command.ValidateFlagGroups(); err != nil {
			return err
		}
		c.started = true
		if c.home, err = home.Find(); err == nil {
			c.useDefaults(command)
		}
		return err
	}
	root.AddCommand(
		c.statusCommand(), c.quitCommand(), c.versionCommand(), c.resolveCommand(), c.serveCommand(),
		c.spaceCommand(), c.tabCommand(), c.taskCommand(), c.threadCommand(), c.agentCommand(), c.goalCommand(), c.memoryCommand(), c.mcpCommand(),
		c.bookmarkCommand(), c.historyCommand(), c.siteCommand(), c.importCommand(), c.vaultCommand(), c.compressCommand(),
	)
	root.AddCommand(
		c.scanCommand(), c.installCommand(), c.uninstallCommand(), c.permissionsCommand(), c.configureCommand(),
		c.doctorCommand(), c.defaultBrowserCommand(), c.tuiCommand(), c.guiCommand(), c.hookCommand(),
	)
	c.addCompletions(root)
	return root
}

// explainFlag says what a flag takes, where pflag would quote Go's parser.
func explainFlag(_ *cobra.Command, err error) error {
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	number, numeric := errors.AsType[*strconv.NumError](err)
	if !ok || !numeric {
		return err
	}
	takes := cmp.Or(map[string]string{"ParseBool": "true or false", "ParseFloat": "a plain number"}[number.Func], "a whole number")
	if errors.Is(err, strconv.ErrRange) {
		takes = "a smaller number"
	}
	return fmt.Errorf("--%s takes %s, not %q", invalid.GetFlag().Name, takes, invalid.GetValue())
}

// leaf is a command that takes exactly count arguments, none of them empty: an unset shell
// variable must not come to mean the active tab or Space.
func leaf(use, short string, count int, run func(ctx context.Context, args []string) error) *cobra.Command {
	noneEmpty := func(_ *cobra.Command, args []string) error {
		for i, arg := range args {
			if arg == "" {
				return problem.Bad("argument %d is empty", i+1)
			}
		}
		return nil
	}
	return &cobra.Command{
		Use: use, Short: short, Args: cobra.MatchAll(cobra.ExactArgs(count), noneEmpty),
		RunE: func(command *cobra.Command, args []string) error { return run(command.Context(), args) },
	}
}

// group is a command that does nothing but hold others.
func group(use, short string, members ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error {
		return problem.Bad("`alcove %s` needs a subcommand", use).WithHint("see `alcove %s --help`", use)
	}}
	parent.AddCommand(members...)
	return parent
}
