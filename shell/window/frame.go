package window

import (
	"bytes"
	"image/color"
	"image/png"
	"os"

	xp "github.com/jezek/xgb/xproto"

	"alcove/assets"
	"alcove/spaces/chromium"
)

// The smallest frame in which the chrome is usable, in CSS pixels.
const minWidth, minHeight = 560, 360

// State is a frame's standing with the window manager.
type State struct {
	// Width and Height are in the screen's pixels, as they were when it was last a plain window.
	Width      int  `json:"width"`
	Height     int  `json:"height"`
	Maximized  bool `json:"maximized"`
	Fullscreen bool `json:"-"`
	Minimized  bool `json:"-"`
	// Column is the chrome's part of Width, and zero unless the windows are side by side.
	Column int `json:"column,omitempty"`
}

// Owner hears from a frame. Only Ready and Key may block, or call the frame.
type Owner interface {
	// Ready returns once it is settled where the next key should go.
	Ready()
	// Key sees each key press first, and may pass it on. Later keys wait until it returns.
	Key(Key)
	// PagePressed says that a mouse button went down in a pane.
	PagePressed()
	StateChanged()
	CloseRequested()
}

// Frame is a top-level window. Unless it is a viewer, it has no decorations.
type Frame struct {
	desktop       *Desktop
	owner         Owner
	window, proxy xp.Window
	keys          chan keyEvent
	keysEnded     chan struct{}
	viewer        bool

	// The desktop's lock guards the rest.
	bounds rect
	state  State
	title  string
	chrome chromium.WindowID
	scene  Scene

	focused   bool
	wantsPage bool                // the keyboard is for a page, as soon as one shows
	chosen    chromium.WindowID   // the page, if several show
	hasFocus  *pane               // the pane that has been told so
	filled    bool                // a page has asked for the whole screen
	borrowed  bool                // the frame went fullscreen only for that page
	lastPress xp.ButtonPressEvent // on a grip
	gripped   string              // the action of the grip that is held, until the drag begins
}

// NewFrame opens a frame as it was last left, or at a good size if state is zero.
func (d *Desktop) NewFrame(owner Owner, state State) *Frame {
	if state.Column > 0 { // it was left side by side, where sizes are in other pixels
		state = State{Maximized: state.Maximized}
	}
	return d.open(owner, func(f *Frame) { f.state, f.bounds = state, d.firstBounds(state) })
}

// open maps a frame, once prepare has given it its bounds.
func (d *Desktop) open(owner Owner, prepare func(*Frame)) *Frame {
	f := &Frame{
		desktop: d, owner: owner, wantsPage: true,
		keys: make(chan keyEvent, keyBacklog), keysEnded: make(chan struct{}),
	}
	go f.deliverKeys()
	d.locked(func() {
		prepare(f)
		f.window = d.createWindow(d.screen.Root, f.bounds, xp.EventMaskStructureNotify|xp.EventMaskFocusChange|xp.EventMaskPropertyChange)
		f.proxy = d.createWindow(f.window, rect{-1, -1, 1, 1}, xp.EventMaskKeyPress|xp.EventMaskKeyRelease|xp.EventMaskFocusChange)
		d.frames[f.window] = f
		f.introduce()
		// Each press waits here, to choose who gets the keyboard. The wheel is left alone.
		for button := byte(1); button <= 3; button++ {
			xp.GrabButton(d.x, false, f.window, xp.EventMaskButtonPress, xp.GrabModeSync, xp.GrabModeAsync, 0, 0, button, xp.ModMaskAny)
		}
		xp.MapWindow(d.x, f.proxy)
		xp.MapWindow(d.x, f.window)
	})
	return f
}

func (d *Desktop) firstBounds(last State) rect {
	screenWidth, screenHeight := int(d.screen.WidthInPixels), int(d.screen.HeightInPixels)
	width, height := last.Width, last.Height
	if width < minWidth || height < minHeight {
		// Going by the height keeps it on one monitor of a wide desktop.
		height = screenHeight * 88 / 100
		width = min(height*8/5, screenWidth*94/100)
	}
	width, height = min(width, screenWidth), min(height, screenHeight)
	return rect{(screenWidth - width) / 2, (screenHeight - height) / 2, width, height}
}

// introduce sets the properties that the window manager reads when the frame is mapped.
func (f *Frame) introduce() {
	const decorationsGiven, inputGiven = 1 << 1, 1 << 0
	d := f.desktop
	d.setWords(f.window, "_NET_WM_PID", "CARDINAL", uint32(os.Getpid()))
	d.setWords(f.window, "WM_HINTS", "WM_HINTS", inputGiven, 1, 0, 0, 0, 0, 0, 0, 0)
	d.setWords(f.window, "_NET_WM_ICON", "CARDINAL", iconWords()...)
	d.setAtoms(f.window, "WM_PROTOCOLS", "WM_DELETE_WINDOW")
	if f.viewer {
		f.introduceViewer()
		return
	}
	f.retitle("Alcove")
	d.setText(f.window, "WM_CLASS", "STRING", "alcove\x00Alcove\x00")
	d.setWords(f.window, "_MOTIF_WM_HINTS", "_MOTIF_WM_HINTS", decorationsGiven, 0, 0, 0, 0)
	d.setAtoms(f.window, "_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_NORMAL")
	if f.state.Maximized {
		d.setAtoms(f.window, wmState, stateMaxWidth, stateMaxHeight)
	}
	f.limitSize(1)
}

func (f *Frame) limitSize(scale float64) {
	const positionGiven, minimumGiven = 1 << 0, 1 << 4
	hints := [18]uint32{0: minimumGiven, 5: uint32(minWidth * scale), 6: uint32(minHeight * scale)}
	if f.viewer {
		hints[0], hints[1], hints[2] = hints[0]|positionGiven, uint32(f.bounds.x), uint32(f.bounds.y)
	}
	f.desktop.setWords(f.window, "WM_NORMAL_HINTS", "WM_SIZE_HINTS", hints[:]...)
}

func (f *Frame) retitle(title string) {
	if title != f.title {
		f.title = title
		f.desktop.setText(f.window, "_NET_WM_NAME", "UTF8_STRING", title)
		f.desktop.setText(f.window, "WM_NAME", "UTF8_STRING", title)
	}
}

func iconWords() []uint32 {
	icon, err := png.Decode(bytes.NewReader(assets.Icon))
	if err != nil {
		return nil
	}
	size := icon.Bounds().Size()
	words := []uint32{uint32(size.X), uint32(size.Y)}
	for y := range size.Y {
		for x := range size.X {
			c, _ := color.NRGBAModel.Convert(icon.At(x, y)).(color.NRGBA)
			words = append(words, uint32(c.A)<<24|uint32(c.R)<<16|uint32(c.G)<<8|uint32(c.B))
		}
	}
	return words
}

// Close destroys the frame. Its panes live on, parked. It must not be called from Owner.Key.
func (f *Frame) Close() {
	d := f.desktop
	d.locked(func() {
		// A pane that was not told of losing the focus ignores being given it in another frame.
		f.focused = false
		f.passFocus()
		for _, p := range d.panes {
			if p.frame == f {
				p.park()
			}
		}
		delete(d.frames, f.window)
		xp.DestroyWindow(d.x, f.window)
		d.arrangeAll() // another frame may be waiting for its pane
	})
	close(f.keys)
	<-f.keysEnded
}

// locked runs do under the desktop's lock, unless the frame has closed.
func (f *Frame) locked(do func()) {
	f.desktop.locked(func() {
		if f.desktop.frames[f.window] == f {
			do()
		}
	})
}
