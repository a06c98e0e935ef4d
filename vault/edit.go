package vault

import (
	"context"
	"fmt"
	"time"

	"alcove/problem"
)

type deleted struct {
	space string
	entry *entry
}

// store is called with the lock held.
func (v *Vault) store(s *shelf, gone, added []*entry) error {
	if err := s.store(gone, added, s.damaged); err != nil {
		return err
	}
	v.marked = false
	v.announce(func(*Status) {})
	return nil
}

// Edit sets the fields that are not nil.
type Edit struct {
	Origin   *string `json:"origin,omitempty"`
	Username *string `json:"username,omitempty"`
	Password *string `json:"password,omitempty"`
	Name     *string `json:"name,omitempty"`
	Note     *string `json:"note,omitempty"`
	TOTP     *string `json:"totp,omitempty"`
}

func (e Edit) apply(l *Login) error {
	for field, value := range map[*string]*string{&l.Origin: e.Origin, &l.Username: e.Username, &l.Name: e.Name, &l.Note: e.Note} {
		if value != nil {
			*field = *value
		}
	}
	l.Draft = l.Draft && l.Username == ""
	if e.Password != nil {
		l.setPassword(*e.Password, time.Now())
	}
	if e.TOTP != nil && *e.TOTP != l.TOTP {
		if l.TOTP = *e.TOTP; l.TOTP != "" {
			if _, err := l.Code(time.Now()); err != nil {
				return err
			}
		}
	}
	return l.tidy()
}

// Save changes a login or, with no id, adds one. A password that it replaces becomes an earlier one.
func (v *Vault) Save(ctx context.Context, space, id string, edit Edit) (saved Summary, err error) {
	err = v.using(ctx, space, func(p pen, s *shelf) (err error) {
		l, old := Login{ID: newID()}, (*entry)(nil)
		if id != "" {
			if old, err = s.find(id); err != nil {
				return err
			}
			if l, err = p.read(s, old.line); err != nil {
				return err
			}
		}
		if err := edit.apply(&l); err != nil {
			return fmt.Errorf("cannot save the login: %w", err)
		}
		if twin := s.holder(l.account()); twin != nil && twin != old {
			return errTwin
		}
		draft := p.takeDraft(s, &l)
		e := p.write(s, l)
		if err := v.store(s, []*entry{old, draft}, []*entry{e}); err != nil {
			return err
		}
		saved = v.summaryOf(e)
		return nil
	})
	return saved, err
}

var errTwin = problem.Bad("this Space already has a login with that username for that address").WithHint("edit that one")

// Delete removes a login from the disk. Until the next Delete or Lock, Restore can bring it back.
func (v *Vault) Delete(ctx context.Context, space, id string) (gone Summary, err error) {
	err = v.using(ctx, space, func(_ pen, s *shelf) error {
		e, err := s.find(id)
		if err == nil {
			err = v.store(s, []*entry{e}, nil)
		}
		if err == nil {
			gone, v.deleted = e.Summary, &deleted{space, e}
		}
		return err
	})
	return gone, err
}

// Restore undoes the last Delete, if that was in this Space.
func (v *Vault) Restore(ctx context.Context, space string) (back Summary, err error) {
	err = v.using(ctx, space, func(_ pen, s *shelf) error {
		if v.deleted == nil || v.deleted.space != space {
			return problem.New("there is no deleted login to bring back")
		}
		e := v.deleted.entry
		if s.holder(e.account()) != nil {
			return errTwin
		}
		if err := v.store(s, nil, []*entry{e}); err != nil {
			return err
		}
		back, v.deleted = v.summaryOf(e), nil
		return nil
	})
	return back, err
}

// Move gives a login to another Space, where it merges with the same account as in an import.
// rival says that the two had different passwords, of which one is now an earlier one.
func (v *Vault) Move(ctx context.Context, space, id, to string) (moved Summary, rival bool, err error) {
	err = v.using(ctx, space, func(p pen, s *shelf) error {
		target, err := v.shelf(to)
		if err != nil {
			return err
		}
		e, err := s.find(id)
		if err != nil {
			return err
		}
		if target == s {
			return problem.Bad("the login is in that Space already")
		}
		l, err := p.read(s, e.line)
		if err != nil {
			return err
		}
		// It arrives before it leaves, so a crash between the two can double it but not lose it.
		merged, err := v.merge(p, target, []Login{l})
		if err != nil {
			return err
		}
		if merged[0].Outcome == Refused {
			return problem.New("cannot move the login: %s", merged[0].Reason)
		}
		if err := v.store(s, []*entry{e}, nil); err != nil {
			return fmt.Errorf("the login is now in both Spaces: %w", err)
		}
		moved, rival = v.summaryOf(target.holder(l.account())), merged[0].Outcome == Rival
		return nil
	})
	return moved, rival, err
}

// Prune moves the records of a Space that do not open to a file of their own. With the wrong key, that is all of them.
func (v *Vault) Prune(ctx context.Context, space string) (count int, aside string, err error) {
	err = v.using(ctx, space, func(_ pen, s *shelf) error {
		if count = len(s.damaged); count == 0 {
			return nil
		}
		if aside, err = s.setDamageAside(); err != nil {
			return err
		}
		defer v.announce(func(*Status) {})
		return s.store(nil, nil, nil)
	})
	return count, aside, err
}
