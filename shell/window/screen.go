package window

import (
	"context"
	"time"

	"alcove/spaces"
	"alcove/spaces/chromium"
)

// Screen is a way of showing windows. A Desktop puts them in frames; package beside sets them side
// by side. The methods of Desktop say what each does.
type Screen interface {
	spaces.Display
	OpenFrame(Owner, State) View
	OpenViewer(Owner, Scene, Size) View
	OpenPrompt(owner Owner, title string) View
	ScaleOf(chromium.WindowID) float64
	NoteFocus() (giveBack func(from ...uint32))
	CopySecret(text string, life time.Duration)
	ClearSecret()
	Ended() <-chan struct{}
	Close()
}

// View is what the person takes for one window. The methods of Frame say what each does.
type View interface {
	OpenWebview(ctx context.Context, site Site, dir string) (*Webview, error)
	FitPrompt()
	Show(Scene)
	State() State
	Size() Size

	FocusChrome()
	FocusPage()
	Focused() bool
	PageHasKeyboard() bool
	Chosen() chromium.WindowID
	PressInPage(Stroke) bool

	Raise()
	Minimize()
	ToggleMaximized()
	ToggleFullscreen()
	Close()
}

// OpenFrame is NewFrame, for Screen.
func (d *Desktop) OpenFrame(owner Owner, state State) View { return d.NewFrame(owner, state) }

// OpenViewer is NewViewer, for Screen.
func (d *Desktop) OpenViewer(owner Owner, scene Scene, size Size) View {
	return d.NewViewer(owner, scene, size)
}

// OpenPrompt is NewPrompt, for Screen.
func (d *Desktop) OpenPrompt(owner Owner, title string) View { return d.NewPrompt(owner, title) }
