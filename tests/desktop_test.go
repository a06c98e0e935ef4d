package tests

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"alcove/tests/rig"
)

// desktop is an X server of its own with a window manager, and the person's hands.
type desktop struct {
	t     *testing.T
	env   []string
	scale int
	user  *syscall.Credential // nil for the tests' own
	// outer is the desktop in which a compositor has its screen, and from which it gets its input.
	outer *desktop
}

const screenWidth, screenHeight = 1280, 800 // at scale 1

// newDesktop must be called before newAlcove, so that Alcove ends first.
func newDesktop(t *testing.T, manager string, scale int) *desktop {
	dir := rig.Folder(t)
	d := &desktop{t: t, scale: scale, env: []string{"PATH=/usr/bin:/bin", "HOME=" + dir, "XDG_RUNTIME_DIR=" + dir, "LANG=C.UTF-8"}}
	number, theirs, err := os.Pipe()
	rig.Check(t, err)
	defer number.Close()
	server := d.command("Xvfb", "-displayfd", "3", "-nolisten", "tcp", "-noreset", "-screen", "0",
		fmt.Sprintf("%dx%dx24", screenWidth*scale, screenHeight*scale))
	server.ExtraFiles = []*os.File{theirs}
	d.keepRunning(server)
	theirs.Close()
	line, err := bufio.NewReader(number).ReadString('\n')
	rig.Check(t, err)
	d.env = append(d.env, "DISPLAY=:"+strings.TrimSpace(line))

	resources := d.command("xrdb", "-nocpp", "-merge")
	resources.Stdin = strings.NewReader(fmt.Sprintf("Xft.dpi: %d\n", 96*scale))
	rig.Check(t, resources.Run())

	args := []string{}
	if manager == "i3" {
		config := filepath.Join(dir, "i3.config")
		rig.Check(t, os.WriteFile(config, []byte("# i3 config file (v4)\nfont fixed\n"), 0o600))
		args = []string{"-c", config}
	}
	d.keepRunning(d.command(manager, args...))
	rig.Until(t, manager+" is running", func() bool { return d.command("wmctrl", "-m").Run() == nil })
	return d
}

func (d *desktop) command(name string, args ...string) *exec.Cmd {
	if d.outer != nil && (name == "xdotool" || name == "import") {
		return d.outer.command(name, args...)
	}
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.SysProcAttr = d.env, &syscall.SysProcAttr{Credential: d.user}
	return cmd
}

func (d *desktop) keepRunning(cmd *exec.Cmd) {
	cmd.SysProcAttr.Setpgid = true
	rig.Check(d.t, cmd.Start())
	d.t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
		_ = cmd.Wait()
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // sway may have started another Xwayland as it ended
	})
}

func (d *desktop) run(name string, args ...string) string {
	d.t.Helper()
	out, err := d.command(name, args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("%s %q: %v: %s", name, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (d *desktop) variable(name string) string {
	for _, entry := range d.env {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

func (d *desktop) press(keys ...string) { d.run("xdotool", append([]string{"key"}, keys...)...) }
func (d *desktop) write(text string)    { d.run("xdotool", "type", "--", text) }

// pressTogether holds keys by their codes. xdotool would undo a switch of layout that they make.
func (d *desktop) pressTogether(codes ...byte) {
	d.t.Helper()
	x, err := xgb.NewConnDisplay(d.variable("DISPLAY"))
	rig.Check(d.t, err)
	defer x.Close()
	rig.Check(d.t, xtest.Init(x))
	for _, code := range codes {
		rig.Check(d.t, xtest.FakeInputChecked(x, xproto.KeyPress, code, 0, 0, 0, 0, 0).Check())
	}
	for _, code := range slices.Backward(codes) {
		rig.Check(d.t, xtest.FakeInputChecked(x, xproto.KeyRelease, code, 0, 0, 0, 0, 0).Check())
	}
}

// goTo types an address after a shortcut, with no pause for the dock to open.
func (d *desktop) goTo(shortcut, address string) {
	d.press(shortcut)
	d.write(address + "\n")
}

type point struct{ x, y int }

func (d *desktop) mouse(at point, then ...string) {
	d.run("xdotool", append([]string{"mousemove", strconv.Itoa(at.x), strconv.Itoa(at.y)}, then...)...)
}

// windows lists those that the window manager manages.
func (d *desktop) windows() []string {
	return regexp.MustCompile(`0x[0-9a-f]+`).FindAllString(d.run("xprop", "-root", "_NET_CLIENT_LIST"), -1)
}

type bounds struct {
	point
	width, height int
}

func (d *desktop) boundsOf(window string) bounds {
	info := d.run("xwininfo", "-id", window)
	number := func(label string) int {
		n, _ := strconv.Atoi(regexp.MustCompile(label + `: +(-?\d+)`).FindStringSubmatch(info)[1])
		return n
	}
	return bounds{point{number("Absolute upper-left X"), number("Absolute upper-left Y")}, number("Width"), number("Height")}
}

func (d *desktop) awaitState(window, state string, want bool) {
	d.t.Helper()
	rig.Becomes(d.t, state, want, func() bool { return strings.Contains(d.run("xprop", "-id", window, "_NET_WM_STATE"), state) })
}

// menus counts the open menus and lists, which are windows that no window manager handles.
func (d *desktop) menus() (count int) {
	for _, match := range regexp.MustCompile(`(?m)^ +(0x[0-9a-f]+) `).FindAllStringSubmatch(d.run("xwininfo", "-root", "-children"), -1) {
		info, _ := d.command("xwininfo", "-id", match[1]).Output()
		kind, _ := d.command("xprop", "-id", match[1], "_NET_WM_WINDOW_TYPE").Output()
		if strings.Contains(string(info), "IsViewable") && strings.Contains(string(kind), "MENU") {
			count++
		}
	}
	return count
}

// withJapaneseInput starts ibus with Anthy on a bus of its own, and gives the variables that reach it.
func (d *desktop) withJapaneseInput() []string {
	home := d.variable("HOME")
	bus, ibus := "unix:path="+filepath.Join(home, "bus"), "unix:path="+filepath.Join(home, "ibus")
	d.keepRunning(d.command("dbus-daemon", "--session", "--nofork", "--address="+bus))
	rig.Until(d.t, "the bus is up", func() bool { _, err := os.Stat(filepath.Join(home, "bus")); return err == nil })
	d.env = append(d.env, "DBUS_SESSION_BUS_ADDRESS="+bus, "IBUS_ADDRESS="+ibus, "GSETTINGS_BACKEND=keyfile")
	settings := filepath.Join(home, ".config", "glib-2.0", "settings")
	rig.Check(d.t, os.MkdirAll(settings, 0o700))
	rig.Check(d.t, os.WriteFile(filepath.Join(settings, "keyfile"), []byte("[org/freedesktop/ibus/engine/anthy/common]\ninput-mode=0\n"), 0o600))
	d.keepRunning(d.command("ibus-daemon", "--address="+ibus, "--panel=disable", "--emoji-extension=disable", "--config=disable"))
	rig.Until(d.t, "Anthy is chosen", func() bool {
		_ = d.command("ibus", "engine", "anthy").Run()
		engine, _ := d.command("ibus", "engine").Output()
		return strings.TrimSpace(string(engine)) == "anthy"
	})
	return []string{"GTK_IM_MODULE", "ibus", "IBUS_ADDRESS", ibus, "DBUS_SESSION_BUS_ADDRESS", bus, "XDG_CONFIG_HOME", filepath.Join(home, ".config")}
}
