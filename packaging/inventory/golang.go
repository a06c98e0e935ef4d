package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
)

// goParts are the runtime, the modules that the program says it was linked from, and what those carry.
func goParts(build *debug.BuildInfo) ([]part, error) {
	linked, err := linkedFolders(build)
	if err != nil {
		return nil, err
	}
	version := strings.TrimPrefix(strings.Fields(build.GoVersion)[0], "go")
	parts := []part{{
		name: "Go runtime and standard library", version: version, purl: "pkg:golang/stdlib@" + version,
		licence: "BSD-3-Clause", texts: kept("go"), // distributions take the file out of GOROOT
	}}
	for _, module := range build.Deps {
		folders := linked[module.Path]
		if len(folders) == 0 {
			return nil, fmt.Errorf("the program has %s, and this source does not: build it again", module.Path)
		}
		found, err := withLicence(part{name: module.Path, version: module.Version, purl: purl("golang", module.Path, module.Version)}, folders)
		if err != nil {
			return nil, err
		}
		parts = append(parts, found...)
	}
	return parts, nil
}

// linkedFolders gives each module's own folder, and then those down to each of its packages that
// is linked, as any of them may have a licence of its own.
func linkedFolders(build *debug.BuildInfo) (map[string][]string, error) {
	args := []string{"list", "-deps", "-f", "{{with .Module}}{{.Path}}\t{{.Dir}}\t{{$.Dir}}{{end}}"}
	for _, setting := range build.Settings {
		if setting.Key == "-tags" {
			args = append(args, "-tags", setting.Value)
		}
	}
	list := exec.Command("go", append(args, build.Path)...)
	list.Stderr = os.Stderr
	listed, err := list.Output()
	if err != nil {
		return nil, err
	}
	linked := map[string][]string{}
	for line := range strings.Lines(string(listed)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		module, root := fields[0], fields[1]
		for folder := fields[2]; len(folder) >= len(root); folder = filepath.Dir(folder) {
			linked[module] = append(linked[module], folder)
		}
		slices.Sort(linked[module])
		linked[module] = slices.Compact(linked[module])
	}
	return linked, nil
}
