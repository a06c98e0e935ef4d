package tools

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"alcove/agent/gate"
	"alcove/agent/page"
	"alcove/agent/policy"
	"alcove/origin"
	"alcove/spaces/forms"
	"alcove/vault"
)

// UseVault lets the task fill its Space's logins. Call it before the first call.
func (s *Session) UseVault(v *vault.Vault) { s.vault = v }

// Granted is a saved login that the person has given one task.
type Granted struct{ Space, ID, Origin, Username string }

type loginsArguments struct {
	Tab string `json:"tab,omitempty"`
}

// usable is a login of exactly the origin of a page, or of a sign-in form in one of its frames.
type usable struct {
	vault.Summary
	at, page origin.Origin
	space    string // whose vault has it
}

func (c *call) logins(ctx context.Context, a loginsArguments) (string, error) {
	t, err := c.readable(ctx, a.Tab)
	if err != nil {
		return "", err
	}
	found, err := c.usableIn(ctx, t)
	if err != nil {
		return "", err
	}
	lines := make([]string, len(found))
	for i, l := range found {
		lines[i] = fmt.Sprintf("login %q [id=%s]: %s", c.shield(l.Username, 200), l.ID, l.Origin)
		if l.HasCode {
			lines[i] += " (with one-time codes)"
		}
	}
	return c.listing(lines, "No login is saved for this origin in this Space. If a sign-in is in the way, use handoff."), nil
}

func (c *call) usableIn(ctx context.Context, t *tab) (found []usable, err error) {
	url, err := t.page.URL(ctx)
	if err == nil {
		err = c.gate.Permit(ctx, policy.ListLogins, url)
	}
	if err != nil {
		return nil, err
	}
	if c.vault == nil || c.space.Info().Private && len(c.setup.Logins) == 0 {
		return nil, nil
	}
	seen, err := c.space.Forms(ctx, t.id)
	if err != nil {
		return nil, err
	}
	defer seen.Close()
	c.patient.Add(1) // the keyring may be asking the person
	defer c.patient.Add(-1)
	for _, at := range seen.Origins() {
		if !c.gate.Readable(ctx, at.String()) {
			continue
		}
		space, only := c.space.Info().ID, ""
		if i := slices.IndexFunc(c.setup.Logins, func(g Granted) bool { return g.Origin == at.String() }); i >= 0 {
			space, only = c.setup.Logins[i].Space, c.setup.Logins[i].ID
		} else if c.space.Info().Private {
			continue
		}
		exact, _, err := c.vault.For(ctx, space, at)
		switch {
		case errors.Is(err, vault.ErrNoVault):
			return nil, nil
		case errors.Is(err, vault.ErrLocked):
			return nil, errors.New("the vault is locked; ask the person to unlock it, or use handoff")
		case err != nil:
			return nil, err
		}
		for _, l := range exact {
			if only == "" || l.ID == only {
				found = append(found, usable{l, at, seen.Origin, space})
			}
		}
	}
	return found, nil
}

type fillLoginArguments struct {
	ID  string `json:"id" jsonschema:"from logins"`
	Tab string `json:"tab,omitempty"`
}

func (c *call) fillLogin(ctx context.Context, a fillLoginArguments) (string, error) {
	t, err := c.readable(ctx, a.Tab)
	if err != nil {
		return "", err
	}
	found, err := c.usableIn(ctx, t)
	if err != nil {
		return "", err
	}
	i := slices.IndexFunc(found, func(l usable) bool { return l.ID == a.ID })
	if i < 0 {
		// The same words whether or not the id is another origin's login, which is not the model's to know.
		return "", &gate.Refusal{Reason: fmt.Sprintf("%.40q is not a login of this page's exact origin; logins lists those", a.ID)}
	}
	chosen := found[i]
	c.doing("Fill a login on %s", chosen.Origin)
	if err := c.gate.PermitLogin(ctx, chosen.Origin, chosen.Username, chosen.page.String()); err != nil {
		return "", err
	}
	url, err := t.page.URL(ctx)
	if err != nil {
		return "", err
	}
	work, renewed, err := c.workplace(ctx, t, url)
	if err != nil {
		return "", err
	}
	if renewed {
		work.seen = page.View{} // so that the reply has all of the new refs
	}
	if err := c.watch(ctx, work, nil); err != nil {
		return "", err
	}
	c.acting(work)
	return c.observe(ctx, work, func() error { return c.fill(ctx, work, chosen) })
}

// fill looks at the page again, since the person may have taken long to answer.
func (c *call) fill(ctx context.Context, t *tab, chosen usable) error {
	seen, err := c.space.Forms(ctx, t.id)
	if err != nil {
		return err
	}
	defer seen.Close()
	login, _, err := c.vault.Describe(ctx, chosen.space, chosen.ID) // an agent must not keep it from locking
	if err != nil {
		return err
	}
	if login.Origin != chosen.Origin {
		return errors.New("the login has been edited meanwhile; call logins again")
	}
	code, _ := login.Code(time.Now()) // most logins have none
	filled, err := c.space.Fill(ctx, seen, chosen.at, forms.Values{Username: login.Username, Password: login.Password, Code: code.Digits})
	if err == nil {
		c.note("Filled the %s. Alcove has not sent the form; if another step follows, call fill_login again there.", strings.Join(filled, " and the "))
	}
	return err
}
