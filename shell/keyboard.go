package shell

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"alcove/shell/api"
	"alcove/shell/window"
)

// places ends a key of the table that stands for nine.
const places = "1…9"

// toolbarKeys would open or focus something in Chromium's cropped toolbar, or act on its own
// tab strip. Found by trying every chord in Chromium 156; see TestNoChordLosesTheKeyboard.
var toolbarKeys = keys{
	"Ctrl+Shift+D", "Ctrl+Shift+M", "Alt+E", "Alt+F", "Alt+Home", "HomePage", "Search", "New",
	"F10", "Ctrl+F6",
	"Alt+Shift+B", "Alt+Shift+C", "Alt+Shift+I", "Alt+Shift+R", "Alt+Shift+W", "Alt+Shift+X", "Alt+Shift+Z",
}

// pageKeys are Chromium's own, and mean the page even while the chrome has the keyboard.
var pageKeys = keys{
	"Ctrl+F", "Ctrl+G", "Ctrl+Shift+G", "F3", "Shift+F3", "Ctrl+P", "Ctrl+S", "Ctrl+O", "Ctrl+U",
	"Ctrl+=", "Ctrl+Shift+=", "Ctrl+-", "Ctrl+0", "F12", "Ctrl+Shift+I", "Ctrl+Shift+J",
}

// decidingKeys can make the chrome give the keyboard back, so the keys after them wait.
var decidingKeys = keys{"Enter", "Alt+Enter", "Ctrl+Enter", "Escape", "Tab", "Shift+Tab"}

// Key implements window.Owner.
func (c *chrome) Key(key window.Key) {
	c.followFocus()
	request, polite, bound := c.app.preferences().keys.forKey(key.Chord)
	_, wasPolite, wasBound := c.app.commands.forKey(key.Chord)
	switch {
	case bound && polite && key.InPage:
		c.guard().offer(key, func() { c.runKey(request) })
	case bound:
		c.runKey(request)
	case wasPolite && key.InPage:
		c.guard().offer(key, func() {})
	case wasBound || slices.Contains(toolbarKeys, key.Chord): // Chromium would act on a key that was given up
	case key.InPage && key.Chord == "Tab":
		c.guard().pass(key, func() { c.cue(api.FirstControl) })
	case key.InPage && key.Chord == "Shift+Tab":
		c.guard().pass(key, func() { c.cue(api.LastControl) })
	case key.InPage:
		if key.Pass(); key.Chord != "" {
			c.touched()
		}
	case slices.Contains(pageKeys, key.Chord):
		c.frame.FocusPage()
		key.Pass()
	case slices.Contains(decidingKeys, key.Chord):
		c.expectKey()
		key.Pass()
	default:
		key.Pass()
	}
}

func (c *chrome) runKey(request api.Request) {
	c.within(closeWait+turnWait, func() {
		_, err := c.app.run(c.life, request)
		// A shortcut with nothing to act on does nothing, as in every browser.
		if err != nil && c.life.Err() == nil && !errors.Is(err, errNoTab) && !errors.Is(err, errNoThread) {
			c.app.report(err)
		}
		c.draw() // the next key is for whatever shows now
	})
}

// forKey finds the command that a chord is bound to.
func (t table) forKey(chord string) (request api.Request, polite, bound bool) {
	for _, command := range t {
		if polite = slices.Contains(command.PoliteKeys, chord); polite || slices.Contains(command.Keys, chord) {
			return api.Request{Command: command.Name}, polite, true
		}
	}
	for _, command := range t {
		request = api.Request{Command: command.Name}
		for _, key := range command.Keys {
			modifiers, numbered := strings.CutSuffix(key, places)
			if digit, ok := strings.CutPrefix(chord, modifiers); numbered && ok && len(digit) == 1 && digit >= "1" && digit <= "9" {
				request.Args, _ = json.Marshal(api.Position{Position: int(digit[0] - '0')})
				return request, false, true
			}
		}
	}
	return api.Request{}, false, false
}
