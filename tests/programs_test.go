package tests

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"alcove/tests/model"
	"alcove/tests/rig"
)

const desktopOn = "[desktop]\nenabled = true\n"

// withAccessibility starts the real AT-SPI bus, for Alcove and for the desktop's programs.
func (a *alcove) withAccessibility(d *desktop) *bus {
	b := newBus(a.t)
	a.set("DBUS_SESSION_BUS_ADDRESS", b.address)
	d.env = append(d.env, "DBUS_SESSION_BUS_ADDRESS="+b.address, "GSETTINGS_BACKEND=memory", "GTK_THEME=Adwaita")
	d.keepRunning(d.command("/usr/libexec/at-spi-bus-launcher", "--launch-immediately"))
	rig.Until(a.t, "the accessibility bus is up", func() bool {
		return b.Object("org.a11y.Bus", "/org/a11y/bus").Call("org.a11y.Bus.GetAddress", 0).Err == nil
	})
	return b
}

// open runs a program until its window has the keyboard, and gives what it has printed since.
func (d *desktop) open(cmd *exec.Cmd) (window string, printed func() string) {
	before := d.windows()
	output, err := os.CreateTemp(d.variable("HOME"), "")
	rig.Check(d.t, err)
	defer output.Close()
	cmd.Stdout = output
	d.keepRunning(cmd)
	rig.Until(d.t, cmd.Path+" has the keyboard", func() bool {
		window = d.activeWindow()
		return slices.Contains(d.windows(), window) && !slices.Contains(before, window)
	})
	return window, func() string {
		content, _ := os.ReadFile(output.Name())
		return strings.TrimSpace(string(content))
	}
}

func idOf(window string) string { return "w" + strings.TrimPrefix(window, "0x") }

func (d *desktop) awaitBanner(want bool) {
	d.t.Helper()
	rig.Becomes(d.t, "the banner is up", want, func() bool {
		info, _ := d.command("xwininfo", "-name", "Alcove: an agent is using the desktop").Output()
		return strings.Contains(string(info), "IsViewable")
	})
}

// granted makes a call that asks in the small window, and says yes.
func (c *client) granted(a *alcove, d *desktop, question, tool string, args model.Args) string {
	c.t.Helper()
	call := c.begin(tool, args)
	w := a.smallWindow(d)
	w.awaitText(labelled("Approval"), question)
	w.click(labelled("Allow in this task"))
	reply := c.finish(call)
	if reply.IsError {
		c.t.Fatal(reply.text())
	}
	return reply.text()
}

// blackShare is the part of a window's screenshot that is black.
func (c *client) blackShare(window string) float64 {
	c.t.Helper()
	reply := c.finish(c.begin("desktop_screenshot", model.Args{"window": idOf(window)}))
	if reply.IsError {
		c.t.Fatal(reply.text())
	}
	picture, err := jpeg.Decode(bytes.NewReader(reply.Content[1].Data))
	rig.Check(c.t, err)
	black, size := 0, picture.Bounds().Size()
	for i := range size.X * size.Y {
		if r, g, b, _ := picture.At(i%size.X, i/size.X).RGBA(); r+g+b < 0x1800 {
			black++
		}
	}
	return float64(black) / float64(size.X*size.Y)
}

func TestDoctorSaysWhyDesktopControlCannotWork(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	a.set("ALCOVE_CHROMIUM", "/bin/false") // the other checks may fail, and sooner
	verdict := func() string {
		return regexp.MustCompile(`.*desktop.*(\n.*fix:.*)?`).FindString(a.try("doctor").stdout)
	}
	wantWords(t, verdict(), "is off, and would not work", "AT-SPI")
	a.run("configure", "--desktop", "on")
	wantWords(t, verdict(), "AT-SPI", "fix: install at-spi2-core")
	a.withAccessibility(d)
	wantWords(t, verdict(), "desktop control is on")
	a.set("DISPLAY", "")
	wantWords(t, verdict(), "DISPLAY is not set")
}

func TestTheDocksAgentFillsInAGTKFormOnceItsProgramIsGranted(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	a.withAccessibility(d)
	on := func(tool, role, name string, args model.Args) model.Step {
		return func(r model.Request) model.Reply {
			args["ref"] = r.Ref(role, name)
			return model.Use(tool, args)
		}
	}
	script, _ := a.withModel(model.Answer("I have no such tool."))
	w := a.startWindow(d)
	a.run("task", "--prompt", "Look at the desktop")
	if strings.Contains(script.Latest().Body, "desktop_windows") {
		t.Error("the tools were offered while desktop control was off")
	}

	a.writeSettings(desktopOn)
	form, printed := d.open(d.command("zenity", "--entry", "--title=Parcel for Zoë", "--text=Street", "--width=100"))
	d.run("wmctrl", "-i", "-r", form, "-e", "0,100,300,-1,-1")
	d.run("wmctrl", "-i", "-a", w.id)
	look := model.Call("desktop_snapshot", model.Args{"window": idOf(form)})
	script.Then(model.Call("desktop_windows", model.Args{}), look, look,
		on("desktop_type", "textbox", "Street", model.Args{"text": "Große Straße"}),
		model.Call("desktop_press", model.Args{"window": idOf(form), "keys": "End Space Shift+n o"}),
		model.Call("desktop_type", model.Args{"window": idOf(form), "text": ". 7 東京 Ж"}),
		on("desktop_click", "button", "OK", model.Args{}), model.Echo())
	ended := a.inBackground("task", "--prompt", "Fill in the form")
	w.awaitText(labelled("Approval"), "/usr/bin/zenity")
	d.awaitBanner(false)
	if list := script.Latest().Last(); !strings.Contains(list, idOf(form)) || strings.Contains(list, "Parcel") || strings.Count(list, "[window=") != 1 {
		t.Errorf("before the grant, the list is %q", list)
	}
	w.click(labelled("Don't allow"))
	rig.Until(t, "the model hears of the no", func() bool { return strings.HasPrefix(script.Latest().Last(), "Refused") })
	w.click(labelled("Allow in this task"))
	if got := <-ended; got.code != 0 || !strings.Contains(got.stdout, "The window has closed") {
		t.Fatalf("got %+v after %q", got, script.Latest().Results)
	}
	rig.Becomes(t, "what zenity got", "Große Straße No. 7 東京 Ж", printed)
	d.awaitBanner(false)
}

func TestAClientOnTheDesktopNeverReachesWhatIsBarred(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	b := a.withAccessibility(d)
	a.refuses(4, []string{`no set of tools "mouse"`}, "mcp", "--tools", "mouse")
	c := a.mcp("--tools", "desktop", "--headless")
	c.fails("alcove configure --desktop on", "desktop_windows", nil)
	a.writeSettings(desktopOn)

	// A terminal is known by its device, whatever it is called.
	disguised, typed := filepath.Join(d.variable("HOME"), "notes"), filepath.Join(d.variable("HOME"), "typed")
	d.run("cp", "/usr/bin/xterm", disguised)
	terminal, _ := d.open(d.command(disguised, "-class", "Notes", "-name", "notes", "-geometry", "30x8+900+500", "-e", "tee", typed))
	form, printed := d.open(d.command("zenity", "--forms", "--title=Sign in", "--add-entry=User", "--add-password=Password"))
	d.write("ann\tmarmot-Qx7")
	in := func(args model.Args) model.Args { args["window"] = idOf(form); return args }
	outline := c.granted(a, d, "use this program", "desktop_snapshot", in(model.Args{}))
	if wantWords(t, outline, `"Sign in"`, `textbox "User"`, "]: ann", `textbox "Password"`, "[password]", "]: ••••••\n"); strings.Contains(outline, "marmot") {
		t.Errorf("the outline is %s", outline)
	}
	if strings.Index(outline, `textbox "User"`) > strings.Index(outline, `text "Password"`) {
		t.Errorf("the outline is not in the screen's order: %s", outline)
	}
	d.awaitBanner(true)
	masked := c.blackShare(form)
	if masked < 0.05 || masked > 0.3 {
		t.Errorf("%.2f of the screenshot is black, and only the password field should be", masked)
	}
	password := regexp.MustCompile(`ref=(d\d+)\] \[password`).FindStringSubmatch(outline)[1]
	c.fails("password field", "desktop_type", model.Args{"ref": password, "text": "guess"})
	c.fails("password field", "desktop_type", in(model.Args{"text": "guess"}))
	c.fails("the first 4 of 5", "desktop_press", in(model.Args{"keys": "Shift+Tab End a Tab b"}))
	for _, keys := range []string{"Alt+Tab", "Meta+d", "Control+Alt+t", "Alt+F2", "Alt+Shift+Tab"} {
		c.fails("shortcut of the desktop", "desktop_press", in(model.Args{"keys": keys}))
	}
	c.fails("clipboard", "desktop_press", in(model.Args{"keys": "Control+v"}))
	c.fails("no window", "desktop_type", model.Args{"window": idOf(terminal), "text": "rm\n"})
	here, there := d.boundsOf(form), d.boundsOf(terminal)
	c.fails("outside the window", "desktop_click", in(model.Args{"x": there.x - here.x + 20, "y": there.y - here.y + 20}))

	d.run("wmctrl", "-i", "-r", terminal, "-b", "add,above")
	d.run("wmctrl", "-i", "-r", terminal, "-e", fmt.Sprintf("0,%d,%d,-1,-1", here.x-40, here.y-40))
	rig.Until(t, "the terminal covers the form", func() bool { return d.boundsOf(terminal).x < here.x })
	c.fails("covers that point", "desktop_click", in(model.Args{"x": 20, "y": 20}))
	if covered := c.blackShare(form); covered < masked+0.1 {
		t.Errorf("the white terminal shows in the screenshot: %.2f is black", covered)
	}
	d.run("xdotool", "windowminimize", "--sync", terminal)

	embedded := d.command(disguised, "-class", "Notes", "-name", "notes", "-into", form, "-geometry", "4x1", "-e", "tee", typed)
	rig.Check(t, embedded.Start())
	rig.Until(t, "a terminal inside the form bars it", func() bool {
		return strings.Contains(c.finish(c.begin("desktop_snapshot", in(model.Args{}))).text(), "has a terminal")
	})
	c.fails("has a terminal", "desktop_click", in(model.Args{"x": 5, "y": 5}))
	rig.Check(t, embedded.Process.Kill())
	_ = embedded.Wait()
	rig.Until(t, "the form is in reach again", func() bool { return !c.finish(c.begin("desktop_snapshot", in(model.Args{}))).IsError })

	// A screen locker takes the keyboard without the focus, and a launcher takes one key.
	x, err := xgb.NewConnDisplay(d.variable("DISPLAY"))
	rig.Check(t, err)
	defer x.Close()
	root := xproto.Setup(x).DefaultScreen(x).Root
	const keyF6 = 72
	rig.Check(t, xproto.GrabKeyChecked(x, false, root, 0, keyF6, xproto.GrabModeAsync, xproto.GrabModeAsync).Check())
	c.fails("shortcut of the desktop", "desktop_press", in(model.Args{"keys": "F6"}))
	_, err = xproto.GrabKeyboard(x, false, root, 0, xproto.GrabModeAsync, xproto.GrabModeAsync).Reply()
	rig.Check(t, err)
	c.fails("holding the keyboard", "desktop_press", in(model.Args{"keys": "Enter"}))
	rig.Check(t, xproto.UngrabKeyboardChecked(x, 0).Check())

	c.use("desktop_click", model.Args{"ref": c.ref("button", "OK")})
	rig.Becomes(t, "what zenity got", "anna|marmot-Qx7", printed)
	if content, _ := os.ReadFile(typed); len(content) > 0 {
		t.Errorf("the terminal got %q", content)
	}

	a.start()
	a.chromeAt(d, a.chromePorts)
	d.keepRunning(d.command("env", "GCR_PERSIST=1", "/usr/libexec/gcr-prompter"))
	rig.Until(t, "the keyring's prompter is up", func() bool {
		return b.BusObject().Call("org.freedesktop.DBus.GetNameOwner", 0, "org.gnome.keyring.SystemPrompter").Err == nil
	})
	b.startKeyring()
	b.lockKeyring()
	var unlocked []dbus.ObjectPath
	var prompt dbus.ObjectPath
	rig.Check(t, b.Object(secrets, "/org/freedesktop/secrets").Call(secretService+".Unlock", 0, []dbus.ObjectPath{loginKeyring}).Store(&unlocked, &prompt))
	rig.Check(t, b.Object(secrets, prompt).Call("org.freedesktop.Secret.Prompt.Prompt", 0, "").Err)
	rig.Becomes(t, "the terminal, Alcove and the prompt are open", 3, func() int { return len(d.windows()) })
	wantWords(t, c.use("desktop_windows", nil), "No other program has a window")
	for _, window := range d.windows() {
		c.fails("no window", "desktop_snapshot", model.Args{"window": idOf(window)})
	}
}

func TestAListIsScrolledAndClickedAtDoubleScaleUntilTheStopKey(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 2)
	a.withAccessibility(d)
	a.writeSettings(desktopOn)
	zenity := func(args ...string) (string, func() string) {
		cmd := d.command("zenity", args...)
		cmd.Env = append(cmd.Env, "GDK_SCALE=2")
		return d.open(cmd)
	}
	rows := []string{"--list", "--column=Parcel", "--height=300"}
	for i := range 2000 {
		rows = append(rows, "Parcel "+strconv.Itoa(i))
	}
	list, printed := zenity(rows...)
	watcher := a.mcp("--tools", "desktop", "--headless", "--mode", "observe")
	watcher.granted(a, d, "read this program", "desktop_snapshot", model.Args{"window": idOf(list)})
	watcher.fails("Observe mode only reads", "desktop_click", model.Args{"ref": watcher.ref("button", "OK")})
	watcher.leave()
	d.awaitBanner(false)

	c := a.mcp("--tools", "browser,desktop", "--headless")
	c.granted(a, d, "use this program", "desktop_snapshot", model.Args{"window": idOf(list)})
	wantWords(t, c.use("desktop_press", model.Args{"window": idOf(list), "keys": "End"}), `"Parcel 1999"`)
	changes := c.use("desktop_scroll", model.Args{"window": idOf(list), "direction": "up", "notches": 20})
	shown := regexp.MustCompile(`\+ cell "(Parcel \d{4})"`).FindAllStringSubmatch(changes, -1)
	if len(shown) < 3 {
		t.Fatalf("after scrolling: %s", changes)
	}
	c.use("desktop_click", model.Args{"ref": c.ref("cell", shown[1][1]), "double": true})
	rig.Becomes(t, "the row that zenity got", shown[1][1], printed)

	slider, printed := zenity("--scale", "--text=Volume")
	outline := c.use("desktop_snapshot", model.Args{"window": idOf(slider)})
	wantWords(t, c.use("desktop_type", model.Args{"ref": regexp.MustCompile(`slider.*ref=(d\d+)`).FindStringSubmatch(outline)[1], "text": "42"}), ": 42")
	d.awaitBanner(true)
	d.press("ctrl+alt+s") // in zenity, with no window of Alcove's open
	d.awaitBanner(false)
	c.fails("stopped every agent", "desktop_click", model.Args{"ref": c.ref("button", "OK")})
	if printed() != "" {
		t.Error("the click went through")
	}
}

func TestNoProgramIsWorkedWhileTheVaultHoldsTheClipboard(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	a.withAccessibility(d)
	a.writeSettings(desktopOn)
	w := a.startWindow(d)
	form, printed := d.open(d.command("zenity", "--entry", "--text=Street"))
	d.run("wmctrl", "-i", "-a", w.id)
	c := a.mcp("--tools", "desktop", "--headless")
	look := c.begin("desktop_snapshot", model.Args{"window": idOf(form)})
	w.click(labelled("Allow in this task"))
	c.finish(look)

	a.runWith(passphrase, "vault", "init", "--passphrase-stdin")
	a.importLogins("Personal", "bank.test,ann,Summer2024!")
	w.press("ctrl+alt+p")
	w.awaitText(".drawer", "bank.test")
	w.write("bank\n")
	w.await("document.activeElement.ariaLabel", "Copy password")
	w.press("Return")
	rig.Becomes(t, "the clipboard", "Summer2024!", w.clipboard)
	typing := model.Args{"window": idOf(form), "text": "High Street\n"}
	c.fails("a secret from the vault on the clipboard", "desktop_type", typing)

	a.run("vault", "lock")
	rig.Becomes(t, "the clipboard after a lock", "", w.clipboard)
	c.use("desktop_type", typing)
	rig.Becomes(t, "what zenity got", "High Street", printed)
}

func TestATaskGivesBackTheKeyboardThatItTookForAProgram(t *testing.T) {
	t.Parallel()
	a, d := onDesktop(t, "openbox", 1)
	a.withAccessibility(d)
	a.writeSettings(desktopOn)
	form, _ := d.open(d.command("zenity", "--entry", "--text=Street"))
	terminal, _ := d.open(d.command("xterm", "-geometry", "30x8+0+500"))
	in := model.Args{"window": idOf(form)}
	script, _ := a.withModel(model.Call("desktop_press", model.Args{"window": idOf(form), "keys": "a b"}), model.Call("desktop_screenshot", in), model.Echo())
	ended := a.inBackground("task", "--prompt", "Type", "--out", "shots")
	w := a.smallWindow(d)
	w.awaitText(labelled("Approval"), "use this program")
	w.click(labelled("Allow in this task"))
	if got := <-ended; got.code != 0 {
		t.Fatalf("got %+v", got)
	}
	wantWords(t, script.Latest().Body, "]: ab")
	rig.Becomes(t, "the window with the keyboard", terminal, d.activeWindow)
	if shots, _ := filepath.Glob(filepath.Join(a.disk, "shots", "*.jpg")); len(shots) != 1 {
		t.Errorf("it kept %q", shots)
	}
}
