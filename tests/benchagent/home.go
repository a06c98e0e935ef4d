package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"alcove/tests/rig"
)

// home is the throw-away folder in which one tool runs for one round.
type home struct {
	dir      string
	chromium string // the machine's own, kept to loopback
}

func newHome() (home, error) {
	dir, err := os.MkdirTemp("", "alcove-bench-")
	if err != nil {
		return home{}, err
	}
	h := home{dir: dir}
	if h.chromium, err = rig.WrapChromium(dir); err != nil {
		h.remove()
	}
	return h, err
}

func (h home) remove() { _ = os.RemoveAll(h.dir) }

// command sees nothing of the person's environment: no display, proxy, settings or keys.
func (h home) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = h.dir
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + h.dir, "TMPDIR=" + h.dir, "LANG=C.UTF-8",
		"ALCOVE_HOME=" + filepath.Join(h.dir, "alcove"),
		"ALCOVE_CHROMIUM=" + h.chromium,
		"CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1",
		"CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS=1",
		"AGENT_BROWSER_EXECUTABLE_PATH=" + h.chromium,
		"AGENT_BROWSER_NO_VERSION_CHECK=1",
		// Its daemon leaves our process group, so this is what ends it if the benchmark is killed.
		"AGENT_BROWSER_IDLE_TIMEOUT_MS=120000",
	}
	return cmd
}

// installed is a file of one of the peers.
func installed(path string) string {
	return filepath.Join(rig.Root(), "tests", "benchagent", "node_modules", path)
}

// asRoot gives flags only to root, as whom Chromium does not start with its sandbox.
func asRoot(flags ...string) []string {
	if os.Geteuid() != 0 {
		return nil
	}
	return flags
}
