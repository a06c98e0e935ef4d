package child

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// watchdogScript kills its own process group when its input ends, as it does when Alcove dies.
// A parent-death signal would reach only a launcher such as Brave's, and not the browser under it.
const watchdogScript = "trap '' HUP INT TERM; read -r _; kill -s KILL 0"

// watchdog leads a process group.
type watchdog struct {
	cmd   *exec.Cmd
	leash io.Closer
}

func startWatchdog(keepOpen []*os.File) (w *watchdog, err error) {
	w = &watchdog{cmd: exec.Command("/bin/sh", "-c", watchdogScript)}
	w.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	for _, file := range keepOpen {
		twin, err := duplicate(file)
		if err != nil {
			return nil, err
		}
		defer twin.Close()
		w.cmd.ExtraFiles = append(w.cmd.ExtraFiles, twin)
	}
	if w.leash, err = w.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	return w, w.cmd.Start()
}

// duplicate is needed because exec would make the file itself blocking, which ends its deadlines.
func duplicate(file *os.File) (*os.File, error) {
	raw, err := file.SyscallConn()
	if err != nil {
		return nil, err
	}
	var twin int
	var dupErr error
	err = raw.Control(func(fd uintptr) { twin, dupErr = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) })
	if err := errors.Join(err, dupErr); err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(twin), file.Name()), nil
}

// bite ends the group, the watchdog included.
func (w *watchdog) bite() {
	_ = w.leash.Close()
	_ = w.cmd.Wait()
}
