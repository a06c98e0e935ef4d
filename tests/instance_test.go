package tests

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"alcove/shell/api"
	"alcove/tests/model"
	"alcove/tests/rig"
)

const nobody = 65534

// programVariable hands the built program to a test that runs itself again.
const programVariable = "ALCOVE_TEST_PROGRAM"

var program string

func TestMain(m *testing.M) {
	if start := os.Getenv(clockVariable); start != "" {
		runClocked(start)
		return
	}
	if program = os.Getenv(programVariable); program != "" {
		os.Exit(m.Run())
	}
	os.Exit(buildAndRun(m))
}

func buildAndRun(m *testing.M) int {
	dir, err := os.MkdirTemp("", "alcove-program-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	_ = os.Chmod(dir, 0o755)
	program = filepath.Join(dir, "alcove")
	if out, err := exec.Command("go", "build", "-tags", "sqlite_fts5", "-o", program, "alcove/cmd/alcove").CombinedOutput(); err != nil {
		fmt.Println(string(out), err)
		return 1
	}
	return m.Run()
}

// alcove is one throw-away home, and the commands that are run in it.
type alcove struct {
	t *testing.T
	// disk holds every folder that it is given on disk; memory is its XDG_RUNTIME_DIR.
	disk, memory, home string
	env                []string
	user               *syscall.Credential
	foreground         *exec.Cmd
}

func newAlcove(t *testing.T) *alcove {
	memory, err := os.MkdirTemp("/dev/shm", "t")
	rig.Check(t, err)
	a := &alcove{t: t, disk: rig.Folder(t), memory: memory}
	a.home = filepath.Join(a.disk, "home")
	a.set("PATH", os.Getenv("PATH"), "LANG", "C.UTF-8", "HOME", a.disk, "TMPDIR", a.disk, "XDG_RUNTIME_DIR", memory,
		"DBUS_SESSION_BUS_ADDRESS", "disabled:", "DBUS_SYSTEM_BUS_ADDRESS", "disabled:",
		"ALCOVE_HOME", a.home, "ALCOVE_CHROMIUM", rig.Chromium(t), "ALCOVE_TEST", a.disk)
	t.Cleanup(func() {
		defer os.RemoveAll(memory)
		a.quit()
	})
	return a
}

// set takes names and values in turn. The last value of a name counts.
func (a *alcove) set(pairs ...string) {
	for pair := range slices.Chunk(pairs, 2) {
		a.env = append(a.env, pair[0]+"="+pair[1])
	}
}

// asOrdinaryUser drops root, if the tests have it, so that file modes and the sandbox count.
func (a *alcove) asOrdinaryUser() *alcove {
	a.user = ordinaryUser(a.t, a.disk, a.memory)
	return a
}

// ordinaryUser is given the folders. It is nil if the tests run as one already.
func ordinaryUser(t *testing.T, folders ...string) *syscall.Credential {
	if os.Geteuid() != 0 {
		return nil
	}
	for _, folder := range folders {
		rig.Check(t, os.Chown(folder, nobody, nobody))
	}
	return &syscall.Credential{Uid: nobody, Gid: nobody}
}

func (a *alcove) withModel(script ...model.Step) (server *model.Server, codexHome string) {
	server = model.Start(a.t, script...)
	codexHome = server.Home(model.Ready)
	a.set("ALCOVE_CODEX", rig.Codex(a.t), "CODEX_HOME", codexHome)
	a.t.Cleanup(a.quit) // before Codex's home is removed
	return server, codexHome
}

func (a *alcove) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env, cmd.Dir, cmd.SysProcAttr = a.env, a.disk, &syscall.SysProcAttr{Credential: a.user}
	return cmd
}

type outcome struct {
	stdout, stderr string
	code           int
}

func (a *alcove) try(args ...string) outcome { return a.tryWith("", args...) }

func (a *alcove) tryWith(stdin string, args ...string) outcome {
	ctx, cancel := context.WithTimeout(context.Background(), 2*rig.Patience)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := a.command(ctx, program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	_ = cmd.Run()
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func (a *alcove) run(args ...string) string {
	a.t.Helper()
	got := a.try(args...)
	if got.code != 0 {
		a.t.Fatalf("alcove %q: exit %d: %s", args, got.code, got.stderr)
	}
	return got.stdout
}

// refuses checks a command's exit code, and that its error has each of the words.
func (a *alcove) refuses(code int, words []string, args ...string) {
	a.t.Helper()
	got := a.try(args...)
	if got.code != code || slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(got.stderr, w) }) {
		a.t.Errorf("alcove %q: exit %d with %q; want exit %d with %q", args, got.code, got.stderr, code, words)
	}
}

func ask[T any](a *alcove, args ...string) (value T) {
	a.t.Helper()
	rig.Check(a.t, json.Unmarshal([]byte(a.run(append([]string{"--json"}, args...)...)), &value))
	return value
}

func (a *alcove) open(url, space string) api.Tab {
	a.t.Helper()
	return ask[api.Tab](a, "tab", "open", url, "--space", space)
}

// tabs is read in many loops, so it runs the program only when that has to start an instance.
func (a *alcove) tabs() (tabs []api.Tab) {
	if a.send("tab.list", nil, &tabs) != nil {
		return ask[[]api.Tab](a, "tab", "list")
	}
	return tabs
}

// awaitTabs waits until the tabs are these, each written as "Space state title".
func (a *alcove) awaitTabs(want ...string) {
	a.t.Helper()
	rig.Becomes(a.t, "the tabs", strings.Join(want, "; "), func() string {
		var got []string
		for _, tab := range a.tabs() {
			got = append(got, tab.Space+" "+tab.State+" "+tab.Title)
		}
		return strings.Join(got, "; ")
	})
}

// start runs Alcove in the foreground, and returns once it takes commands.
func (a *alcove) start(args ...string) {
	a.t.Helper()
	a.foreground = a.command(context.Background(), program, args...)
	a.foreground.Stderr = a.t.Output()
	rig.Check(a.t, a.foreground.Start())
	rig.Until(a.t, "Alcove is running", func() bool { return a.status().Running })
}

func (a *alcove) status() api.Status { return ask[api.Status](a, "status") }

// quit also checks, in every test, that Alcove ends cleanly and leaves no process.
func (a *alcove) quit() {
	a.t.Helper()
	a.run("quit")
	if err := a.reap(); err != nil {
		a.t.Errorf("Alcove ended with %v", err)
	}
}

func (a *alcove) kill() {
	a.t.Helper()
	a.crash()
	_ = a.reap()
}

func (a *alcove) crash() {
	a.t.Helper()
	pid := a.status().PID
	if pid == 0 { // which would mean the test's own process group
		a.t.Fatal("Alcove is not running")
	}
	rig.Check(a.t, syscall.Kill(pid, syscall.SIGKILL))
}

func (a *alcove) reap() (err error) {
	a.t.Helper()
	if a.foreground != nil {
		err, a.foreground = a.foreground.Wait(), nil
	}
	rig.Becomes(a.t, "processes left", "", func() (left string) {
		for _, p := range a.processes() {
			left += p.command + "\n"
		}
		return left
	})
	return err
}

type process struct {
	pid     int
	command string
}

func (p process) matches(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool {
		word, unwanted := strings.CutPrefix(word, "!")
		return strings.Contains(p.command, word) == unwanted
	})
}

// processes finds this home's: Chromium overwrites its environment, but names its profile.
func (a *alcove) processes() (found []process) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		environment, _ := os.ReadFile(filepath.Join("/proc", entry.Name(), "environ"))
		line, _ := os.ReadFile(filepath.Join("/proc", entry.Name(), "cmdline"))
		command := strings.ReplaceAll(string(line), "\x00", " ")
		if bytes.Contains(environment, []byte("ALCOVE_TEST="+a.disk+"\x00")) ||
			strings.Contains(command, "--user-data-dir="+a.home) || strings.Contains(command, "--user-data-dir="+a.memory) {
			found = append(found, process{pid, command})
		}
	}
	return found
}

// matching gives the processes whose command line has all of the words, and none that starts with "!".
func (a *alcove) matching(words ...string) []process {
	a.t.Helper()
	found := slices.DeleteFunc(a.processes(), func(p process) bool { return !p.matches(words) })
	if len(found) == 0 {
		a.t.Fatalf("no process matches %q", words)
	}
	return found
}

func (a *alcove) signal(signal syscall.Signal, words ...string) {
	a.t.Helper()
	for _, p := range a.matching(words...) {
		_ = syscall.Kill(p.pid, signal)
	}
}
