package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"alcove/agent/lean"
	"alcove/tests/rig"
)

// commandTask is a list of shell commands. One that begins with ! must fail.
type commandTask struct {
	kind, name string
	commands   []string
}

// The tasks run in a copy of Alcove's sources. Each runs a command again only after an edit.
var commandTasks = []commandTask{
	{"build logs", "break a test, find the fault and mend it", []string{
		"go test -v ./origin ./agent/policy ./agent/secret ./bus",
		`sed -i 's/strings.ToLower(/strings.ToUpper(/' origin/split.go`,
		"! go test -v ./origin ./agent/policy ./agent/secret ./bus",
		"! go test -v ./origin",
		`sed -i 's/strings.ToUpper(/strings.ToLower(/' origin/split.go`,
		"go test -v ./origin",
		"go test -v ./origin ./agent/policy ./agent/secret ./bus",
	}},
	{"build logs", "trace a build, through a compile error", []string{
		"go build -x -o tool ./shell/generate",
		`echo 'func Added() int { return missing }' >> problem/problem.go`,
		"! go build -x -o tool ./shell/generate",
		`sed -i 's/return missing/return 1/' problem/problem.go`,
		"go build -x -o tool ./shell/generate",
	}},
	{"JSON", "look into Go packages, and add an import", []string{
		"go list -json ./agent/...",
		"go list -m -json github.com/spf13/cobra golang.org/x/net",
		"go mod edit -json",
		`printf 'package policy\n\nimport _ "encoding/csv"\n' > agent/policy/added.go`,
		"go list -json ./agent/policy",
		"go list -json ./agent/...",
		"go test -json ./agent/policy",
	}},
	{"JSON", "look into npm packages, and change a script", []string{
		`cd "$WIDGETS" && npm ls --json`,
		`cd "$WIDGETS" && npm ls --json --all`,
		`cd "$WIDGETS" && npm explain --json react-dom`,
		`cd "$WIDGETS" && npm query '#vue'`,
		"cat package.json",
		"npm pkg set scripts.check=tsc",
		"cat package.json",
	}},
}

func recordCommands(ctx context.Context, scratch string) (recordings []recording, err error) {
	sources := filepath.Join(scratch, "sources")
	shell := func(dir, command string) ([]byte, error) {
		cmd := exec.CommandContext(ctx, "sh", "-c", command)
		cmd.Dir = dir
		cmd.Env = append(os.Environ(), "SOURCES="+sources, "WIDGETS="+filepath.Join(rig.Root(), "tests", "widgets"),
			"GOFLAGS=-tags=sqlite_fts5 -buildvcs=false", "npm_config_update_notifier=false")
		return cmd.CombinedOutput()
	}
	const copySources = `mkdir "$SOURCES" && { git ls-files; ls -d */dist agent/*/dist; } | tar -cT - | tar -xC "$SOURCES"`
	if output, err := shell(rig.Root(), copySources); err != nil {
		return nil, fmt.Errorf("cannot copy the sources: %w\n%s", err, output)
	}
	for _, task := range commandTasks {
		fmt.Fprintln(os.Stderr, "recording:", task.name)
		r := recording{kind: task.kind, name: task.name}
		var memory lean.Memory
		for _, command := range task.commands {
			output, err := shell(sources, command)
			if err != nil {
				return nil, fmt.Errorf("%s: %w\n%s", command, err, strings.TrimSpace(string(output[max(0, len(output)-2000):])))
			}
			r.steps = append(r.steps, step{string(output), memory.Shorten(string(output))})
		}
		recordings = append(recordings, r)
	}
	return recordings, nil
}
