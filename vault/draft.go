package vault

import (
	"context"
	"time"

	"alcove/origin"
)

// A password that Alcove generates into a page exists nowhere else, so it is on the disk before the page
// has it: as its origin's one draft, which lists show but no fill uses, until a login takes it over.

// KeepGenerated makes a password the origin's draft. One that it replaces becomes an earlier password.
func (v *Vault) KeepGenerated(ctx context.Context, space string, at origin.Origin, password string) error {
	return v.using(ctx, space, func(p pen, s *shelf) (err error) {
		l := Login{ID: newID(), Origin: at.String(), Draft: true}
		old := s.holder(l.account())
		if old != nil {
			if l, err = p.read(s, old.line); err != nil {
				return err
			}
		}
		l.setPassword(password, time.Now())
		if err := l.tidy(); err != nil {
			return err
		}
		return v.store(s, []*entry{old}, []*entry{p.write(s, l)})
	})
}

// takeDraft gives the draft whose password a login has now, if any. The login gets its earlier ones.
func (p pen) takeDraft(s *shelf, l *Login) *entry {
	e := s.holder(account{origin: l.Origin, draft: true})
	if e == nil || e.ID == l.ID {
		return nil
	}
	draft, err := p.read(s, e.line)
	taken := *l
	if err != nil || draft.Password != l.Password || taken.absorb(draft).Outcome == Refused {
		return nil
	}
	*l = taken
	return e
}
