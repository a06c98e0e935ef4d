//go:build unix

package codex

import (
	"os/exec"
	"syscall"
)

// ownGroup keeps a terminal's Ctrl+C from Codex, and lets killGroup reach its children.
func ownGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killGroup(cmd *exec.Cmd) { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
