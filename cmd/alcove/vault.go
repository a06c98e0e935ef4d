package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/vault"
	"alcove/vault/exchange"
)

// vaultCLI is what the vault's commands share.
type vaultCLI struct {
	*cli
	passphrases
	space api.SpaceRef
}

func (c *cli) vaultCommand() *cobra.Command {
	v := &vaultCLI{cli: c}
	asking := func(command *cobra.Command) *cobra.Command {
		command.Flags().BoolVar(&v.fromStdin, "passphrase-stdin", false, "read the passphrase from a line of standard input")
		return command
	}
	plainly := func(use, short, command string) *cobra.Command {
		return leaf(use, short, 0, func(ctx context.Context, _ []string) error { return v.showVault(ctx, command, api.None{}) })
	}

	var keyring bool
	initialise := asking(leaf("init", "Make the vault, to be opened by the keyring or else by a passphrase", 0,
		func(ctx context.Context, _ []string) error { return v.initialise(ctx, keyring) }))
	initialise.Flags().BoolVar(&keyring, "keyring", false, "use both a passphrase and the keyring, so that either opens it")

	var remove bool
	passphrase := asking(leaf("passphrase", "Set or change the passphrase; on standard input, the old one comes first", 0,
		func(ctx context.Context, _ []string) error { return v.changePassphrase(ctx, remove) }))
	passphrase.Flags().BoolVar(&remove, "remove", false, "take it away, leaving the keyring")

	var query vault.Query
	list := searching("list", "List logins, or those that have every word; never a password", func(ctx context.Context, text string) error {
		query.Text = text
		return v.list(ctx, query)
	})
	list.Flags().BoolVar(&query.Weak, "weak", false, "only those with a weak password")
	list.Flags().BoolVar(&query.Reused, "reused", false, "only those whose password another account has too")

	prune := leaf("prune", "Set aside the records that are damaged", 0, func(ctx context.Context, _ []string) error {
		return showOne(ctx, c, "vault.prune", v.space, func(p api.Pruned) []string {
			return []string{fmt.Sprint("Damaged records set aside: ", p.Records), p.File}
		})
	})
	return group("vault", "Keep passwords", append(
		inOneSpace(&v.space, list, prune,
			leaf("import FILE", "Import the CSV of a browser or a password manager, or Bitwarden's JSON", 1, v.importFile),
			asking(leaf("export FILE", "Write the logins as CSV, with their passwords in the clear", 1, v.exportFile))),
		initialise, passphrase, v.resetCommand(),
		asking(leaf("unlock", "Unlock the vault", 0, v.unlock)),
		asking(leaf("keyring on|off", "Say whether the keyring opens the vault", 1, v.useKeyring)),
		plainly("lock", "Lock the vault", "vault.lock"),
		plainly("status", "Say whether the vault is unlocked, and what opens it", "vault.status"),
	)...)
}

func (v *vaultCLI) showVault(ctx context.Context, command string, args any) error {
	var now api.Vault
	if err := v.call(ctx, command, args, &now); err != nil {
		return err
	}
	if now.Warning != "" {
		fmt.Fprintln(os.Stderr, "warning:", now.Warning)
	}
	return v.show(now, func() { fmt.Println(describeVault(now.Status)) })
}

func describeVault(s vault.Status) string {
	switch is := "The vault is " + string(s.State); {
	case s.State == vault.Missing:
		return "There is no vault yet"
	case s.Passphrase && s.Keyring:
		return is + "; its passphrase or the keyring opens it"
	case s.Passphrase:
		return is + "; its passphrase opens it"
	case s.Keyring:
		return is + "; the keyring opens it"
	default:
		return is + ", and its key file cannot be read"
	}
}

func (v *vaultCLI) status(ctx context.Context) (now api.Vault, err error) {
	err = v.call(ctx, "vault.status", api.None{}, &now)
	return now, err
}

// current asks for the passphrase, if the vault has one.
func (v *vaultCLI) current(ctx context.Context) (string, error) {
	now, err := v.status(ctx)
	switch {
	case err != nil:
		return "", err
	case now.State == vault.Missing:
		return "", vault.ErrNoVault
	case !now.Passphrase:
		return "", nil
	}
	return v.read(ctx, "passphrase")
}

// afterKeyring explains a failure without a passphrase, and says whether one can be asked for instead.
func (v *vaultCLI) afterKeyring(err error) error {
	if !v.canAsk() {
		return problem.From(err).WithHint("give a passphrase on standard input, with --passphrase-stdin")
	}
	fmt.Fprintln(os.Stderr, "alcove:", plain(problem.From(err).Message))
	return nil
}

func (v *vaultCLI) initialise(ctx context.Context, both bool) error {
	if now, err := v.status(ctx); err != nil {
		return err
	} else if now.State != vault.Missing {
		return vault.ErrExists
	}
	if !v.fromStdin && !both {
		err := v.showVault(ctx, "vault.init", api.NewVault{Keyring: true})
		if err == nil || problem.From(err).Kind != vault.WantsPassphrase {
			return err
		}
		if err := v.afterKeyring(err); err != nil {
			return err
		}
	}
	passphrase, err := v.choose(ctx)
	if err != nil {
		return err
	}
	return v.showVault(ctx, "vault.init", api.NewVault{Passphrase: passphrase, Keyring: both})
}

func (v *vaultCLI) unlock(ctx context.Context, _ []string) error {
	if !v.fromStdin {
		err := v.showVault(ctx, "vault.unlock", api.Passphrase{})
		if err == nil || problem.From(err).Kind != vault.WantsPassphrase {
			return err
		}
		if err := v.afterKeyring(err); err != nil {
			return err
		}
	}
	passphrase, err := v.read(ctx, "passphrase")
	if err != nil {
		return err
	}
	return v.showVault(ctx, "vault.unlock", api.Passphrase{Passphrase: passphrase})
}

func (v *vaultCLI) changePassphrase(ctx context.Context, remove bool) error {
	var chosen string
	current, err := v.current(ctx)
	if err == nil && !remove {
		chosen, err = v.choose(ctx)
	}
	if err != nil {
		return err
	}
	return v.showVault(ctx, "vault.protect", api.ProtectVault{Passphrase: current, NewPassphrase: &chosen})
}

func (v *vaultCLI) useKeyring(ctx context.Context, args []string) error {
	if args[0] != "on" && args[0] != "off" {
		return problem.Bad("the keyring is on or off")
	}
	current, err := v.current(ctx)
	if err != nil {
		return err
	}
	return v.showVault(ctx, "vault.protect", api.ProtectVault{Passphrase: current, Keyring: new(args[0] == "on")})
}

func (v *vaultCLI) resetCommand() *cobra.Command {
	var yes bool
	reset := leaf("reset --yes", "Set aside a vault that nothing opens any more, with all its logins", 0, func(ctx context.Context, _ []string) error {
		if !yes {
			return problem.Bad("this sets aside the logins of every Space").WithHint("add --yes")
		}
		var aside api.SetAside
		if err := v.call(ctx, "vault.reset", api.None{}, &aside); err != nil {
			return err
		}
		return v.show(aside, func() { printRows(aside.Files, func(file string) []string { return []string{"Set aside:", file} }) })
	})
	reset.Flags().BoolVar(&yes, "yes", false, "really do it")
	return reset
}

func loginRow(l api.Login) []string {
	var marks []string
	if l.Draft {
		marks = append(marks, "generated")
	}
	if l.Weak {
		marks = append(marks, "weak")
	}
	if l.Reused {
		marks = append(marks, "reused")
	}
	return []string{l.ID, l.Origin, l.Username, strings.Join(marks, ", ")}
}

// list prints the logins that are whole, and then fails if some are not.
func (v *vaultCLI) list(ctx context.Context, query vault.Query) error {
	var found api.Logins
	if err := v.call(ctx, "vault.list", api.LoginQuery{SpaceRef: v.space, Query: query}, &found); err != nil {
		return err
	}
	return withDamage(v.show(found.Logins, func() { printRows(found.Logins, loginRow) }), found.Damage)
}

func withDamage(err error, damage *problem.Error) error {
	if err == nil && damage != nil {
		return damage
	}
	return err
}

func (v *vaultCLI) importFile(ctx context.Context, args []string) error {
	path, err := wholePath(args[0])
	if err != nil {
		return err
	}
	var report exchange.Report
	if err := v.call(ctx, "vault.import", api.Path{SpaceRef: v.space, Path: path}, &report); err != nil {
		return err
	}
	return v.show(report, func() {
		fmt.Println(report.Summary)
		printRemarks("Skipped", report.Skipped)
		printRemarks("Check", report.Warnings)
	})
}

func printRemarks(verb string, remarks []exchange.Remark) {
	for _, r := range remarks {
		if r.Name != "" {
			r.Place += " (" + plain(r.Name) + ")"
		}
		fmt.Printf("%s %s: %s.\n", verb, r.Place, r.Reason)
	}
}

func (v *vaultCLI) exportFile(ctx context.Context, args []string) error {
	path, err := wholePath(args[0])
	if err != nil {
		return err
	}
	passphrase, err := v.current(ctx)
	if err != nil {
		return err
	}
	var done api.ExportedLogins
	if err := v.call(ctx, "vault.export", api.ExportLogins{SpaceRef: v.space, Path: path, Passphrase: passphrase}, &done); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "warning:", done.Warning)
	return withDamage(v.show(done, func() { fmt.Printf("Logins written: %d, to %s\n", done.Logins, done.Path) }), done.Damage)
}
