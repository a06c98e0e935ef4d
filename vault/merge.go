package vault

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Outcome is what an import did with one login.
type Outcome int

// The outcomes.
const (
	Added     Outcome = iota
	Known             // it brought nothing new
	Completed         // it added to an account that was there: a password that was missing, a note, a code key
	Rival             // the account has two passwords, and one is now an earlier one
	Refused
)

// Merged is the fate of one login of an import.
type Merged struct {
	Outcome Outcome
	Reason  string // for Rival and Refused
}

// Import adds logins, all or none, and gives the fate of each. One origin and username is one
// login. Of two passwords, that which was there first stays, unless both are dated and it is older.
func (v *Vault) Import(ctx context.Context, space string, logins []Login) (fates []Merged, err error) {
	err = v.using(ctx, space, func(p pen, s *shelf) (err error) {
		fates, err = v.merge(p, s, logins)
		return err
	})
	return fates, err
}

func (v *Vault) merge(p pen, s *shelf, logins []Login) ([]Merged, error) {
	stored := make(map[account]*entry, len(s.entries))
	for _, e := range s.entries {
		stored[e.account()] = e
	}
	fates, changed := make([]Merged, len(logins)), map[account]*Login{}
	for i, l := range logins {
		if err := l.tidy(); err != nil {
			fates[i] = Merged{Refused, err.Error()}
			continue
		}
		ours, known := Login{ID: newID(), Origin: l.Origin, Username: l.Username, Draft: l.Draft}, true
		if draft := changed[l.account()]; draft != nil {
			ours = *draft
		} else if e := stored[l.account()]; e != nil {
			var err error
			if ours, err = p.read(s, e.line); err != nil {
				return nil, err
			}
		} else {
			known = false
		}
		switch fates[i] = ours.absorb(l); {
		case fates[i].Outcome == Refused:
			continue
		case !known:
			fates[i].Outcome = Added
		case fates[i].Outcome == Known:
			continue
		}
		changed[l.account()] = &ours
	}
	if len(changed) == 0 {
		return fates, nil
	}
	var gone, added []*entry
	for account, l := range changed { // in no order, since an export's is often that of its sites
		gone, added = append(gone, stored[account]), append(added, p.write(s, *l))
	}
	return fates, v.store(s, gone, added)
}

// absorb takes in what another copy of the same account has, and loses nothing of either.
// After Refused, l is not to be kept.
func (l *Login) absorb(other Login) Merged {
	outcome, reason := Known, ""
	l.Earlier = slices.Clone(l.Earlier)
	switch {
	case other.Password == "" || l.had(other.Password):
	case l.Password == "":
		l.Password, l.Changed, outcome = other.Password, other.Changed, Completed
	case !l.Changed.IsZero() && other.Changed.After(l.Changed):
		l.Earlier = slices.Insert(l.Earlier, 0, Earlier{l.Password, other.Changed})
		l.Password, l.Changed, outcome = other.Password, other.Changed, Rival
		reason = "its password is newer than the one that its login had, which is now an earlier password"
	default:
		l.Earlier, outcome = append(l.Earlier, Earlier{other.Password, time.Time{}}), Rival
		reason = "its login has another password, which stays; this row's is kept as an earlier password"
	}
	complete := func(field *string, value string) { *field, outcome = value, max(outcome, Completed) }
	for _, e := range other.Earlier {
		if len(l.Earlier) > mostEarlier {
			break
		}
		if e.Password != "" && !l.had(e.Password) {
			l.Earlier, outcome = append(l.Earlier, e), max(outcome, Completed)
		}
	}
	if l.Name == "" && other.Name != "" {
		complete(&l.Name, other.Name)
	}
	if l.TOTP == "" && other.TOTP != "" {
		complete(&l.TOTP, other.TOTP)
	}
	notes := []string{other.Note}
	if other.TOTP != "" && other.TOTP != l.TOTP {
		notes = append(notes, "Another code key: "+other.TOTP)
	}
	for _, note := range notes {
		if l.Note == "" && note != "" {
			complete(&l.Note, note)
		} else if !strings.Contains(l.Note, note) {
			complete(&l.Note, l.Note+"\n\n"+note)
		}
	}
	switch {
	case len(l.Earlier) > mostEarlier:
		return Merged{Refused, fmt.Sprintf("its login would have more than %d earlier passwords", mostEarlier)}
	case len(l.Note) > LongestNote:
		return Merged{Refused, fmt.Sprintf("its login's notes would be longer than %d bytes", LongestNote)}
	}
	return Merged{outcome, reason}
}
