//go:build !linux

package vault

// HideMemory has nothing to add to memguard's limit of zero on core dumps.
func HideMemory() error { return nil }
