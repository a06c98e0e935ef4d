package tests

import (
	"context"
	"debug/buildinfo"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"alcove/shell/launcher"
	"alcove/tests/rig"
)

// stage lays the program out as `make install` and `make dist` do.
func stage(t *testing.T) (tree string) {
	tree = rig.Folder(t)
	mustRun(t, exec.Command("install", "-D", program, filepath.Join(tree, "bin", "alcove")))
	mustRun(t, exec.Command(filepath.Join(rig.Root(), "packaging", "stage.sh"), tree))
	return tree
}

func mustRun(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v: %s", cmd.Args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// does runs another program as this home's user.
func (a *alcove) does(name string, args ...string) string {
	a.t.Helper()
	return mustRun(a.t, a.command(context.Background(), name, args...))
}

func TestInstalling(t *testing.T) {
	t.Parallel()
	tree := stage(t)
	t.Run("links and files reach the default browser", func(t *testing.T) { linksReachTheDefaultBrowser(t, tree) })
	t.Run("any prefix works or is refused", func(t *testing.T) { anyPrefixWorksOrIsRefused(t, tree) })
	t.Run("the notices and the SBOM name what is in the program", func(t *testing.T) { inventoryIsWhole(t, tree) })
}

func linksReachTheDefaultBrowser(t *testing.T, tree string) {
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	a.asOrdinaryUser()
	// Another browser is the default, and the machine's own, with any Alcove among them, are out of sight.
	others := rig.Folder(t)
	a.set("XDG_DATA_DIRS", others, "XDG_CONFIG_DIRS", others)
	rig.Check(t, os.Symlink("/usr/share/mime", filepath.Join(others, "mime")))
	a.does("mkdir", "-p", ".local/share/applications")
	rig.Check(t, os.WriteFile(filepath.Join(a.disk, ".local/share/applications/other.desktop"), []byte("[Desktop Entry]\nType=Application\nName=Other\nExec=false %u\n"), 0o644))
	a.does("xdg-mime", "default", "other.desktop", "x-scheme-handler/http", "x-scheme-handler/https", "text/html", "application/xhtml+xml")
	a.refuses(1, []string{"not installed", "make install"}, "default-browser", "--set")

	a.does(filepath.Join(tree, "install.sh"))
	entry := filepath.Join(a.disk, ".local/share/applications/alcove.desktop")
	if got := ask[launcher.Default](a, "default-browser"); got != (launcher.Default{Browser: "other.desktop", Installed: true}) {
		t.Errorf("installing alone gives %+v", got)
	}
	a.set("BROWSER", "false")
	a.refuses(1, []string{"BROWSER", "unset it"}, "default-browser", "--set")
	a.set("BROWSER", "")

	w := a.startWindow(d)
	w.fromPalette("default browser")
	w.awaitText(labelled("Notice"), "is now the default browser")
	if got := a.does("xdg-settings", "check", "default-web-browser", "alcove.desktop"); got != "yes" {
		t.Fatalf("xdg-settings says %q", got)
	}
	wantWords(t, a.run("default-browser", "--set"), "Alcove is the default browser")
	if faults := a.does("desktop-file-validate", entry); faults != "" {
		t.Error(faults)
	}
	written, err := os.ReadFile(entry)
	rig.Check(t, err)
	class := strings.Split(d.run("xprop", "-id", w.id, "WM_CLASS"), `"`)[3]
	wantWords(t, string(written), "\nStartupWMClass="+class+"\n")

	opened := func(title string) {
		t.Helper()
		rig.Becomes(t, "the last tab", title, func() string {
			if tabs := a.tabs(); len(tabs) > 0 {
				return tabs[len(tabs)-1].Title
			}
			return ""
		})
	}
	file := func(name string) string {
		page := "<!doctype html><html><meta charset=utf-8><title>" + strings.ReplaceAll(name, "&", "&amp;") + "</title></html>"
		rig.Check(t, os.WriteFile(filepath.Join(a.disk, name), []byte(page), 0o644))
		return name
	}
	const odd = `a b #1 ?100%20 é&$(x)'";.html`
	a.does("xdg-open", s.URL+"/titled?x=1&title="+url.QueryEscape(odd)+"#end")
	opened(odd)
	for _, name := range []string{file("file " + odd), file("quit")} {
		a.does("xdg-open", name)
		opened(name)
	}
	a.does("gio", "open", file("by GIO "+odd)) // which is what xdg-open runs under GNOME
	opened("by GIO " + odd)

	// The entry's actions.
	for line := range strings.Lines(string(written)) {
		if words := strings.Fields(strings.TrimPrefix(line, "Exec=")); strings.HasPrefix(line, "Exec=") && !slices.Contains(words, "%U") {
			a.does(words[0], words[1:]...)
		}
	}
	rig.Becomes(t, "windows", 2, func() int { return len(d.windows()) })
	wantWords(t, a.run("space", "list"), "Private")

	for title, target := range map[string]string{"Cold": s.URL + "/titled?title=Cold", "cold " + odd: file("cold " + odd)} {
		a.quit()
		a.foreground = a.command(context.Background(), "xdg-open", target)
		rig.Check(t, a.foreground.Start())
		rig.Until(t, "the window is open", func() bool { return a.status().Window })
		opened(title)
	}

	a.quit()
	a.does(filepath.Join(tree, "install.sh"), "--uninstall")
	if left := a.does("find", ".local", "-iname", "*alcove*"); left != "" || ask[launcher.Default](a, "default-browser").Alcove {
		t.Errorf("uninstalling left it the default, or left %s", left)
	}
}

func anyPrefixWorksOrIsRefused(t *testing.T, tree string) {
	a := newAlcove(t).asOrdinaryUser()
	script := filepath.Join(tree, "install.sh")

	prefix := filepath.Join(a.disk, `my "apps" $HOME\`)
	a.does("env", "PREFIX="+prefix, script)
	entry := filepath.Join(prefix, "share/applications/alcove.desktop")
	if faults := a.does("desktop-file-validate", entry); faults != "" {
		t.Error(faults)
	}
	writeProgram(t, filepath.Join(prefix, "bin/alcove"), "#!/bin/sh\necho started\n")
	wantWords(t, a.does("gio", "launch", entry), "started")

	a.does("env", "PREFIX=/usr", "DESTDIR=staged", script)
	wantWords(t, a.does("cat", "staged/usr/share/applications/alcove.desktop"), "\nExec=/usr/bin/alcove -- %U\n")
	a.does("env", "PREFIX=/usr", "DESTDIR=staged", script, "--uninstall")
	if left := a.does("find", "staged", "-type", "f"); left != "" {
		t.Errorf("uninstalling left %s", left)
	}

	a.does("mkdir", "-p", "half/bin")
	a.does("mkdir", "-m", "555", "half/share")
	for words, args := range map[string][]string{
		"not an absolute path": {"PREFIX=here", script},
		"cannot write to":      {"PREFIX=~/half", script},
		"is not installed":     {script, "--uninstall"},
	} {
		if out, err := a.command(context.Background(), "env", args...).CombinedOutput(); err == nil || !strings.Contains(string(out), words) {
			t.Errorf("%q gives %v with %s", args, err, out)
		}
	}
	if left := a.does("find", "half", "-type", "f"); left != "" {
		t.Errorf("a refused install left %s", left)
	}
}

func inventoryIsWhole(t *testing.T, tree string) {
	read := func(name string) []byte {
		content, err := os.ReadFile(filepath.Join(tree, "share/doc/alcove", name))
		rig.Check(t, err)
		return content
	}
	var sbom struct {
		Packages []struct{ Name, VersionInfo, LicenseDeclared string }
	}
	rig.Check(t, json.Unmarshal(read("sbom.spdx.json"), &sbom))
	notices, licences := string(read("THIRD-PARTY-NOTICES.txt")), map[string]string{}
	for _, p := range sbom.Packages[1:] {
		licences[p.Name] = p.LicenseDeclared
		if !strings.Contains(notices, "\n"+strings.TrimSpace(p.Name+" "+p.VersionInfo)) {
			t.Errorf("the notices lack %s", p.Name)
		}
	}
	build, err := buildinfo.ReadFile(program)
	rig.Check(t, err)
	for _, module := range build.Deps {
		if licences[module.Path] == "" {
			t.Errorf("the SBOM lacks %s", module.Path)
		}
	}
	for name, want := range map[string]string{
		"SQLite": "blessing", "github.com/spf13/cobra": "Apache-2.0", "preact": "MIT", "@fontsource-variable/inter": "OFL-1.1",
		"pdfjs-dist": "Apache-2.0", "esbuild": "", "go.uber.org/goleak": "", // the last two are not shipped
	} {
		if licences[name] != want {
			t.Errorf("%s is under %q, want %q", name, licences[name], want)
		}
	}
	wantWords(t, notices, "May you do good and not evil", "The Go Authors", "SIL OPEN FONT LICENSE", "Jason Miller")
}

func TestAStartThatFailsUnseenIsToldToTheDesktop(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	n := a.withNotifications(d)
	a.set("ALCOVE_CHROMIUM", "/no/such")
	a.refuses(1, []string{"/no/such"})
	wantWords(t, n.dismissed(), "could not open", "/no/such")

	a.set("ALCOVE_CHROMIUM", rig.Chromium(t), "DISPLAY", "", "WAYLAND_DISPLAY", "none")
	a.start()
	wantWords(t, n.dismissed(), "needs XWayland")
}

// dismissed waits for one notification, takes it down, and gives the words of all so far.
func (n notifications) dismissed() string {
	n.await(1)
	rig.Check(n.t, n.daemon().Call("org.dunstproject.cmd0.NotificationCloseAll", 0).Err)
	n.await(0)
	return strings.Join(n.words(), "")
}
