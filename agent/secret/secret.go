// Package secret keeps passwords, codes and card numbers out of what the model, a thread and an
// approval show.
package secret

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Mask stands for a secret of any length.
const Mask = "••••••"

// shortest is the least that is searched for inside other text, where a shorter one would match by chance.
const shortest = 6

var (
	secretName = regexp.MustCompile(`(?i)passw|passph|passcode|secret|token|csrf|xsrf|api.?key|credential|card.?n|` +
		`(?:^|[^a-z])(?:pass|pwd?|pin|t?otp|cv[vc]2?|csc|ssn|auth|authorization|session)(?:$|[^a-z])`)
	cardLike = regexp.MustCompile(`^(?:\d[ -]?){13,19}$`)
	// cardInText wants an issuer's prefix too, because one long number in ten passes the Luhn check.
	cardInText = regexp.MustCompile(`\b(?:(?:4\d{3}|5[1-5]\d\d|2[2-7]\d\d|35\d\d|6011|6[245]\d\d)(?:(?:[ \x{a0}-]|\n\n)?\d{4}){3}|3[47]\d\d[ -]?\d{6}[ -]?\d{5})\b`)
	userInfo   = regexp.MustCompile(`^([a-zA-Z]+://)[^/?#]*@`)
	parameter  = regexp.MustCompile(`([?&#])([^=&#?]*)=([^&#]*)`)
)

// Masker knows secrets by the name of their field, by their shape, and by having met them in a
// page's sensitive fields. Its zero value is ready.
type Masker struct {
	mu     sync.Mutex
	known  []string
	filled []func() []string
	echoes echoes
}

// Learn adds the contents of sensitive fields.
func (m *Masker) Learn(values ...string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, value := range values {
		if value != "" && !slices.Contains(m.known, value) {
			m.known = append(m.known, value)
			// Longest first, or a secret's start, learnt while it was typed, would leave its end showing.
			slices.SortStableFunc(m.known, func(a, b string) int { return len(b) - len(a) })
		}
	}
}

// Field gives a named value as it may be shown.
func (m *Masker) Field(name, value string) string {
	m.mu.Lock()
	known := slices.Contains(m.known, value)
	m.mu.Unlock()
	if value != "" && (known || secretName.MatchString(name) || isCardNumber(value)) {
		return Mask
	}
	return m.Text(value)
}

// Text masks the known secrets, and card numbers, in any text.
func (m *Masker) Text(text string) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	text = m.echoesNow().mask(text)
	for _, value := range m.known {
		if len(value) >= shortest {
			text = strings.ReplaceAll(text, value, Mask)
		}
	}
	if len(text) < 15 || !strings.ContainsAny(text, "23456") {
		return text // most lines of a page, for which the search below is slow
	}
	return cardInText.ReplaceAllStringFunc(text, func(number string) string {
		if isCardNumber(strings.Join(strings.Fields(number), "")) {
			return Mask
		}
		return number
	})
}

// Address masks a URL's user name, password and secret parameters.
func (m *Masker) Address(address string) string {
	address = userInfo.ReplaceAllString(address, "$1")
	return m.Text(parameter.ReplaceAllStringFunc(address, func(pair string) string {
		name, encoded, _ := strings.Cut(pair, "=")
		value, err := url.QueryUnescape(encoded)
		if err != nil {
			value = encoded
		}
		if m.Field(name, value) != value {
			return name + "=" + Mask
		}
		return pair
	}))
}

// isCardNumber applies the Luhn check.
func isCardNumber(value string) bool {
	if !cardLike.MatchString(value) {
		return false
	}
	sum, double := 0, false
	for _, c := range slices.Backward([]byte(value)) {
		if c < '0' {
			continue
		}
		digit := int(c - '0')
		if double {
			digit = digit*2%10 + digit/5
		}
		sum, double = sum+digit, !double
	}
	return sum%10 == 0
}
