package vault

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"alcove/origin"
	"alcove/problem"
)

// Limits, in bytes, and on the earlier passwords of one login.
const (
	longestField = 4096
	LongestNote  = 100_000
	mostEarlier  = 100
)

var (
	webScheme = regexp.MustCompile(`(?i)^https?:`)
	// bareHost is not matched by another scheme, a mail address or a path.
	bareHost  = regexp.MustCompile(`^(\[[^]]*]|[^:/\\@?#]+)(:\d+)?([/?#]|$)`)
	errNotWeb = problem.Bad("a login needs an http or https address")
)

// Login is a record in the clear. Its JSON is what gets sealed, so it must never be sent or logged.
type Login struct {
	ID       string    `json:"-"`
	Origin   string    `json:"origin"`
	Username string    `json:"username,omitempty"`
	Password string    `json:"password,omitempty"`
	Name     string    `json:"name,omitempty"`
	Note     string    `json:"note,omitempty"`
	TOTP     string    `json:"totp,omitempty"`   // an otpauth address, or a bare key
	Changed  time.Time `json:"changed,omitzero"` // when the password was set, if that is known
	Earlier  []Earlier `json:"earlier,omitempty"`
	Draft    bool      `json:"draft,omitempty"` // see KeepGenerated
}

// Earlier is a password that a login once had. The newest comes first.
type Earlier struct {
	Password string    `json:"password"`
	Until    time.Time `json:"until,omitzero"`
}

// String keeps %v from printing a secret.
func (Login) String() string { return "(a login)" }

// Summary is what a list may show of a login. It has no secret.
type Summary struct {
	ID       string `json:"id"`
	Origin   string `json:"origin"`
	Username string `json:"username"`
	Name     string `json:"name"`
	Weak     bool   `json:"weak"`
	Reused   bool   `json:"reused"` // another account, in any Space, has the same password
	HasCode  bool   `json:"hasCode"`
	Draft    bool   `json:"draft,omitempty"` // a generated password that belongs to no account yet
}

// OriginOf gives the origin of an address as people write it: with no scheme, it is https.
func OriginOf(address string) (string, error) {
	address = strings.TrimSpace(address)
	if !webScheme.MatchString(address) {
		if !bareHost.MatchString(address) {
			return "", errNotWeb
		}
		address = "https://" + address
	}
	o, err := origin.Parse(address)
	if err != nil {
		return "", errNotWeb
	}
	return o.String(), nil
}

// tidy puts the origin in its one spelling, and says what is wrong without quoting it.
func (l *Login) tidy() (err error) {
	if l.Origin, err = OriginOf(l.Origin); err != nil {
		return err
	}
	for _, field := range []struct {
		name, value string
		most        int
	}{
		{"address", l.Origin, longestField}, {"username", l.Username, longestField}, {"password", l.Password, longestField},
		{"name", l.Name, longestField}, {"code key", l.TOTP, longestField}, {"note", l.Note, LongestNote},
	} {
		if len(field.value) > field.most {
			return problem.Bad("its %s is longer than %d bytes", field.name, field.most)
		}
		if !utf8.ValidString(field.value) { // JSON would alter it
			return problem.Bad("its %s is not UTF-8", field.name)
		}
	}
	l.Changed = plausible(l.Changed)
	for i, e := range l.Earlier {
		if l.Earlier[i].Until = plausible(e.Until); len(e.Password) > longestField {
			return problem.Bad("an earlier password of its is longer than %d bytes", longestField)
		}
	}
	return nil
}

// plausible drops a time that a file has made up.
func plausible(t time.Time) time.Time {
	if t.Unix() <= 0 || t.After(time.Now().AddDate(0, 0, 1)) {
		return time.Time{}
	}
	return t.UTC().Truncate(time.Second)
}

// had says whether a password is the login's, now or earlier.
func (l *Login) had(password string) bool {
	return l.Password == password || slices.ContainsFunc(l.Earlier, func(e Earlier) bool { return e.Password == password })
}

// setPassword keeps the one that it replaces.
func (l *Login) setPassword(password string, now time.Time) {
	if password == l.Password {
		return
	}
	l.Earlier = slices.DeleteFunc(l.Earlier, func(e Earlier) bool { return e.Password == password })
	if l.Password != "" {
		l.Earlier = slices.Insert(l.Earlier[:min(len(l.Earlier), mostEarlier-1)], 0, Earlier{l.Password, now})
	}
	l.Password, l.Changed = password, now
}

// account is what makes two logins one.
type account struct {
	origin, username string
	draft            bool
}

func (l *Login) account() account { return account{l.Origin, l.Username, l.Draft} }
