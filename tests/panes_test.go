package tests

import (
	"fmt"
	"path/filepath"
	"testing"

	"alcove/shell/api"
	frames "alcove/shell/window"
	"alcove/spaces"
	"alcove/tests/rig"
)

// passive is a frame's owner that has no shortcuts.
type passive struct{}

func (passive) Ready()             {}
func (passive) Key(key frames.Key) { key.Pass() }
func (passive) PagePressed()       {}
func (passive) StateChanged()      {}
func (passive) CloseRequested()    {}

func TestFramesShowAnyNumberOfPanesAndAPaneOutlivesItsFrame(t *testing.T) {
	d, s, dir := newDesktop(t, "i3", 1), newSite(t), rig.Folder(t)
	t.Setenv("DISPLAY", d.variable("DISPLAY"))
	t.Setenv("HOME", dir)
	t.Setenv("ALCOVE_CHROMIUM", rig.Chromium(t))
	display, err := frames.Connect()
	rig.Check(t, err)
	defer display.Close()
	manager, err := spaces.Open(t.Context(), spaces.Config{Dir: filepath.Join(dir, "spaces"), Changed: func() {}, Report: func(err error) { t.Error(err) }})
	rig.Check(t, err)
	defer manager.Close()
	manager.UseDisplay(display)

	open := func(space int, owner string) (*probe, frames.Placement) {
		p := s.probe(fmt.Sprint("page", space, owner))
		tab, err := manager.List()[space].Open(t.Context(), spaces.Opening{URL: p.URL, Owner: owner})
		rig.Check(t, err)
		return p, frames.Placement{Pane: tab.Pane, Width: 1, Height: 0.5}
	}
	top, above := open(0, "")
	bottom, below := open(0, "task")
	lone, alone := open(1, "")
	below.Y = 0.5
	whole := api.Layout{Scale: 1, Width: 100, Height: 100, Page: api.Box{Width: 100, Height: 100}}

	left := display.NewFrame(passive{}, frames.State{})
	defer left.Close()
	right := display.NewFrame(passive{}, frames.State{})
	left.Show(frames.Scene{Layout: whole, Panes: []frames.Placement{above, below}})
	right.Show(frames.Scene{Layout: whole, Panes: []frames.Placement{alone}})
	rig.Becomes(t, "windows", 2, func() int { return len(d.windows()) })
	typeAt := func(p *probe, at point, want string) {
		t.Helper()
		p.await(fmt.Sprintf(`%s && Math.abs(screenX + innerWidth/2 - %d) < 40 && Math.abs(screenY + outerHeight - innerHeight/2 - %d) < 40`, painted, at.x, at.y), "true")
		d.mouse(at, "click", "1")
		p.await("(field.focus(), document.hasFocus())", "true")
		d.write("x")
		p.await("field.value", want)
	}
	typeAt(top, point{screenWidth / 4, screenHeight / 4}, "x")
	typeAt(bottom, point{screenWidth / 4, screenHeight * 3 / 4}, "x")
	typeAt(lone, point{screenWidth * 3 / 4, screenHeight / 4}, "x")

	right.Close()
	left.Show(frames.Scene{Layout: whole, Panes: []frames.Placement{alone, below}})
	typeAt(lone, point{screenWidth / 2, screenHeight / 4}, "xx")
	top.await("document.visibilityState", "hidden")
}
