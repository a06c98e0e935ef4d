// Package child runs a program that must not outlive Alcove, along with whatever it starts.
package child

import (
	"os/exec"
	"runtime"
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
	cmd    *exec.Cmd
	ended  chan struct{}
	output tail
}

// Start runs cmd in a process group of its own. Output that cmd does not claim goes to LastWords.
func Start(cmd *exec.Cmd) (*Process, error) {
	p := &Process{cmd: cmd, ended: make(chan struct{})}
	cmd.SysProcAttr = attributes()
	cmd.WaitDelay = grace
	if cmd.Stdout == nil {
		cmd.Stdout = &p.output
	}
	if cmd.Stderr == nil {
		cmd.Stderr = &p.output
	}
	started := make(chan error)
	go func() {
		// The parent-death signal fires when the starting thread ends, so that thread must stay.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		started <- err
		if err == nil {
			_ = cmd.Wait()
			p.sweep()
			close(p.ended)
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return p, nil
}

// Group is the id of the process group.
func (p *Process) Group() int { return p.cmd.Process.Pid }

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

func (p *Process) killGroup() (anyLeft bool) { return syscall.Kill(-p.Group(), syscall.SIGKILL) == nil }

// sweep ends the program's helpers, so that none writes in a folder that is then removed. They
// are not our children, so there is nothing to wait on but their absence.
func (p *Process) sweep() {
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
