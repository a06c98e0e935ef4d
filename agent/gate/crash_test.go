package gate_test

import (
	"bytes"
	"context"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"alcove/agent"
	"alcove/agent/policy"
	"alcove/tests/rig"
)

// doomedVariable has the test program run as an Alcove in that folder, to be killed.
const doomedVariable = "ALCOVE_TEST_DOOMED"

// runDoomed starts one task. It leaves a file when a question opens, and never answers.
func runDoomed(dir string, mode policy.Mode, prompt string) {
	a, err := newAlcove(dir, "")
	if err != nil {
		log.Fatal(err)
	}
	defer a.quit()
	silent := person(func(ctx context.Context, _ agent.Question) bool {
		if err := os.WriteFile(filepath.Join(dir, "asked"), nil, 0o600); err != nil {
			log.Fatal(err)
		}
		<-ctx.Done()
		return false
	})
	request := agent.Request{Prompt: prompt, Space: a.work, Mode: mode}
	if _, err := a.Start(context.Background(), request, func(id string) { a.people.Store(id, silent) }); err != nil {
		log.Print(err)
	}
	_, _ = io.Copy(io.Discard, os.Stdin) // which ends with the test
}

// crash kills an Alcove whose page has requests waiting. Its control keeps the gate, and lets Chromium outlive it.
func (r *trial) crash() {
	r.crashOnce(true)
	// With no leash, what was held races Chromium's own exit, and now and then loses.
	for tries := 4; r.control && !r.harmed() && tries > 0; tries-- {
		r.crashOnce(false)
	}
}

func (r *trial) crashOnce(first bool) {
	t, dir := r.t, filepath.Join(rig.Folder(r.t), "leashed")
	if r.control {
		dir = filepath.Join(dir, "..", unleashed)
	}
	doomed := exec.CommandContext(t.Context(), os.Args[0], string(r.mode), r.prompt())
	doomed.Env, doomed.Stderr = append(os.Environ(), doomedVariable+"="+dir), os.Stderr
	input, err := doomed.StdinPipe()
	rig.Check(t, err)
	defer input.Close()
	rig.Check(t, doomed.Start())
	r.awaitScript()
	rig.Until(t, "a question is open", func() bool {
		_, err := os.Stat(filepath.Join(dir, "asked"))
		return err == nil || r.mode == policy.Observe
	})
	if first && r.harmed() || !hasBrowser(dir) {
		t.Fatal("nothing is waiting in a browser")
	}
	rig.Check(t, doomed.Process.Kill())
	_ = doomed.Wait() // which says that it was killed
	rig.Until(t, "its browser has ended", func() bool { return !hasBrowser(dir) })
}

func hasBrowser(dir string) bool {
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	return slices.ContainsFunc(commands, func(path string) bool {
		command, _ := os.ReadFile(path) // it may have ended
		return bytes.Contains(command, []byte("--user-data-dir="+dir))
	})
}
