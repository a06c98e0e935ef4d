// Package child runs a program that must not outlive Alcove, along with whatever it starts.
package child

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
)

const (
	// keptOutput is how much of a program's output is kept, in memory only, to explain its end.
	keptOutput = 8 << 10
	// grace bounds each wait for a helper that outlives the program.
	grace = 200 * time.Millisecond
)

// Process is a running program and its process group.
type Process struct {
	program  *os.Process
	watchdog *watchdog
	ended    chan struct{}
	output   tail
}

// Start runs cmd in a process group of its own. Output that cmd does not claim goes to LastWords.
// If Alcove dies, the group is killed before the program can see any of keepOpen close.
func Start(cmd *exec.Cmd, keepOpen ...*os.File) (*Process, error) {
	watchdog, err := startWatchdog(keepOpen)
	if err != nil {
		return nil, err
	}
	p := &Process{watchdog: watchdog, ended: make(chan struct{})}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: p.Group()}
	cmd.WaitDelay = grace
	if cmd.Stdout == nil {
		cmd.Stdout = &p.output
	}
	if cmd.Stderr == nil {
		cmd.Stderr = &p.output
	}
	if err := cmd.Start(); err != nil {
		watchdog.bite()
		return nil, err
	}
	p.program = cmd.Process
	go func() {
		defer close(p.ended)
		_ = cmd.Wait()
		p.sweep()
	}()
	return p, nil
}

// Group is the id of the process group.
func (p *Process) Group() int { return p.watchdog.cmd.Process.Pid }

// Ended is closed once the program has ended.
func (p *Process) Ended() <-chan struct{} { return p.ended }

// Kill ends the whole group, and returns once the program has ended.
func (p *Process) Kill() {
	select {
	case <-p.ended:
	default:
		p.killGroup()
		<-p.ended
	}
}

// Stop asks the program to end, and kills it if it has not within patience.
func (p *Process) Stop(patience time.Duration) {
	_ = p.program.Signal(syscall.SIGTERM) // it may have ended
	select {
	case <-p.ended:
	case <-time.After(patience):
		p.Kill()
	}
}

func (p *Process) killGroup() (anyLeft bool) { return syscall.Kill(-p.Group(), syscall.SIGKILL) == nil }

// sweep ends the program's helpers, so that none writes in a folder that is then removed. They
// are not our children, so there is nothing to wait on but their absence.
func (p *Process) sweep() {
	p.watchdog.bite()
	for deadline := time.Now().Add(grace); p.killGroup() && time.Now().Before(deadline); {
		time.Sleep(grace / 50)
	}
}

// LastWords is the end of the program's output.
func (p *Process) LastWords() string {
	p.output.mu.Lock()
	defer p.output.mu.Unlock()
	return string(p.output.bytes)
}

type tail struct {
	mu    sync.Mutex
	bytes []byte
}

func (t *tail) Write(b []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.bytes = append(t.bytes, b...)
	t.bytes = t.bytes[max(0, len(t.bytes)-keptOutput):]
	return len(b), nil
}
