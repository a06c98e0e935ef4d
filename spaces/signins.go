package spaces

import (
	"context"
	"slices"
	"time"

	"alcove/origin"
	"alcove/spaces/companion"
	"alcove/spaces/forms"
)

const (
	// usernameLife is how long the first step of a sign-in waits for the second.
	usernameLife = 10 * time.Minute
	// handsOn is how lately the person must have used a task's tab for a sign-in there to be theirs.
	handsOn    = 5 * time.Second
	signInPoll = 350 * time.Millisecond
	// A form must stay away for so many looks to count as gone, and may come back for so many more:
	// some pages show a spinner in its place before they refuse.
	looksUntilGone, looksUntilSure = 2, 12
)

// SignIn is a password that the person has sent to a site.
type SignIn struct {
	Origin             origin.Origin
	Username, Password string
	Previous           string // the password that a form for changing it also asked for
	// Accepted says that the site seems to have taken it. The same SignIn is told again when that changes.
	Accepted bool
}

// String keeps %v from printing a secret.
func (SignIn) String() string { return "(a sign-in)" }

// signingIn is what a tab remembers of its forms.
type signingIn struct {
	attempts  int
	touchedAt time.Time // when the person last used it, though a task owns it

	username, site string // from a step that had no password
	namedAt        time.Time
}

// noteSubmission is called with the lock held.
func (s *Space) noteSubmission(t *tab, sent companion.Submission) {
	at, err := origin.Parse(sent.Origin)
	tell, state := s.manager.config.SignedIn, &t.signingIn
	// What a fooled agent types must not become an offer to replace a password.
	if err != nil || tell == nil || s.private || t.owner != "" && time.Since(state.touchedAt) > handsOn {
		return
	}
	switch {
	case sent.Password == "" && sent.Username != "":
		state.username, state.site, state.namedAt = sent.Username, at.Site(), time.Now()
		return
	case sent.Username == "" && state.site == at.Site() && time.Since(state.namedAt) < usernameLife:
		sent.Username = state.username
	}
	if state.attempts++; sent.Password == "" { // the person has turned away from the form
		return
	}
	attempt := state.attempts
	s.inBackground(func(ctx context.Context) {
		in := SignIn{Origin: at, Username: sent.Username, Password: sent.Password, Previous: sent.Previous}
		if !sent.Unsure {
			tell(ctx, s, in)
		}
		s.watchSignIn(ctx, t, attempt, at, sent.Fresh, func(accepted bool) { in.Accepted = accepted; tell(ctx, s, in) })
	})
}

// watchSignIn takes a form that goes away for a password that was accepted.
func (s *Space) watchSignIn(ctx context.Context, t *tab, attempt int, at origin.Origin, fresh bool, tell func(accepted bool)) {
	poll := time.NewTicker(signInPoll)
	defer poll.Stop()
	for gone := 0; gone < looksUntilSure; {
		select {
		case <-poll.C:
		case <-ctx.Done():
			return
		}
		s.mu.Lock()
		superseded, open, popup, now := t.signingIn.attempts != attempt, slices.Contains(s.tabs, t), t.hasOpener, s.view(t)
		s.mu.Unlock()
		switch {
		case !open && popup && !superseded && gone < looksUntilGone: // which closes itself when it is done
			tell(true)
			return
		case superseded || !open || now.Error != "":
			return
		case now.Loading:
			continue
		}
		form, err := s.passwordForm(ctx, t.id, at, fresh)
		switch {
		case err != nil:
		case form == nil || fresh && form.Empty: // a form for changing it stays, emptied
			if gone++; gone == looksUntilGone {
				tell(true)
			}
		case gone >= looksUntilGone:
			tell(false)
			return
		case form.Empty: // it has come back, to be tried again
			return
		default:
			gone = 0
		}
	}
}

// passwordForm finds a site's form that asks for a new password, or one that signs in.
func (s *Space) passwordForm(ctx context.Context, id string, at origin.Origin, fresh bool) (*forms.Form, error) {
	page, err := s.Forms(ctx, id)
	if err != nil {
		return nil, err
	}
	defer page.Close()
	for _, form := range page.Forms {
		if form.Origin.Site() == at.Site() && (fresh && form.Fresh > 0 || !fresh && form.Password && form.Fresh == 0) {
			return &form, nil
		}
	}
	return nil, nil
}
