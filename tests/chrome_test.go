package tests

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod"

	"alcove/tests/rig"
)

// window is Alcove's window on a desktop. Tests read its chrome through DevTools, and act on it
// only with the keyboard and the mouse.
type window struct {
	*desktop
	id     string
	chrome *rod.Page
}

// onDesktop gives a new home on a new desktop.
func onDesktop(t *testing.T, manager string, scale int) (*alcove, *desktop) {
	d := newDesktop(t, manager, scale)
	a := newAlcove(t)
	a.set("DISPLAY", d.variable("DISPLAY"))
	return a, d
}

func (a *alcove) startWindow(d *desktop, args ...string) *window {
	a.t.Helper()
	a.start(args...)
	return a.window(d)
}

// window waits until the chrome has drawn itself.
func (a *alcove) window(d *desktop) *window {
	a.t.Helper()
	w := a.chromeAt(d, a.chromePorts)
	rig.Becomes(a.t, "windows on the desktop", 1, func() int { return len(d.windows()) })
	w.id = d.windows()[0]
	return w
}

// chromePorts lists the files that name the debugging port of each window's chrome.
func (a *alcove) chromePorts() []string {
	files, _ := filepath.Glob(filepath.Join(a.memory, "*", "u*", "profile", "DevToolsActivePort"))
	return files
}

func (a *alcove) chromeAt(d *desktop, ports func() []string) *window {
	a.t.Helper()
	w := &window{desktop: d}
	ctx, disconnect := context.WithCancel(context.Background())
	a.t.Cleanup(disconnect)
	rig.Until(a.t, "the chrome is drawn", func() bool {
		files := ports()
		if len(files) != 1 {
			return false
		}
		content, _ := os.ReadFile(files[0])
		port, path, _ := strings.Cut(string(content), "\n")
		browser := rod.New().Context(ctx).NoDefaultDevice().ControlURL("ws://127.0.0.1:" + port + path)
		if browser.Connect() != nil {
			return false
		}
		pages, _ := browser.Pages()
		w.chrome = pages.First()
		return w.chrome != nil
	})
	w.await(`document.querySelector("[data-stage], .ask-window") !== null`, "true")
	return w
}

func (w *window) eval(expression string) string {
	value, err := w.chrome.Timeout(5 * time.Second).Eval("() => String(" + expression + ")")
	if err != nil {
		return err.Error()
	}
	return value.Value.Str()
}

func (w *window) await(expression, want string) {
	w.t.Helper()
	rig.Becomes(w.t, expression, want, func() string { return w.eval(expression) })
}

func labelled(label string) string { return fmt.Sprintf(`[aria-label=%q]`, label) }

func element(selector string) string { return fmt.Sprintf(`document.querySelector(%q)`, selector) }

func (w *window) awaitText(selector, words string) {
	w.t.Helper()
	rig.Becomes(w.t, selector, words, func() string {
		text := w.eval(element(selector) + "?.innerText")
		if strings.Contains(text, words) {
			return words
		}
		return text
	})
}

// box is where the chrome has drawn an element, in the screen's pixels.
func (w *window) box(selector string) (b bounds) {
	w.t.Helper()
	var rect string // read in one step, as the chrome may draw the element anew between two
	rig.Until(w.t, selector+" is drawn and enabled", func() bool {
		rect = w.eval(element(selector) + `?.matches(":not(:disabled)") && "at " + ` + fmt.Sprintf(rectOf, element(selector)))
		return strings.HasPrefix(rect, "at ")
	})
	b = w.scaled(strings.TrimPrefix(rect, "at "))
	frame := w.boundsOf(w.id)
	b.x, b.y = b.x+frame.x, b.y+frame.y
	return b
}

const rectOf = `(r => [r.x, r.y, r.width, r.height].map(Math.round).join(" "))(%s.getBoundingClientRect())`

func (w *window) scaled(rect string) (b bounds) {
	w.t.Helper()
	_, err := fmt.Sscan(rect, &b.x, &b.y, &b.width, &b.height)
	rig.Check(w.t, err)
	return bounds{point{b.x * w.scale, b.y * w.scale}, b.width * w.scale, b.height * w.scale}
}

func (b bounds) centre() point { return point{b.x + b.width/2, b.y + b.height/2} }

func (w *window) click(selector string) {
	w.t.Helper()
	at := w.box(selector).centre()
	// An overlay is drawn a moment before its hole is cut in the page, which until then would get the click.
	rig.Until(w.t, "the pointer reaches "+selector, func() bool {
		if w.eval(`(e => !e?.closest("[data-overlay]") || e.closest("[data-overlay]").matches(":hover"))(`+element(selector)+`)`) == "true" {
			return true
		}
		at = w.box(selector).centre()
		w.mouse(point{at.x + 1, at.y}, "mousemove_relative", "--", "-1", "0")
		return false
	})
	w.mouse(at, "click", "1")
}

// inPage is where a page's element ought to be, going by the chrome's page area alone. A click
// there misses if the pane is misplaced or its toolbar wrongly cropped.
func (w *window) inPage(p *probe, id string) point {
	w.t.Helper()
	w.awaitPage(p)
	stage, at := w.box("[data-stage]"), w.scaled(p.eval(fmt.Sprintf(rectOf, element("#"+id)))).centre()
	return point{stage.x + at.x, stage.y + at.y}
}

// awaitPage waits until a page is on show, and exactly fills the page area.
func (w *window) awaitPage(p *probe) {
	w.t.Helper()
	rig.Becomes(w.t, "the page against its area", "the same", func() string {
		area := w.eval(fmt.Sprintf(`(r => ["visible", r.width, r.height, devicePixelRatio].join())(%s.getBoundingClientRect())`, element("[data-stage]")))
		if got := p.tryEval(`[document.visibilityState, innerWidth, innerHeight, devicePixelRatio].join()`, time.Second); got != area {
			return got + " against " + area
		}
		return "the same"
	})
	p.await(painted, "true")
}

// painted holds once a page takes input: until its first paint, Chromium drops keys and clicks.
const painted = `performance.getEntriesByName("first-contentful-paint").length > 0`

// awaitTyping shows that a page has the keyboard, by typing in its field.
func (w *window) awaitTyping(p *probe) {
	w.t.Helper()
	w.awaitPage(p)
	p.await(`(field.value = "", field.focus(), document.hasFocus())`, "true")
	w.write("ok")
	p.await("field.value", "ok")
}
