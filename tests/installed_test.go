//go:build installed

// These tests are `make test-install`. They use what `make dist` has built, install the .deb on
// this machine for a while, and build a clone with empty caches.

package tests

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"alcove/tests/model"
	"alcove/tests/rig"
)

func packaged(t *testing.T, kind string) string {
	found, _ := filepath.Glob(filepath.Join(rig.Root(), "dist", "alcove-*."+kind))
	if len(found) != 1 {
		t.Fatalf("dist has %q; run make dist", found)
	}
	return found[0]
}

func asRoot(args ...string) *exec.Cmd {
	if os.Geteuid() != 0 {
		args = append([]string{"sudo"}, args...)
	}
	return exec.Command(args[0], args[1:]...)
}

// doesItsMainJob runs an installed program as an ordinary user, with nothing of the checkout.
func doesItsMainJob(t *testing.T, installed string) {
	built := program
	program = installed
	t.Cleanup(func() { program = built })
	a, d := onDesktop(t, "openbox", 1)
	a.asOrdinaryUser()
	doMainJob(a, d, func(steps ...model.Step) (*model.Server, string) {
		server, _ := a.withModel(steps...)
		codex := rig.Folder(t)
		a.set("ALCOVE_CODEX", filepath.Join(codex, "node_modules/@openai/codex/bin/codex.js"), "CODEX_HOME", codex)
		t.Cleanup(a.quit) // before that folder is removed
		rig.Check(t, os.CopyFS(filepath.Join(codex, "node_modules/@openai"), os.DirFS(filepath.Join(rig.Root(), "node_modules/@openai"))))
		server.Configure(codex, model.Ready)
		ordinaryUser(t, codex, filepath.Join(codex, "config.toml"))
		return server, codex
	})
	if user := a.does("grep", "^Uid:", "/proc/"+strconv.Itoa(a.status().PID)+"/status"); strings.Fields(user)[1] == "0" {
		t.Error("it ran as root")
	}
	a.set("XDG_DATA_DIRS", filepath.Join(installed, "../../share"), "PATH", "/usr/bin:/bin")
	wantWords(t, a.run("default-browser", "--set"), "Alcove is the default browser")
}

func TestInstalledFromTheDeb(t *testing.T) {
	if exec.Command("dpkg", "--status", "alcove").Run() == nil {
		t.Fatal("this machine has Alcove's package installed, and the test would remove it")
	}
	t.Cleanup(func() {
		mustRun(t, asRoot("dpkg", "--purge", "alcove"))
		for _, path := range []string{"/usr/bin/alcove", "/usr/share/doc/alcove", "/usr/share/applications/alcove.desktop"} {
			if _, err := os.Stat(path); err == nil {
				t.Errorf("removing the package left %s", path)
			}
		}
	})
	mustRun(t, asRoot("apt-get", "install", "--yes", "--no-install-recommends", packaged(t, "deb")))
	mustRun(t, exec.Command("desktop-file-validate", "/usr/share/applications/alcove.desktop"))
	doesItsMainJob(t, "/usr/bin/alcove")
}

func TestInstalledFromAClone(t *testing.T) {
	home := rig.Folder(t)
	origin := filepath.Join(home, "alcove.git")
	mustRun(t, exec.Command("git", "clone", "--quiet", "--bare", "--no-local", rig.Root(), origin))
	user := ordinaryUser(t, home)
	mustRun(t, exec.Command("chown", "-R", "--reference", home, origin))
	// The user has no files of their own, but reaches the registries as this one does.
	env := append(os.Environ(), "HOME="+home, "GOFLAGS=-modcacherw", "GOPATH=", "GOCACHE=", "GOMODCACHE=", "MAKEFLAGS=", "PREFIX=", "DESTDIR=",
		"XDG_CACHE_HOME=", "XDG_CONFIG_HOME=", "XDG_DATA_HOME=",
		"GOPROXY="+mustRun(t, exec.Command("go", "env", "GOPROXY")),
		"npm_config_registry="+mustRun(t, exec.Command("npm", "config", "get", "registry")))
	do := func(name string, args ...string) string {
		cmd := exec.Command(name, args...)
		cmd.Dir, cmd.Env, cmd.SysProcAttr = home, env, &syscall.SysProcAttr{Credential: user}
		return mustRun(t, cmd)
	}

	do("git", "clone", "--quiet", "file://"+origin, "alcove")
	do("make", "-C", "alcove", "install")
	if changed := do("git", "-C", "alcove", "status", "--porcelain"); changed != "" {
		t.Errorf("installing changed the clone: %s", changed)
	}
	do("rm", "-rf", "alcove")
	t.Run("without the clone", func(t *testing.T) { doesItsMainJob(t, filepath.Join(home, ".local/bin/alcove")) })

	do("git", "clone", "--quiet", "file://"+origin, "alcove")
	do("make", "-C", "alcove", "uninstall")
	if left := do("find", ".local", "-iname", "*alcove*"); left != "" {
		t.Errorf("uninstalling left %s", left)
	}
}

func TestInstalledFilesAreTheSameFromEveryPackage(t *testing.T) {
	sums := exec.Command("sha256sum", "--check", "--strict", "SHA256SUMS")
	sums.Dir = filepath.Join(rig.Root(), "dist")
	wantWords(t, mustRun(t, sums), ".deb: OK", ".rpm: OK", ".tar.gz: OK", ".spdx.json: OK")

	a := newAlcove(t)
	a.does("mkdir", "unpacked", "rpm")
	a.does("tar", "--extract", "--strip-components=1", "--directory=unpacked", "--file", packaged(t, "tar.gz"))
	a.does("env", "PREFIX=/usr", "DESTDIR=tarball", "unpacked/install.sh")
	a.does("dpkg-deb", "--extract", packaged(t, "deb"), "deb")
	a.does("rpm", "--checksig", "--nosignature", packaged(t, "rpm"))
	extract := a.command(context.Background(), "tar", "--extract", "--gzip", "--directory=rpm")
	convert := exec.Command("rpm2archive", "-")
	file, err := os.Open(packaged(t, "rpm"))
	rig.Check(t, err)
	defer file.Close()
	convert.Stdin = file
	archive, err := convert.Output()
	rig.Check(t, err)
	extract.Stdin = bytes.NewReader(archive)
	mustRun(t, extract)

	// Each has the entry, the notices and zsh's file where, or as, its system wants them.
	for _, kind := range []string{"deb", "rpm"} {
		a.does("diff", "--recursive", "--exclude=alcove.desktop", "--exclude=copyright", "--exclude=zsh", "tarball", kind)
		a.does("desktop-file-validate", kind+"/usr/share/applications/alcove.desktop")
		wantWords(t, a.does(kind+"/usr/bin/alcove", "version"), "alcove ")
	}
	wantWords(t, a.does("rpm", "--query", "--requires", "--package", packaged(t, "rpm")), "(chromium or ", "xdg-utils", "libc.so.6(GLIBC_2.")
	for line := range strings.Lines(a.does("objdump", "--private-headers", "deb/usr/bin/alcove")) {
		if strings.Contains(line, "NEEDED") && !strings.Contains(line, "libc.so") && !strings.Contains(line, "libm.so") {
			t.Errorf("the packages depend on no library but glibc, and the program has %s", line)
		}
	}
}
