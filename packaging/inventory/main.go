// Command inventory writes the third-party notices and the SBOM of a built Alcove. It runs in the
// project's folder, after the bundles have been made.
package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// part is someone else's work that is in the program.
type part struct {
	name, version string
	purl          string
	// within names the part that carries this one, if Alcove does not take it in itself.
	within  string
	licence string // an SPDX expression
	texts   []text
}

type text struct{ file, words string }

// subject is the program that is described.
type subject struct {
	version string
	digest  [sha256.Size]byte
	made    time.Time
}

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: inventory PROGRAM FOLDER")
		os.Exit(2)
	}
	if err := write(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "inventory:", err)
		os.Exit(1)
	}
}

func write(program, folder string) error {
	alcove, err := identify(program)
	if err != nil {
		return err
	}
	build, err := buildinfo.ReadFile(program)
	if err != nil {
		return err
	}
	modules, errModules := goParts(build)
	packages, errPackages := npmParts()
	if err := errors.Join(errModules, errPackages); err != nil {
		return err
	}
	parts := slices.Concat(modules, packages)
	bill, err := sbom(alcove, parts)
	return errors.Join(err,
		os.WriteFile(filepath.Join(folder, "THIRD-PARTY-NOTICES.txt"), notices(alcove, parts), 0o644),
		os.WriteFile(filepath.Join(folder, "sbom.spdx.json"), bill, 0o644))
}

func identify(program string) (subject, error) {
	content, err := os.ReadFile(program)
	if err != nil {
		return subject{}, err
	}
	said, err := exec.Command(program, "version").Output()
	made := time.Now()
	if seconds, err := strconv.ParseInt(os.Getenv("SOURCE_DATE_EPOCH"), 10, 64); err == nil {
		made = time.Unix(seconds, 0)
	}
	return subject{strings.TrimSpace(strings.TrimPrefix(string(said), "alcove ")), sha256.Sum256(content), made}, err
}
