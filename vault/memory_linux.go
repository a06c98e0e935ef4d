package vault

import "golang.org/x/sys/unix"

// HideMemory stops core dumps, also those piped to a collector, which memguard's limit of zero does
// not bind. It also keeps the person's other programs from reading this one's memory.
func HideMemory() error { return unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) }
