package codex

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"alcove/problem"
)

const (
	installHint = "install it with `npm install -g @openai/codex`, then run `codex login`"
	exitGrace   = 2 * time.Second
)

func findProgram() (string, error) {
	path := os.Getenv("ALCOVE_CODEX")
	if path == "" {
		found, err := exec.LookPath("codex")
		if err != nil {
			return "", problem.New("Codex is not installed").WithHint(installHint)
		}
		return found, nil
	}
	if _, err := exec.LookPath(path); err != nil || !filepath.IsAbs(path) {
		return "", problem.New("ALCOVE_CODEX is %q, which is not the absolute path of a program", path).
			WithHint("correct ALCOVE_CODEX, or unset it to use the codex on PATH")
	}
	return path, nil
}

// process is one `codex app-server`. It ends when its stdin closes, and so with Alcove.
type process struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *os.File
	stderr tail
	exited chan struct{}
}

func startProcess() (*process, error) {
	program, err := findProgram()
	if err != nil {
		return nil, err
	}
	p := &process{exited: make(chan struct{})}
	p.cmd = exec.Command(program, append([]string{"app-server", "--stdio"}, lockdownArguments()...)...)
	// Codex would take settings and skills from a project in Alcove's working folder.
	p.cmd.Dir = string(filepath.Separator)
	if home := os.Getenv("CODEX_HOME"); home != "" {
		if absolute, err := filepath.Abs(home); err == nil {
			p.cmd.Env = append(os.Environ(), "CODEX_HOME="+absolute)
		}
	}
	p.cmd.Stderr = &p.stderr
	p.cmd.WaitDelay = exitGrace
	ownGroup(p.cmd)
	if err := p.start(); err != nil {
		return nil, problem.New("cannot start Codex: %v", err).WithHint(installHint)
	}
	return p, nil
}

func (p *process) start() error {
	// Not StdoutPipe: Wait would close it with the last lines unread.
	stdout, childOut, err := os.Pipe()
	if err != nil {
		return err
	}
	defer childOut.Close()
	p.stdout, p.cmd.Stdout = stdout, childOut
	if p.stdin, err = p.cmd.StdinPipe(); err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		_ = stdout.Close()
		return err
	}
	go func() {
		defer close(p.exited)
		_ = p.cmd.Wait()
		killGroup(p.cmd) // npm's codex is a launcher, whose child can outlive it
	}()
	return nil
}

// end returns once the process has gone.
func (p *process) end() {
	_ = p.stdin.Close()
	select {
	case <-p.exited:
	case <-time.After(exitGrace):
		killGroup(p.cmd)
		<-p.exited
	}
	_ = p.stdout.Close()
}

// tail keeps the end of stderr, which is where Codex says why it would not start.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(data []byte) (int, error) {
	const keep = 4096
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, data...)
	t.text = t.text[max(0, len(t.text)-keep):]
	return len(data), nil
}

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// reason is one line. Those after an "Error:" may quote config.toml, which can hold a secret.
func (t *tail) reason() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	last := "it gave no reason"
	for line := range strings.Lines(colourCode.ReplaceAllString(string(t.text), "")) {
		line = strings.TrimSpace(line)
		if reason, found := strings.CutPrefix(line, "Error: "); found {
			return reason
		}
		if line != "" && !strings.HasPrefix(line, "WARNING") {
			last = line
		}
	}
	return last
}
