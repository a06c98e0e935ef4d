package vault

import (
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"

	"alcove/problem"
)

var errNoCodeKey = problem.Bad("its code key is neither an otpauth://totp address nor a base32 key")

// Code is a one-time code.
type Code struct {
	Digits  string `json:"digits"`
	Seconds int    `json:"seconds"` // that it has left
	Period  int    `json:"period"`
}

// Code gives the login's one-time code at a moment.
func (l Login) Code(at time.Time) (Code, error) {
	secret, options := strings.TrimSpace(l.TOTP), totp.ValidateOpts{Period: 30, Digits: otp.DigitsSix}
	if secret == "" {
		return Code{}, problem.New("this login has no code key")
	}
	if strings.Contains(secret, ":") {
		key, err := otp.NewKeyFromURL(secret)
		if err != nil || !strings.EqualFold(key.Type(), "totp") || key.Period() < 1 || key.Period() > 86400 || key.Digits() < 4 || key.Digits() > 9 {
			return Code{}, errNoCodeKey
		}
		secret, options = key.Secret(), totp.ValidateOpts{Period: uint(key.Period()), Digits: key.Digits(), Algorithm: key.Algorithm(), Encoder: key.Encoder()}
	}
	secret = strings.NewReplacer(" ", "", "-", "").Replace(secret) // sites print keys in groups
	// The library reads a fixed place in the hash, which MD5's is too short for.
	if secret == "" || options.Algorithm == otp.AlgorithmMD5 {
		return Code{}, errNoCodeKey
	}
	digits, err := totp.GenerateCodeCustom(secret, at, options)
	if err != nil {
		return Code{}, errNoCodeKey
	}
	period := int64(options.Period)
	return Code{digits, int(period - at.Unix()%period), int(period)}, nil
}
