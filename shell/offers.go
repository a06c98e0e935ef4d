package shell

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"alcove/ident"
	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
	"alcove/vault"
)

// This file is the offers to save a login. Each Space has at most one.

// offerLife is how long a password waits in memory for an answer.
const offerLife = 10 * time.Minute

// offer is guarded by App.mu.
type offer struct {
	spaces.SignIn
	id     string
	update bool
	putOff bool
	expiry *time.Timer
}

func offerCommands() table {
	return table{
		{Name: "login.offer", Help: "Save the login that was just used…", Listed: true, Keys: keys{"Ctrl+Alt+K"}, action: acts((*App).showOffer)},
		{Name: "login.answer", Help: "Answer an offer to save: save, never, later or no", action: acts((*App).answerOffer)},
		{Name: "login.never", Help: "List the sites for which a Space makes no offers", action: inSpace(listNever)},
		{Name: "login.ask-again", Help: "Take a site off that list", action: inLibrary(askAgain)},
	}
}

func listNever(ctx context.Context, s *spaces.Space, _ api.SpaceRef) ([]string, error) {
	return s.NeverSave().List(ctx)
}

func askAgain(ctx context.Context, s *spaces.Space, site api.SiteRef) (api.None, error) {
	o, err := originOf(site.Origin)
	if err != nil {
		return api.None{}, err
	}
	return api.None{}, s.NeverSave().Remove(ctx, o)
}

func (a *App) showOffer(ctx context.Context, _ api.None) error {
	if a.offerView(a.activeSpace()) == nil {
		return nil // as any shortcut with nothing to act on
	}
	return a.cue(ctx, api.LoginOffer)
}

func (a *App) offerView(space *spaces.Space) *api.Offer {
	a.mu.Lock()
	defer a.mu.Unlock()
	o := a.offers[space]
	if o == nil {
		return nil
	}
	return &api.Offer{ID: o.id, Origin: o.Origin.String(), Username: o.Username, Update: o.update, Quiet: o.putOff || !o.Accepted}
}

// signedIn hears of a sign-in as it is sent, and again when it seems to have worked.
func (a *App) signedIn(ctx context.Context, space *spaces.Space, in spaces.SignIn) {
	_ = vault.HideMemory() // for a vault that has not been unlocked; one that is would have refused
	o := &offer{SignIn: in}
	a.mu.Lock()
	before := a.offers[space]
	// An attempt elsewhere, which may yet fail, does not push aside an offer that is waiting for its answer.
	yields := before != nil && !in.Accepted && before.Accepted && !before.putOff && before.Origin != in.Origin
	a.mu.Unlock()
	if never, _ := space.NeverSave().Has(ctx, in.Origin); yields || never || !a.preferences().Vault.OfferToSave {
		return
	}
	if in.Accepted {
		_ = a.vault.Ready(ctx) // if it stays locked, the offer is judged once it is not
	}
	if a.judge(ctx, space, o) {
		a.hold(space, o)
	} else if before != nil && before.Origin == in.Origin {
		a.dropOffer(space, before) // a mistyped password, now followed by the saved one
	}
}

// judge says whether an offer, which nobody else has yet, would add to the vault.
func (a *App) judge(ctx context.Context, space *spaces.Space, o *offer) (isNews bool) {
	if a.vault.Status().State != vault.Unlocked {
		return true
	}
	login, same, _ := a.recognise(ctx, space, o.SignIn)
	if o.update = login.ID != ""; o.update {
		o.Username = login.Username
	}
	return !same
}

// recognise finds the login that a sign-in is of, and says whether that has its password already.
func (a *App) recognise(ctx context.Context, space *spaces.Space, in spaces.SignIn) (login vault.Summary, same bool, err error) {
	id := space.Info().ID
	saved, _, err := a.vault.For(ctx, id, in.Origin)
	if err != nil {
		return login, false, err
	}
	holders, errNow := a.vault.Holding(ctx, id, in.Origin, in.Password)
	former, errBefore := a.vault.Holding(ctx, id, in.Origin, in.Previous)
	named := func(equal func(a, b string) bool) int {
		return slices.IndexFunc(saved, func(l vault.Summary) bool { return equal(l.Username, in.Username) })
	}
	switch exactly, loosely := named(func(a, b string) bool { return a == b }), named(strings.EqualFold); {
	case exactly >= 0:
		login = saved[exactly]
	case loosely >= 0:
		login = saved[loosely]
	case in.Username != "": // another account. The cases below are for a form that asks for no username.
	case len(holders) > 0:
		login = holders[0]
	case len(former) == 1:
		login = former[0]
	case len(saved) == 1:
		login = saved[0]
	}
	return login, slices.ContainsFunc(holders, func(l vault.Summary) bool { return l.ID == login.ID }), errors.Join(errNow, errBefore)
}

// hold makes an offer the Space's. One for the same password keeps its id, as the chrome may be showing it.
func (a *App) hold(space *spaces.Space, o *offer) {
	a.change(func() {
		o.id = ident.New("o")
		if before := a.offers[space]; before != nil {
			if before.expiry.Stop(); before.Origin == o.Origin && before.Password == o.Password && before.Username == o.Username {
				o.id = before.id
			}
		}
		a.offers[space], o.expiry = o, time.AfterFunc(offerLife, func() { a.dropOffer(space, o) })
	})
}

func (a *App) dropOffer(space *spaces.Space, o *offer) {
	a.change(func() {
		if a.offers[space] == o {
			o.expiry.Stop()
			delete(a.offers, space)
		}
	})
}

func (a *App) currentOffers() map[*spaces.Space]*offer {
	a.mu.Lock()
	defer a.mu.Unlock()
	return maps.Clone(a.offers)
}

func (a *App) dropOffers() {
	for space, o := range a.currentOffers() {
		a.dropOffer(space, o)
	}
}

// reviewOffers judges those that were made while the vault was locked.
func (a *App) reviewOffers() {
	for space, o := range a.currentOffers() {
		a.mu.Lock()
		judged := offer{SignIn: o.SignIn}
		a.mu.Unlock()
		if a.judge(a.life, space, &judged) {
			a.change(func() { o.update, o.Username = judged.update, judged.Username })
		} else {
			a.dropOffer(space, o)
		}
	}
}

func (a *App) answerOffer(ctx context.Context, given api.AnswerOffer) error {
	for space, o := range a.currentOffers() {
		if o.id != given.ID {
			continue
		}
		var err error
		switch given.Answer {
		case "later":
			a.change(func() { o.putOff = true })
			return nil
		case "save":
			err = a.saveOffer(ctx, space, o, given.Username)
		case "never":
			err = space.NeverSave().Add(ctx, o.Origin)
		case "no":
		default:
			err = problem.Bad("the answer is save, never, later or no")
		}
		if err == nil {
			a.dropOffer(space, o)
		}
		return err
	}
	return problem.New("that offer is no longer waiting")
}

func (a *App) saveOffer(ctx context.Context, space *spaces.Space, o *offer, username *string) error {
	a.mu.Lock()
	in := o.SignIn
	a.mu.Unlock()
	if username != nil {
		in.Username = *username
	}
	login, _, err := a.recognise(ctx, space, in)
	if err != nil {
		return err
	}
	edit := vault.Edit{Password: &in.Password}
	if login.ID == "" {
		edit.Origin, edit.Username = new(in.Origin.String()), &in.Username
	}
	_, err = a.vault.Save(ctx, space.Info().ID, login.ID, edit)
	return err
}
