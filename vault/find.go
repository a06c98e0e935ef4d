package vault

import (
	"context"
	"maps"
	"path/filepath"

	"alcove/origin"
	"alcove/problem"
	"alcove/spaces/words"
)

// This file is the ways of reading logins.

// inSpace runs use under the lock, with every Space's shelf read, as reuse is judged across them.
func (v *Vault) inSpace(ctx context.Context, space string, use func(pen, *shelf) error) error {
	if err := v.Ready(ctx); err != nil {
		return err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.key == nil {
		return ErrLocked
	}
	p, folders, before := pen{v.key, v.key.sealer()}, v.config.Folders(), len(v.shelves)
	maps.DeleteFunc(v.shelves, func(id string, s *shelf) bool { return folders[id] == "" || s.stale() })
	if len(v.shelves) != before || len(folders) != before {
		v.marked = false
	}
	for id, folder := range folders {
		if v.shelves[id] == nil {
			s, news := p.load(id, filepath.Join(folder, FileName))
			if v.shelves[id] = s; news != nil {
				v.config.Report(news)
			} else if s.damage() != nil {
				v.config.Report(s.damage())
			}
		}
	}
	s, err := v.shelf(space)
	if err != nil {
		return err
	}
	return use(p, s)
}

func (v *Vault) shelf(space string) (*shelf, error) {
	s := v.shelves[space]
	if s == nil {
		return nil, problem.Bad("that Space keeps no logins")
	}
	return s, s.err
}

// using is inSpace for what the person does, which starts the idle time again.
func (v *Vault) using(ctx context.Context, space string, use func(pen, *shelf) error) error {
	return v.inSpace(ctx, space, func(p pen, s *shelf) error {
		v.idle.arm()
		return use(p, s)
	})
}

// Query picks the logins whose address, username and name have every word of Text.
type Query struct {
	Text   string `json:"text,omitempty"`
	Weak   bool   `json:"weak,omitempty"`
	Reused bool   `json:"reused,omitempty"`
	Limit  int    `json:"limit,omitempty"` // 0 is none
}

// Found is the answer to a Query. The counts are of the whole Space.
type Found struct {
	Logins []Summary      `json:"logins"` // by site
	Total  int            `json:"total"`
	Weak   int            `json:"weak"`
	Reused int            `json:"reused"`
	Damage *problem.Error `json:"damage,omitempty"` // set if some records do not open
}

// Search lists a Space's logins.
func (v *Vault) Search(ctx context.Context, space string, q Query) (found Found, err error) {
	wanted := words.Of(q.Text)
	err = v.using(ctx, space, func(_ pen, s *shelf) error {
		v.mark()
		found = Found{Logins: []Summary{}, Total: len(s.entries), Weak: s.weak, Reused: s.reused, Damage: s.damage()}
		for i, index := range s.indexes {
			if e := s.entries[i]; words.Fit(index, wanted) > 0 && (!q.Weak || e.Weak) && (!q.Reused || e.Reused) {
				if found.Logins = append(found.Logins, e.Summary); len(found.Logins) == q.Limit {
					break
				}
			}
		}
		return nil
	})
	return found, err
}

// For gives the logins of exactly this origin, and those of its siblings: the other origins of its
// registrable domain, but never a secure one for a page that is not. It does not count as use.
func (v *Vault) For(ctx context.Context, space string, at origin.Origin) (exact, siblings []Summary, err error) {
	address, site := at.String(), at.Site()
	err = v.inSpace(ctx, space, func(_ pen, s *shelf) error {
		for _, e := range s.entries {
			if e.Draft {
				continue
			}
			if e.Origin == address {
				exact = append(exact, v.summaryOf(e))
			} else if e.site == site && IsSibling(e.Origin, at) {
				siblings = append(siblings, v.summaryOf(e))
			}
		}
		return nil
	})
	return exact, siblings, err
}

// Holding gives the logins of exactly this origin that have this password now. It does not count as use.
func (v *Vault) Holding(ctx context.Context, space string, at origin.Origin, password string) (holders []Summary, err error) {
	address := at.String()
	err = v.inSpace(ctx, space, func(p pen, s *shelf) error {
		sought := p.key.fingerprint(password)
		for _, e := range s.entries {
			if e.fingerprint == sought && e.Origin == address && !e.Draft {
				holders = append(holders, v.summaryOf(e))
			}
		}
		return nil
	})
	return holders, err
}

// IsSibling says whether a person may choose to use a login of one origin on another.
func IsSibling(login string, page origin.Origin) bool {
	saved, err := origin.Parse(login)
	return err == nil && saved != page && saved.Site() == page.Site() && (page.Scheme == "https" || saved.Scheme == "http")
}

// Open gives a login with its secrets.
func (v *Vault) Open(ctx context.Context, space, id string) (Login, error) {
	l, _, err := v.Describe(ctx, space, id)
	if err == nil {
		v.idle.arm()
	}
	return l, err
}

// Describe is Open for what must not count as use: an agent, or a view that asks again and again.
func (v *Vault) Describe(ctx context.Context, space, id string) (l Login, summary Summary, err error) {
	err = v.inSpace(ctx, space, func(p pen, s *shelf) error {
		e, err := s.find(id)
		if err == nil {
			summary = v.summaryOf(e)
			l, err = p.read(s, e.line)
		}
		return err
	})
	return l, summary, err
}

// Export gives all of a Space's logins to whoever has the passphrase, even if it is unlocked
// already. damage is set if some records do not open.
func (v *Vault) Export(ctx context.Context, space, passphrase string) (all []Login, damage *problem.Error, err error) {
	status := v.Status()
	switch {
	case status.Keyring && !status.Passphrase:
		return nil, nil, problem.New("an export asks for the passphrase, and this vault has none").WithHint("`alcove vault passphrase` sets one")
	case passphrase == "" && status.State != Missing:
		return nil, nil, ErrNeedsPassphrase
	}
	if err := v.Unlock(ctx, passphrase); err != nil {
		return nil, nil, err
	}
	if status.State == Locked {
		defer v.Lock()
	}
	err = v.using(ctx, space, func(p pen, s *shelf) error {
		all, damage = make([]Login, len(s.entries)), s.damage()
		for i, e := range s.entries {
			if all[i], err = p.read(s, e.line); err != nil {
				return err
			}
		}
		return nil
	})
	return all, damage, err
}
