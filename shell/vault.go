package shell

import (
	"cmp"
	"context"
	"io"
	"sync"
	"time"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
	"alcove/vault"
	"alcove/vault/exchange"
	"alcove/vault/screen"
)

// busWait keeps a D-Bus that hangs from holding up an unlock.
const busWait = 2 * time.Second

const exportWarning = "This file has your passwords in the clear; delete it when you are done. " +
	"Do not open it in a spreadsheet, which can alter a password or run it as a formula."

var errPrivateLogins = problem.Bad("a Private Space keeps no logins")

func vaultCommands() table {
	return table{
		{Name: "vault.show", Help: "Passwords", Listed: true, Keys: keys{"Ctrl+Alt+P"}, action: cuesVault(api.VaultDrawer)},
		{Name: "vault.status", Help: "Say whether the vault is there, and unlocked", action: onVault(func(*App, context.Context, api.None) error { return nil })},
		{Name: "vault.init", Help: "Make the vault", action: does((*App).initVault)},
		{Name: "vault.unlock", Help: "Unlock it with a passphrase, or with none by the keyring", action: onVault((*App).unlockVault)},
		{Name: "vault.lock", Help: "Lock the vault of passwords", Listed: true, action: onVault((*App).lockVault)},
		{Name: "vault.protect", Help: "Change its passphrase, or whether the keyring opens it", action: does((*App).protectVault)},
		{Name: "vault.reset", Help: "Set aside a vault that nothing opens, so that another can be made", action: does((*App).resetVault)},
		{Name: "vault.list", Help: "List or search a Space's logins", action: inVault((*App).listLogins)},
		{Name: "vault.prune", Help: "Set a Space's damaged records aside", action: inVault((*App).pruneLogins)},
		{Name: "vault.import-form", Help: "Import passwords…", Listed: true, action: cuesVault(api.LoginImportForm)},
		{Name: "vault.import", Help: "Import a file of logins", action: inVault((*App).importLogins)},
		{Name: "vault.export-form", Help: "Export passwords…", Listed: true, action: cuesVault(api.LoginExportForm)},
		{Name: "vault.export", Help: "Write a Space's logins as CSV; with no path, in the download folder", action: inVault((*App).exportLogins)},
	}
}

// cuesVault lets the keyring open the vault meanwhile, if it may. The control shows it as locked until then.
func cuesVault(control api.Control) action {
	return acts(func(a *App, ctx context.Context, _ api.None) error {
		a.spawn(func() { _ = a.vault.Ready(a.life) })
		return a.cue(ctx, control)
	})
}

func onVault[A any](change func(*App, context.Context, A) error) action {
	return does(func(a *App, ctx context.Context, args A) (api.Vault, error) {
		err := change(a, ctx, args)
		return api.Vault{Status: a.vault.Status()}, err
	})
}

// inVault is does for a method about the logins of the Space that the arguments name.
func inVault[A interface{ Ref() api.SpaceRef }, R any](use func(*App, context.Context, spaces.Info, A) (R, error)) action {
	return does(func(a *App, ctx context.Context, args A) (result R, err error) {
		info, err := a.lasting(args.Ref())
		if err != nil {
			return result, err
		}
		return use(a, ctx, info, args)
	})
}

func (a *App) lasting(ref api.SpaceRef) (spaces.Info, error) {
	space, err := a.space(ref)
	if err != nil {
		return spaces.Info{}, err
	}
	if space.Info().Private {
		return spaces.Info{}, errPrivateLogins
	}
	return space.Info(), nil
}

func (a *App) openVault() {
	// Only once there is a vault to lock, which keeps D-Bus out of the start of a browser that has no vault.
	watchScreen := sync.OnceFunc(func() {
		listening := make(chan struct{})
		a.spawn(func() { screen.Watch(a.life, func() { close(listening) }, a.vault.Lock) })
		select {
		case <-listening:
		case <-a.life.Done():
		case <-time.After(busWait):
		}
	})
	a.vault = vault.New(vault.Config{
		KeyFile: a.config.Home.VaultKey(), Folders: a.lastingFolders, Report: a.report, Changed: a.changed,
		Opened: func() {
			watchScreen()
			a.spawn(a.reviewOffers)
		},
		Closed: func() {
			a.dropOffers()
			if desktop := a.currentDesktop(); desktop != nil {
				desktop.ClearSecret()
			}
		},
	})
	if a.vault.Status().Keyring { // which must not open it unasked behind a locked screen
		a.spawn(watchScreen)
	}
}

func (a *App) lastingFolders() map[string]string {
	folders := map[string]string{}
	for _, s := range a.spaces.List() {
		if info := s.Info(); !info.Private {
			folders[info.ID] = s.Dir()
		}
	}
	return folders
}

func (a *App) vaultAfter(passphrase string, err error) (api.Vault, error) {
	view := api.Vault{Status: a.vault.Status()}
	if passphrase != "" && vault.IsWeak(passphrase) {
		view.Warning = "This passphrase would be easy to guess for somebody with a copy of the vault. Four or five unrelated words are better."
	}
	return view, err
}

func (a *App) initVault(ctx context.Context, n api.NewVault) (api.Vault, error) {
	return a.vaultAfter(n.Passphrase, a.vault.Init(ctx, vault.Ways(n)))
}

func (a *App) unlockVault(ctx context.Context, p api.Passphrase) error {
	return a.vault.Unlock(ctx, p.Passphrase)
}

func (a *App) lockVault(context.Context, api.None) error {
	a.vault.Lock()
	return nil
}

func (a *App) protectVault(ctx context.Context, p api.ProtectVault) (api.Vault, error) {
	err := a.vault.Protect(ctx, vault.Change{Current: p.Passphrase, Passphrase: p.NewPassphrase, Keyring: p.Keyring})
	return a.vaultAfter(*cmp.Or(p.NewPassphrase, new("")), err)
}

func (a *App) resetVault(context.Context, api.None) (api.SetAside, error) {
	files, err := a.vault.Reset()
	return api.SetAside{Files: append([]string{}, files...)}, err
}

func (a *App) listLogins(ctx context.Context, space spaces.Info, q api.LoginQuery) (api.Logins, error) {
	found, err := a.vault.Search(ctx, space.ID, q.Query)
	list := api.Logins{Logins: make([]api.Login, len(found.Logins)), Total: found.Total, Weak: found.Weak, Reused: found.Reused, Damage: found.Damage}
	for i, l := range found.Logins {
		list.Logins[i] = api.Login{Summary: l, Space: space.Name}
	}
	return list, err
}

func (a *App) pruneLogins(ctx context.Context, space spaces.Info, _ api.SpaceRef) (api.Pruned, error) {
	count, file, err := a.vault.Prune(ctx, space.ID)
	return api.Pruned{Records: count, File: file}, err
}

func (a *App) importLogins(ctx context.Context, space spaces.Info, file api.Path) (exchange.Report, error) {
	return exchange.Import(ctx, a.vault, space.ID, file.Path)
}

func (a *App) exportLogins(ctx context.Context, info spaces.Info, e api.ExportLogins) (api.ExportedLogins, error) {
	space, err := a.spaces.Find(info.ID)
	if err != nil {
		return api.ExportedLogins{}, err
	}
	logins, damage, err := a.vault.Export(ctx, info.ID, e.Passphrase)
	if err != nil {
		return api.ExportedLogins{}, err
	}
	done := api.ExportedLogins{Path: exportPath(space, e.Path, "passwords", ".csv"), Logins: len(logins), Warning: exportWarning, Damage: damage}
	return done, writeExport(done.Path, problem.Failed, func(to io.Writer) error { return exchange.Write(to, logins) })
}
