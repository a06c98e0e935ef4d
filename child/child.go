// Package child runs a program that must not outlive Alcove, along with whatever it starts.
package child

import (
	"os"
	"os/exec"
	"sync"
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
	program *os.Process
	group   *group
	ended   chan struct{}
	output  tail
}

// Start runs cmd in a process group of its own. Output that cmd does not claim goes to LastWords.
// If Alcove dies, the group is killed before the program can see any of keepOpen close.
func Start(cmd *exec.Cmd, keepOpen ...*os.File) (_ *Process, err error) {
	p := &Process{ended: make(chan struct{})}
	cmd.WaitDelay = grace
	if cmd.Stdout == nil {
		cmd.Stdout = &p.output
	}
	if cmd.Stderr == nil {
		cmd.Stderr = &p.output
	}
	if p.group, err = startInGroup(cmd, keepOpen); err != nil {
		return nil, err
	}
	p.program = cmd.Process
	go func() {
		defer close(p.ended)
		_ = cmd.Wait()
		p.group.end()
	}()
	return p, nil
}

// Group is the id of the process group.
func (p *Process) Group() int { return p.group.id }

// Ended is closed once the program has ended.
func (p *Process) Ended() <-chan struct{} { return p.ended }

// Kill ends the whole group, and returns once the program has ended.
func (p *Process) Kill() {
	select {
	case <-p.ended:
	default:
		p.group.kill()
		<-p.ended
	}
}

// Stop asks the program to end, and kills it if it has not within patience.
func (p *Process) Stop(patience time.Duration) {
	askToEnd(p.program)
	select {
	case <-p.ended:
	case <-time.After(patience):
		p.Kill()
	}
}

// killAll ends the program's helpers, so that none writes in a folder that is then removed. They
// are not our children, so there is nothing to wait on but their absence.
func killAll(g *group) {
	for deadline := time.Now().Add(grace); g.kill() && time.Now().Before(deadline); {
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
