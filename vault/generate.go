package vault

import (
	"crypto/rand"
	"math/big"
	"slices"
	"strings"

	"alcove/problem"
)

// The lengths of a generated password.
const (
	UsualLength       = 20
	shortest, longest = 8, 128
)

// Generate gives a random password with at least one character of each kind, as sites demand. It
// leaves out those that are easily misread.
func Generate(length int, symbols bool) (string, error) {
	if length < shortest || length > longest {
		return "", problem.Bad("a generated password has from %d to %d characters", shortest, longest)
	}
	kinds := []string{"abcdefghijkmnopqrstuvwxyz", "ABCDEFGHJKLMNPQRSTUVWXYZ", "23456789"}
	if symbols {
		kinds = append(kinds, "!#$%&*-?@_")
	}
	all, password := strings.Join(kinds, ""), make([]byte, length)
	// Trying again, unlike planting one of each kind, leaves all the results equally likely.
	for slices.ContainsFunc(kinds, func(kind string) bool { return !strings.ContainsAny(string(password), kind) }) {
		for i := range password {
			pick, err := rand.Int(rand.Reader, big.NewInt(int64(len(all))))
			if err != nil {
				return "", err
			}
			password[i] = all[pick.Int64()]
		}
	}
	return string(password), nil
}
