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
	deadline := time.After(Patience)
	// The pause grows, as many a read runs a program, which takes the processor from what is awaited.
	for pause := 20 * time.Millisecond; ; pause = min(pause*5/4, 120*time.Millisecond) {
		got := read()
		if got == want {
			return
		}
		select {
		case <-time.After(pause):
		case <-deadline:
			t.Fatalf("%s: got %#v, want %#v", what, got, want)
		}
	}
}
