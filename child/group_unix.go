//go:build unix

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

// group is a process group, which a watchdog leads.
type group struct {
	id       int
	watchdog *exec.Cmd
	leash    io.Closer
}

func startInGroup(cmd *exec.Cmd, keepOpen []*os.File) (*group, error) {
	g, err := startWatchdog(keepOpen)
	if err != nil {
		return nil, err
	}
	g.id = g.watchdog.Process.Pid
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.id}
	if err := cmd.Start(); err != nil {
		g.end()
		return nil, err
	}
	return g, nil
}

func startWatchdog(keepOpen []*os.File) (g *group, err error) {
	g = &group{watchdog: exec.Command("/bin/sh", "-c", watchdogScript)}
	g.watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	for _, file := range keepOpen {
		twin, err := duplicate(file)
		if err != nil {
			return nil, err
		}
		defer twin.Close()
		g.watchdog.ExtraFiles = append(g.watchdog.ExtraFiles, twin)
	}
	if g.leash, err = g.watchdog.StdinPipe(); err != nil {
		return nil, err
	}
	return g, g.watchdog.Start()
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

func (g *group) kill() (anyLeft bool) { return syscall.Kill(-g.id, syscall.SIGKILL) == nil }

// end includes the watchdog.
func (g *group) end() {
	_ = g.leash.Close()
	_ = g.watchdog.Wait()
	killAll(g)
}

func askToEnd(program *os.Process) { _ = program.Signal(syscall.SIGTERM) } // it may have ended

// GroupOf gives the group that a process is in.
func GroupOf(pid int) int {
	id, _ := syscall.Getpgid(pid)
	return id
}

// Share lets cmd inherit a file, and gives the number by which it will know it.
func Share(cmd *exec.Cmd, file *os.File) uintptr {
	cmd.ExtraFiles = append(cmd.ExtraFiles, file)
	return uintptr(syscall.Stderr + len(cmd.ExtraFiles))
}

// Shared is the other end of Share. The file goes to no further program.
func Shared(number uintptr) *os.File {
	syscall.CloseOnExec(int(number))
	return os.NewFile(number, "shared")
}

// Detach has cmd outlive this process and its terminal.
func Detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
