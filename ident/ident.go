// Package ident makes ids that are short enough to type and do not repeat in practice.
package ident

import (
	"crypto/rand"
	"strings"
)

const length = 8 // 40 bits

// New is a fresh id. The prefix tells a reader what it names.
func New(prefix string) string { return prefix + strings.ToLower(rand.Text()[:length]) }
