package shell

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/shell/server"
	"alcove/shell/window"
	"alcove/ui"
)

// caller is how a program that needs the person's grant wants it asked for.
type caller struct {
	headless  bool // it wants no window opened
	noRefocus bool
	job       string // a task's prompt
}

func (a *App) noteFocus(by caller) (giveBack func(from ...uint32)) {
	if desktop := a.currentDesktop(); desktop != nil && !by.noRefocus {
		return desktop.NoteFocus()
	}
	return func(...uint32) {}
}

// askForGrant asks in the window, or with none in a small one. The keyboard then goes back to where it was.
func (a *App) askForGrant(ctx context.Context, approval api.Approval, by caller) api.Answer {
	desktop := a.currentDesktop()
	if desktop == nil {
		return api.Answer{}
	}
	if by.job != "" {
		approval.Note = strings.TrimSpace(fmt.Sprintf("%s The task begins: %.120s", approval.Note, strings.Join(strings.Fields(by.job), " ")))
	}
	giveBack := a.noteFocus(by)
	if a.currentWindow() != nil || by.headless {
		answer := a.ask(ctx, approval)
		if answer.ID != "" {
			giveBack()
		}
		return answer
	}

	select {
	case a.askingAlone <- struct{}{}:
		defer func() { <-a.askingAlone }()
	case <-ctx.Done():
		return api.Answer{}
	}
	q, withdraw := a.pose(approval)
	defer withdraw()
	w := &askWindow{app: a, question: q}
	defer w.close()
	defer giveBack()
	if err := w.open(ctx, desktop); err != nil {
		if ctx.Err() == nil {
			a.report(err)
		}
		return api.Answer{}
	}
	return a.awaitAnswer(ctx, q, w.webview.Ended())
}

// askWindow shows one question, and can do nothing but answer it.
type askWindow struct {
	app      *App
	question *question
	frame    window.View
	server   *server.Server
	webview  *window.Webview
}

func (w *askWindow) open(ctx context.Context, desktop window.Screen) (err error) {
	a := w.app
	a.opening.Lock()
	if w.server, err = a.newServer(w); err == nil {
		w.server.Serve(ui.Files())
		a.change(func() { a.askServer = w.server })
	}
	a.opening.Unlock()
	if err != nil {
		return err
	}
	w.frame = desktop.OpenPrompt(w, "Alcove asks")
	if w.webview, err = a.openWebview(ctx, w.frame, w.server, "/#ask"); err == nil {
		w.frame.FitPrompt()
	}
	return err
}

func (w *askWindow) close() {
	if w.server == nil {
		return
	}
	w.frame.Close()
	if w.webview != nil {
		w.webview.Close()
	}
	w.app.opening.Lock()
	defer w.app.opening.Unlock()
	w.app.change(func() { w.app.askServer = nil })
	w.server.Close()
}

// Connected implements server.Backend.
func (w *askWindow) Connected() {
	a := w.app
	state := a.state(a.activeSpace(), a.preferences())
	state.Approvals = []api.Approval{w.question.Approval}
	w.server.Send(api.Message{State: &state})
}

// Receive implements server.Backend.
func (w *askWindow) Receive(request api.Request) {
	var err error = problem.Bad("this window can only answer its question")
	if request.Command == "approval.answer" {
		_, err = w.app.run(context.WithValue(w.app.life, fromWindowKey{}, w), request)
	}
	w.server.Send(api.Message{Reply: new(reply(request, api.None{}, err))})
}

// Icon implements server.Backend.
func (w *askWindow) Icon(context.Context, string, string) ([]byte, error) {
	return nil, fs.ErrNotExist
}

// Key implements window.Owner. Any other shortcut would be Chromium's.
func (w *askWindow) Key(key window.Key) {
	if key.Chord == "Escape" {
		w.CloseRequested()
	} else if slices.Contains([]string{"Tab", "Shift+Tab", "Enter", "Space", "Up", "Down"}, key.Chord) {
		key.Pass()
	}
}

// CloseRequested implements window.Owner.
func (w *askWindow) CloseRequested() { w.question.give(api.Answer{}) }

// Ready implements window.Owner.
func (w *askWindow) Ready() {}

// PagePressed implements window.Owner.
func (w *askWindow) PagePressed() {}

// StateChanged implements window.Owner.
func (w *askWindow) StateChanged() {}
