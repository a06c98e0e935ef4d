package codex

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"alcove/child"
	"alcove/problem"
)

const (
	installHint = "install it with `npm install -g @openai/codex`, then run `codex login`"
	exitGrace   = 2 * time.Second
)

// Find gives the program that turns would run on.
func Find() (string, error) {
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
			WithHint("correct ALCOVE_CODEX, or unset it to use the codex on PATH; then run `alcove quit`, as a running Alcove keeps its environment")
	}
	return path, nil
}

// process is one `codex app-server`. It ends when its stdin closes.
type process struct {
	*child.Process
	stdin  io.WriteCloser
	stdout *os.File
}

func startProcess() (*process, error) {
	program, err := Find()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(program, append([]string{"app-server", "--stdio"}, lockdownArguments()...)...)
	// Codex would take settings and skills from a project in Alcove's working folder.
	cmd.Dir = string(filepath.Separator)
	if home := os.Getenv("CODEX_HOME"); home != "" {
		if absolute, err := filepath.Abs(home); err == nil {
			cmd.Env = append(os.Environ(), "CODEX_HOME="+absolute)
		}
	}
	p, err := start(cmd)
	if err != nil {
		return nil, problem.New("cannot start Codex: %v", err).WithHint(installHint)
	}
	return p, nil
}

func start(cmd *exec.Cmd) (*process, error) {
	// Not StdoutPipe: Wait would close it with the last lines unread.
	stdout, childOut, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childOut.Close()
	p := &process{stdout: stdout}
	cmd.Stdout = childOut
	if p.stdin, err = cmd.StdinPipe(); err == nil {
		p.Process, err = child.Start(cmd)
	}
	if err != nil {
		_ = stdout.Close()
		return nil, err
	}
	return p, nil
}

// end returns once the process has gone.
func (p *process) end() {
	_ = p.stdin.Close()
	select {
	case <-p.Ended():
	case <-time.After(exitGrace):
		p.Kill()
	}
	_ = p.stdout.Close()
}

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// reason is the line of stderr that says why it would not start.
// Those after an "Error:" may quote config.toml, which can hold a secret.
func (p *process) reason() string {
	last := "it gave no reason"
	for line := range strings.Lines(colourCode.ReplaceAllString(p.LastWords(), "")) {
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
