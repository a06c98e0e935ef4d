package shell

import (
	"context"
	"slices"
	"time"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
	"alcove/vault"
)

// loginCommands are the drawer's. All are for the window only, so that the control socket gives
// a password to nobody who lacks the passphrase.
func loginCommands() table {
	commands := table{
		{Name: "login.show", Help: "Give a login without its secrets", action: inVault((*App).showLogin)},
		{Name: "login.reveal", Help: "Give a login's password, or an earlier one", action: inVault((*App).revealLogin)},
		{Name: "login.code", Help: "Give a login's one-time code", action: inVault((*App).loginCode)},
		{Name: "login.copy", Help: "Put a part of a login on the clipboard for a time", action: inVault((*App).copyLogin)},
		{Name: "login.save", Help: "Add a login, or change one", action: inVault((*App).saveLogin)},
		{Name: "login.delete", Help: "Delete a login", action: inVault((*App).deleteLogin)},
		{Name: "login.restore", Help: "Bring back the login that was last deleted", action: inVault((*App).restoreLogin)},
		{Name: "login.move", Help: "Move a login to another Space", action: inVault((*App).moveLogin)},
		{Name: "password.generator", Help: "Generate a password…", Listed: true, action: cues(api.GeneratorForm)},
		{Name: "password.generate", Help: "Give a random password", action: does((*App).generatePassword)},
		{Name: "password.copy", Help: "Put a generated password on the clipboard for a time", action: does((*App).copySecret)},
	}
	commands = slices.Concat(commands, fillCommands(), offerCommands())
	for i := range commands {
		commands[i].WindowOnly = true
	}
	return commands
}

func known(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return &t
}

func (a *App) showLogin(ctx context.Context, space spaces.Info, ref api.LoginRef) (api.LoginDetails, error) {
	l, summary, err := a.vault.Describe(ctx, space.ID, ref.ID)
	details := api.LoginDetails{Summary: summary, Note: l.Note, HasPassword: l.Password != "", Changed: known(l.Changed), Earlier: []api.Replaced{}}
	for _, e := range l.Earlier {
		details.Earlier = append(details.Earlier, api.Replaced{Until: known(e.Until)})
	}
	return details, err
}

func (a *App) revealLogin(ctx context.Context, space spaces.Info, part api.LoginPart) (api.Secret, error) {
	l, err := a.vault.Open(ctx, space.ID, part.ID)
	switch {
	case err != nil:
		return api.Secret{}, err
	case part.Part == "username":
		return api.Secret{Text: l.Username}, nil
	case part.Part == "password":
		return api.Secret{Text: l.Password}, nil
	case part.Part == "code":
		code, err := l.Code(time.Now())
		return api.Secret{Text: code.Digits}, err
	case part.Part == "earlier" && part.Index >= 0 && part.Index < len(l.Earlier):
		return api.Secret{Text: l.Earlier[part.Index].Password}, nil
	}
	return api.Secret{}, problem.Bad("the login has no such part")
}

func (a *App) loginCode(ctx context.Context, space spaces.Info, ref api.LoginRef) (vault.Code, error) {
	l, _, err := a.vault.Describe(ctx, space.ID, ref.ID)
	if err != nil {
		return vault.Code{}, err
	}
	return l.Code(time.Now())
}

func (a *App) copyLogin(ctx context.Context, space spaces.Info, part api.LoginPart) (api.Copied, error) {
	secret, err := a.revealLogin(ctx, space, part)
	if err != nil {
		return api.Copied{}, err
	}
	if secret.Text == "" {
		return api.Copied{}, problem.New("this login has no %s", part.Part)
	}
	return a.copySecret(ctx, secret)
}

func (a *App) copySecret(_ context.Context, secret api.Secret) (api.Copied, error) {
	seconds := a.preferences().Vault.ClearClipboardSeconds
	a.currentDesktop().CopySecret(secret.Text, time.Duration(seconds)*time.Second) // a window has asked, so there is one
	return api.Copied{Seconds: seconds}, nil
}

func (a *App) saveLogin(ctx context.Context, space spaces.Info, s api.SaveLogin) (vault.Summary, error) {
	return a.vault.Save(ctx, space.ID, s.ID, s.Edit)
}

func (a *App) deleteLogin(ctx context.Context, space spaces.Info, ref api.LoginRef) (vault.Summary, error) {
	return a.vault.Delete(ctx, space.ID, ref.ID)
}

func (a *App) restoreLogin(ctx context.Context, space spaces.Info, _ api.SpaceRef) (vault.Summary, error) {
	return a.vault.Restore(ctx, space.ID)
}

func (a *App) moveLogin(ctx context.Context, space spaces.Info, m api.MoveLogin) (vault.Summary, error) {
	to, err := a.lasting(api.SpaceRef{Space: m.To})
	if err != nil {
		return vault.Summary{}, err
	}
	moved, rival, err := a.vault.Move(ctx, space.ID, m.ID, to.ID)
	if rival {
		a.report(problem.New("%s had that account with another password", to.Name).WithHint("the login now has both, one as an earlier password"))
	}
	return moved, err
}

func (*App) generatePassword(_ context.Context, r api.Recipe) (api.Secret, error) {
	password, err := vault.Generate(r.Length, r.Symbols)
	return api.Secret{Text: password}, err
}
