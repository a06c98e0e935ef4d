package desktop

import (
	"fmt"
	"image"
	"image/color"

	xp "github.com/jezek/xgb/xproto"
	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"alcove/agent/page"
)

const bannerTitle = "Alcove: an agent is using the desktop"

var bannerColour = color.RGBA{0xf5, 0xb8, 0x41, 0xff}

// banner is the strip at the top of the screen that says that an agent is at work. While it is up,
// the stop key works in every program. It is drawn here because it must be up before the first action.
type banner struct {
	display *display
	window  xp.Window
	hint    string
	text    string
	ended   chan struct{}
}

func newBanner(stopKey string, stop func()) (*banner, error) {
	d, err := openDisplay()
	if err != nil {
		return nil, err
	}
	b := &banner{display: d, hint: "Click here to stop it.", ended: make(chan struct{})}
	if b.window, err = xp.NewWindowId(d.x); err != nil {
		d.close()
		return nil, err
	}
	xp.CreateWindow(d.x, 0, b.window, d.root, 0, 0, 1, 1, 0, xp.WindowClassInputOutput, 0,
		xp.CwOverrideRedirect|xp.CwEventMask, []uint32{1, xp.EventMaskButtonPress})
	xp.ChangeProperty(d.x, xp.PropModeReplace, b.window, xp.AtomWmName, xp.AtomString, 8, uint32(len(bannerTitle)), []byte(bannerTitle))
	if b.grab(stopKey) {
		b.hint = "Press " + stopKey + " or click here to stop it."
	}
	go b.listen(stop)
	return b, nil
}

// grab fails if the desktop uses that key itself.
func (b *banner) grab(key string) bool {
	d := b.display
	chords, err := page.ParseKeys(key)
	if err != nil {
		return false
	}
	s, strokeErr := strokeOf(chords[0])
	keys, keysErr := d.keymap()
	code, shift, found := keys.find(s.symbol)
	if strokeErr != nil || keysErr != nil || !found {
		return false
	}
	for _, locks := range []uint16{0, xp.ModMaskLock, xp.ModMask2, xp.ModMaskLock | xp.ModMask2} {
		if xp.GrabKeyChecked(d.x, false, d.root, s.modifiers|shift|locks, code, xp.GrabModeAsync, xp.GrabModeAsync).Check() != nil {
			return false
		}
	}
	return true
}

func (b *banner) listen(stop func()) {
	defer close(b.ended)
	for {
		switch event, err := b.display.x.WaitForEvent(); event.(type) {
		case xp.KeyPressEvent, xp.ButtonPressEvent:
			stop()
		case nil:
			if err == nil {
				return
			}
		}
	}
}

// show returns once the banner is on top.
func (b *banner) show(program string) error {
	d := b.display
	if text := fmt.Sprintf("Alcove: an agent is using %.40s. %s", program, b.hint); text != b.text {
		if err := b.write(text); err != nil {
			return err
		}
		b.text = text
	}
	xp.ConfigureWindow(d.x, b.window, xp.ConfigWindowStackMode, []uint32{xp.StackModeAbove})
	return xp.MapWindowChecked(d.x, b.window).Check()
}

// write makes the text the window's background, which the server redraws by itself.
func (b *banner) write(text string) error {
	d := b.display
	screen := d.bounds(d.root)
	picture, err := lettered(text, max(14, float64(min(screen.Dx(), screen.Dy()))/75))
	if err != nil {
		return err
	}
	width, height := uint16(picture.Rect.Dx()), picture.Rect.Dy()
	pixmap, _ := xp.NewPixmapId(d.x) // show hears of a closed connection
	pen, _ := xp.NewGcontextId(d.x)
	xp.CreatePixmap(d.x, d.screen.RootDepth, pixmap, xp.Drawable(d.root), width, uint16(height))
	xp.CreateGC(d.x, pen, xp.Drawable(pixmap), 0, nil)
	for y := range height { // a request has a size limit
		row := swapRedAndBlue(picture.Pix[y*picture.Stride:][:picture.Stride])
		xp.PutImage(d.x, xp.ImageFormatZPixmap, xp.Drawable(pixmap), pen, width, 1, 0, int16(y), 0, d.screen.RootDepth, row)
	}
	xp.ChangeWindowAttributes(d.x, b.window, xp.CwBackPixmap, []uint32{uint32(pixmap)})
	xp.ConfigureWindow(d.x, b.window, xp.ConfigWindowX|xp.ConfigWindowWidth|xp.ConfigWindowHeight,
		[]uint32{uint32(max(0, screen.Dx()-int(width)) / 2), uint32(width), uint32(height)})
	xp.ClearArea(d.x, false, b.window, 0, 0, 0, 0)
	xp.FreeGC(d.x, pen)
	xp.FreePixmap(d.x, pixmap)
	return nil
}

func lettered(text string, size float64) (*image.RGBA, error) {
	typeface, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return nil, err
	}
	defer face.Close()
	margin := int(size)
	picture := image.NewRGBA(image.Rect(0, 0, font.MeasureString(face, text).Ceil()+2*margin, 2*margin))
	draw.Draw(picture, picture.Rect, image.NewUniform(bannerColour), image.Point{}, draw.Src)
	(&font.Drawer{Dst: picture, Src: image.Black, Face: face, Dot: fixed.P(margin, margin*4/3)}).DrawString(text)
	return picture, nil
}

func (b *banner) close() {
	select {
	case <-b.ended: // with the display
	default:
		b.display.close()
		<-b.ended
	}
}
