//go:build !linux

package child

import "syscall"

// There is no parent-death signal here: the program ends when its pipes close.
func attributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
