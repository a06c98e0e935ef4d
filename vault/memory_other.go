//go:build !linux

package vault

// hideMemory has nothing to add to memguard's limit of zero on core dumps.
func hideMemory() error { return nil }
