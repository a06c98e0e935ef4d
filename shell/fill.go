package shell

import (
	"cmp"
	"context"
	"slices"
	"time"

	"alcove/origin"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
	"alcove/spaces/forms"
	"alcove/vault"
)

// formsWait keeps a page that is frozen, or shows a dialog, from holding a fill until later.
const formsWait = 8 * time.Second

var errPageSilent = problem.New("the page does not answer, so nothing was filled").WithHint("close its dialog, or reload it")

func fillCommands() table {
	return table{
		{Name: "login.fill", Help: "Fill this site's login", Listed: true, Keys: keys{"Ctrl+Shift+L"}, showsPage: true, action: acts((*App).fillOrAsk)},
		{Name: "login.picker", Help: "Choose a login or a new password for this site…", Listed: true, action: cues(api.LoginPicker)},
		{Name: "login.count", Help: "Count the logins of exactly an address's origin, while the vault is unlocked", action: inVault((*App).loginsAt)},
		{Name: "login.choices", Help: "List what can be filled in a tab", action: does((*App).loginChoices)},
		{Name: "login.use", Help: "Fill one of those", showsPage: true, action: acts((*App).useLogin)},
	}
}

func (a *App) loginsAt(ctx context.Context, space spaces.Info, page api.Address) (int, error) {
	at, err := origin.Parse(page.URL)
	if err != nil || a.vault.Status().State != vault.Unlocked {
		return 0, nil //nolint:nilerr // a page that is no site's has none
	}
	exact, _, err := a.vault.For(ctx, space.ID, at)
	return len(exact), err
}

// onForms runs use on a look at a tab of a lasting Space.
func (a *App) onForms(ctx context.Context, ref api.TabRef, use func(context.Context, *spaces.Space, spaces.Tab, *forms.Page) error) error {
	space, tab, err := a.tab(ref)
	if err != nil {
		return err
	}
	if space.Info().Private {
		return errPrivateLogins
	}
	if err := a.vault.Ready(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, formsWait, errPageSilent)
	defer cancel()
	page, err := space.Forms(ctx, tab.ID)
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	defer page.Close()
	return use(ctx, space, tab, page)
}

func (a *App) loginChoices(ctx context.Context, ref api.TabRef) (choices api.Choices, err error) {
	err = a.onForms(ctx, ref, func(ctx context.Context, space *spaces.Space, tab spaces.Tab, page *forms.Page) error {
		choices = api.Choices{Tab: tab.ID, HasForm: len(page.Forms) > 0, Logins: []api.Choice{}}
		if page.Origin != (origin.Origin{}) {
			choices.Origin = page.Origin.String()
		}
		if i := slices.IndexFunc(page.Forms, func(f forms.Form) bool { return f.Fresh > 0 || f.Password }); i >= 0 {
			form := page.Forms[i]
			choices.Fresh, choices.WantsFresh = form.Origin.String(), form.OnFresh || !form.Password
		}
		var others []api.Choice
		for _, at := range page.Origins() {
			if choices.HasForm && !slices.ContainsFunc(page.Forms, func(f forms.Form) bool { return f.Origin == at }) {
				continue
			}
			exact, siblings, err := a.vault.For(ctx, space.Info().ID, at)
			if err != nil {
				return err
			}
			for _, l := range exact {
				choices.Logins = append(choices.Logins, api.Choice{Summary: l, Into: at.String()})
			}
			for _, l := range siblings {
				others = append(others, api.Choice{Summary: l, Into: at.String()})
			}
		}
		choices.Logins = append(choices.Logins, others...)
		return nil
	})
	return choices, err
}

// fillOrAsk fills at once only where there is no doubt: one login, for a form on the site that the address shows.
func (a *App) fillOrAsk(ctx context.Context, _ api.None) error {
	if a.vault.Ready(ctx) == nil {
		choices, _ := a.loginChoices(ctx, api.TabRef{}) // the picker asks again, and shows why not
		exact := slices.DeleteFunc(choices.Logins, func(c api.Choice) bool { return c.Into != c.Origin })
		if len(exact) == 1 && choices.HasForm && !choices.WantsFresh && sameSite(exact[0].Into, choices.Origin) {
			if a.useLogin(ctx, api.FillLogin{Tab: choices.Tab, Into: exact[0].Into, ID: exact[0].ID}) == nil {
				return nil
			}
		}
	}
	return a.cue(ctx, api.LoginPicker)
}

func sameSite(one, other string) bool {
	a, errA := origin.Parse(one)
	b, errB := origin.Parse(other)
	return errA == nil && errB == nil && a.Site() == b.Site()
}

func (a *App) useLogin(ctx context.Context, f api.FillLogin) error {
	into, err := origin.Parse(f.Into)
	if err != nil {
		return problem.Bad("that is no origin: %v", err)
	}
	return a.onForms(ctx, api.TabRef{Tab: f.Tab}, func(ctx context.Context, space *spaces.Space, _ spaces.Tab, page *forms.Page) error {
		if f.ID == "" {
			return a.fillGenerated(ctx, space, page, into)
		}
		login, err := a.vault.Open(ctx, space.Info().ID, f.ID)
		if err != nil {
			return err
		}
		if login.Origin != into.String() && (!f.Confirmed || !vault.IsSibling(login.Origin, into)) {
			return problem.Bad("that login is for %s, not %s", login.Origin, into)
		}
		code, _ := login.Code(time.Now()) // most logins have none
		_, err = space.Fill(ctx, page, into, forms.Values{Username: login.Username, Password: login.Password, Code: code.Digits})
		return err
	})
}

func (a *App) fillGenerated(ctx context.Context, space *spaces.Space, page *forms.Page, into origin.Origin) error {
	password, err := vault.Generate(vault.UsualLength, true)
	if err != nil {
		return err
	}
	values := forms.Values{Fresh: password}
	if !slices.ContainsFunc(page.Forms, func(f forms.Form) bool { return f.Origin == into && f.Fresh > 0 }) {
		values = forms.Values{Password: password} // a sign-up form may look just like a sign-in
	}
	if err := a.vault.KeepGenerated(ctx, space.Info().ID, into, password); err != nil {
		return err
	}
	_, err = space.Fill(ctx, page, into, values)
	return err
}
