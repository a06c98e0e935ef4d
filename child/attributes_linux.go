package child

import "syscall"

// A Chromium that outlived a crash of Alcove would send the requests that the gate was holding.
func attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
