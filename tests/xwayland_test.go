package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"alcove/tests/rig"
)

// underSway gives a new home in a Wayland session. Sway has its screen in a window that fills an
// Xvfb, so keys and clicks reach Alcove as a real keyboard's do: through the compositor.
func underSway(t *testing.T) (*alcove, *desktop) {
	outer := newDesktop(t, "openbox", 1)
	runtime := rig.Folder(t)
	d := &desktop{t: t, scale: 1, outer: outer, user: ordinaryUser(t, runtime)} // sway refuses root
	d.env = append(slices.Clone(outer.env), "HOME="+runtime, "XDG_RUNTIME_DIR="+runtime,
		"XDG_SESSION_TYPE=wayland", "XDG_CURRENT_DESKTOP=sway", "WLR_BACKENDS=x11", "WLR_RENDERER=pixman")
	config := filepath.Join(runtime, "config")
	rig.Check(t, os.WriteFile(config, []byte("xwayland force\nexec env > ~/env.new && mv ~/env.new ~/env\n"), 0o644))
	d.keepRunning(d.command("sway", "--config", config))
	rig.Until(t, "sway has started a program", func() bool {
		session, err := os.ReadFile(filepath.Join(runtime, "env"))
		d.env = strings.Split(strings.TrimSpace(string(session)), "\n")
		return err == nil
	})
	rig.Until(t, "sway has a screen", func() bool { return len(outer.windows()) == 1 })
	outer.run("wmctrl", "-i", "-r", outer.windows()[0], "-b", "add,fullscreen")
	rig.Until(t, "sway manages X windows on all of it", func() bool {
		root, _ := d.command("xwininfo", "-root").Output()
		return strings.Contains(string(root), fmt.Sprintf("%dx%d+0+0", screenWidth, screenHeight)) && d.command("wmctrl", "-m").Run() == nil
	})

	a := newAlcove(t).asOrdinaryUser()
	a.set("DISPLAY", d.variable("DISPLAY"), "WAYLAND_DISPLAY", filepath.Join(runtime, d.variable("WAYLAND_DISPLAY")),
		"XDG_SESSION_TYPE", "wayland", "XDG_CURRENT_DESKTOP", "sway")
	return a, d
}

func TestAlcoveWorksUnderXWayland(t *testing.T) {
	t.Parallel()
	a, d := underSway(t)
	s := newSite(t)
	p, work := s.probe("main"), s.probe("work")
	w := a.startWindow(d, p.URL)
	for _, check := range []func(*window, *site, *probe){takesMouseAndKeys, sharesTheClipboardWithWayland, opensMenus, signsInByPopUp, comesBackFromFullscreen} {
		check(w, s, p)
		w.awaitTyping(p)
	}

	w.press("alt+2")
	w.goTo("ctrl+t", work.URL)
	w.awaitTyping(work)
	w.press("alt+a")
	w.write("to the agent")
	w.await("document.activeElement.value", "to the agent")
	w.picture("xwayland")
	w.click(labelled("Spaces") + " " + labelled("Personal"))
	w.awaitTyping(p)

	w.run("swaymsg", "floating enable, resize set 1000 640, move position center")
	rig.Until(t, "it floats", func() bool { return w.boundsOf(w.id).width <= 1000 })
	w.awaitPage(p)
	before := w.boundsOf(w.id)
	w.drag(w.box(`[data-grip="se"]`).centre(), func() bool { return w.boundsOf(w.id).width < before.width-20 })
	p.eval(`field.value = ""`)
	takesMouseAndKeys(w, s, p)
}

func sharesTheClipboardWithWayland(w *window, _ *site, p *probe) {
	p.eval(`field.value = "from the page"`)
	w.press("ctrl+a", "ctrl+c")
	rig.Becomes(w.t, "Wayland's clipboard", "from the page", func() string {
		text, _ := w.command("wl-paste", "--no-newline").Output()
		return string(text)
	})
	w.keepRunning(w.command("wl-copy", "--foreground", "from Wayland"))
	rig.Becomes(w.t, "what is pasted", "from Wayland", func() string {
		w.press("ctrl+a", "ctrl+v")
		return p.eval("field.value")
	})
}

// It follows a pop-up, behind which the page has been hidden once.
func comesBackFromFullscreen(w *window, _ *site, p *probe) {
	p.eval(`(video.onclick = () => video.requestFullscreen(), window.hidings = 0, document.onvisibilitychange = () => hidings++)`)
	w.mouse(w.inPage(p, "video"), "click", "1")
	p.await(`[document.fullscreenElement?.id, innerWidth, innerHeight].join()`, fmt.Sprintf("video,%d,%d", screenWidth, screenHeight))
	w.press("Escape")
	w.awaitState(w.id, "FULLSCREEN", false)
	w.awaitPage(p)
	if hidings := p.eval("hidings"); hidings != "0" {
		w.t.Errorf("the page's visibility changed %s times", hidings)
	}
}
