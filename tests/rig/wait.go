package rig

import (
	"testing"
	"time"
)

// Patience is how long a test waits for a condition. It is generous: speed is not under test.
const Patience = 30 * time.Second

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Until waits for a condition, and ends the test if it never holds.
func Until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	Becomes(t, what, true, holds)
}

// Becomes waits until read gives want, and ends the test if it never does.
func Becomes[T comparable](t testing.TB, what string, want T, read func() T) {
	t.Helper()
	poll := time.NewTicker(25 * time.Millisecond)
	defer poll.Stop()
	deadline := time.After(Patience)
	for {
		got := read()
		if got == want {
			return
		}
		select {
		case <-poll.C:
		case <-deadline:
			t.Fatalf("%s: got %#v, want %#v", what, got, want)
		}
	}
}
