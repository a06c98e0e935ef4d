package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"alcove/shell"
	"alcove/shell/settings"
)

// defaults are the settings that `configure` shows.
type defaults struct {
	Path         string `json:"path"`
	Headless     bool   `json:"headless"`
	WindowSize   string `json:"windowSize"`
	Model        string `json:"model"`
	Timeout      int    `json:"timeout"`
	UseAPIKey    bool   `json:"useApiKey"`
	Desktop      bool   `json:"desktop"`
	StartAtLogin bool   `json:"startAtLogin"`
}

// option is a setting, as a flag of `configure` and a line of `tui`.
type option struct {
	flag, section, name string
	about               string
	read                func(defaults) any // a bool, an int or a string
}

func options() []option {
	return []option{
		{"headless", "agent", "headless", "have mcp and task show no window", func(d defaults) any { return d.Headless }},
		{"window-size", "agent", "window_size", "the size of an MCP client's window, such as 800x600", func(d defaults) any { return d.WindowSize }},
		{"model", "agent", "model", "the model that Codex runs tasks on", func(d defaults) any { return d.Model }},
		{"timeout", "agent", "timeout_seconds", "how many seconds a task command waits for its answer", func(d defaults) any { return d.Timeout }},
		{"use-api-key", "agent", "use_api_key", "let Codex spend the API key that it is signed in with", func(d defaults) any { return d.UseAPIKey }},
		{"desktop", "desktop", "enabled", "let agents ask to operate other programs' windows", func(d defaults) any { return d.Desktop }},
		{"start-at-login", "agent", "start_at_login", "start with no window when you log in, so that Goals run", func(d defaults) any { return d.StartAtLogin }},
	}
}

func (o option) isSwitch() bool {
	_, is := o.read(defaults{}).(bool)
	return is
}

func (o option) text(d defaults) string {
	if on, is := o.read(d).(bool); is {
		return map[bool]string{true: "on", false: "off"}[on]
	}
	return fmt.Sprint(o.read(d))
}

// change reads what was typed. The word "default" takes the setting out of the file.
func (o option) change(text string) (change settings.Change, err error) {
	change = settings.Change{Section: o.section, Name: o.name}
	if text = strings.TrimSpace(text); text == "default" {
		return change, nil
	}
	switch o.read(defaults{}).(type) {
	case bool:
		on, known := map[string]bool{"on": true, "true": true, "off": false, "false": false}[strings.ToLower(text)]
		if change.Value = on; !known {
			return change, errors.New("it must be on or off")
		}
	case int:
		if change.Value, err = strconv.Atoi(text); err != nil {
			return change, errors.New("it must be a whole number")
		}
	default:
		change.Value = text
	}
	return change, nil
}

// optionFlag names its kind of value in the help, which pflag's Func cannot.
type optionFlag struct {
	option
	set func(string) error
}

func (f optionFlag) Set(text string) error { return f.set(text) }
func (optionFlag) String() string          { return "" }

func (f optionFlag) Type() string {
	if f.isSwitch() {
		return "on|off"
	}
	return "value"
}

func (c *cli) configureCommand() *cobra.Command {
	var changes []settings.Change
	command := leaf("configure", "Show or set the defaults for agents", 0, func(ctx context.Context, _ []string) error {
		now, err := c.configure(ctx, changes)
		if err != nil {
			return err
		}
		return c.show(now, func() { printDefaults(now) })
	})
	command.Long = command.Short + ".\n\nThe value \"default\" brings a default back. A flag of `task` or `mcp` wins over what is set here."
	flags := command.Flags()
	for _, o := range options() {
		set := func(text string) error {
			change, err := o.change(text)
			changes = append(changes, change)
			return err
		}
		if o.flag != "headless" {
			flags.Var(optionFlag{o, set}, o.flag, o.about)
			continue
		}
		flags.BoolFunc(o.flag, o.about, set) // as on other commands, it needs no value
		flags.BoolFunc("visible", "have mcp and task show their windows", func(text string) error {
			visible, err := strconv.ParseBool(text)
			return errors.Join(err, set(strconv.FormatBool(!visible)))
		})
	}
	command.MarkFlagsMutuallyExclusive("headless", "visible")
	return command
}

// configure makes all of the changes or none, and gives the defaults as they then are.
func (c *cli) configure(ctx context.Context, changes []settings.Change) (defaults, error) {
	path := c.home.Settings()
	if len(changes) > 0 {
		if err := shell.RefuseNewerHome(ctx, c.home); err != nil {
			return defaults{}, err
		}
		if err := settings.EditAll(path, changes, nil); err != nil {
			return defaults{}, err
		}
	}
	s, err := settings.Read(path)
	if err == nil && len(changes) > 0 { // no instance may be running to see to it
		err = c.home.StartAtLogin(s.Agent.StartAtLogin)
	}
	return defaults{
		Path: path, Headless: s.Agent.Headless, WindowSize: s.Agent.WindowSize, Model: s.Agent.Model, Timeout: s.Agent.TimeoutSeconds,
		UseAPIKey: s.Agent.UseAPIKey, Desktop: s.Desktop.Enabled, StartAtLogin: s.Agent.StartAtLogin,
	}, err
}

func printDefaults(d defaults) {
	printRows(options(), func(o option) []string { return []string{o.flag, o.text(d), o.about} })
	fmt.Println("These are kept in", plain(d.Path))
}
