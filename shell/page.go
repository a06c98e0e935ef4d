package shell

import (
	"context"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/shell/window"
	"alcove/spaces"
)

// pageCommands are Chromium's own. From the palette, each presses the key that Chromium knows it by.
func pageCommands() table {
	return table{
		chromiums("page.find", "Find in page", window.FindKey, "Ctrl+F"),
		chromiums("page.find-next", "Find next", window.FindNextKey, "Ctrl+G", "F3"),
		chromiums("page.find-previous", "Find previous", window.FindPreviousKey, "Ctrl+Shift+G", "Shift+F3"),
		chromiums("page.zoom-in", "Zoom in", window.ZoomInKey, "Ctrl+="),
		chromiums("page.zoom-out", "Zoom out", window.ZoomOutKey, "Ctrl+-"),
		chromiums("page.zoom-reset", "Reset zoom", window.ZoomResetKey, "Ctrl+0"),
		chromiums("page.print", "Print, or save as PDF…", window.PrintKey, "Ctrl+P"),
		chromiums("page.save", "Save page as…", window.SaveKey, "Ctrl+S"),
		chromiums("page.open-file", "Open a file or PDF…", window.OpenKey, "Ctrl+O"),
		chromiums("page.source", "View page source", window.SourceKey, "Ctrl+U"),
		chromiums("page.devtools", "Developer tools (DevTools)", window.DevToolsKey, "F12", "Ctrl+Shift+I"),
		chromiums("page.console", "JavaScript console", window.ConsoleKey, "Ctrl+Shift+J"),
		// Chromium's own keys for this, F6 and Alt+Shift+A, are Alcove's.
		{Name: "page.prompt", Help: "Go to the page's permission prompt", Listed: true, Keys: keys{"Shift+F6"}, WindowOnly: true, showsPage: true, action: presses(window.PromptKey)},
	}
}

func chromiums(name, help string, stroke window.Stroke, chords ...string) Command {
	return Command{Name: name, Help: help, Listed: true, ChromiumKeys: chords, WindowOnly: true, showsPage: true, action: presses(stroke)}
}

func presses(stroke window.Stroke) action {
	return acts(func(a *App, _ context.Context, _ api.None) error {
		pressed := false
		a.withWindow(func(c *chrome) { pressed = c.frame.PressInPage(stroke) })
		if !pressed {
			return problem.New("no page is on show").WithHint("open a tab first")
		}
		return nil
	})
}

// opensPage opens a fixed address in a new tab of the active Space.
func opensPage(url string) action {
	return acts(func(a *App, ctx context.Context, _ api.None) error {
		_, err := a.activeSpace().Open(ctx, spaces.Opening{URL: url})
		return err
	})
}
