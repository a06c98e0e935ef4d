package desktop

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"

	xp "github.com/jezek/xgb/xproto"
	"golang.org/x/image/draw"
)

const (
	longestSide = 1600
	maskMargin  = 8 // toolkits misplace a field by the width of their window's border
)

// shrinkage is how many of the screen's pixels make one of a window's screenshot.
func shrinkage(bounds image.Rectangle) int {
	return max(1, (max(bounds.Dx(), bounds.Dy())+longestSide-1)/longestSide)
}

// Screenshot gives a JPEG of the window and its menus. Password fields, and other windows that cover it, are black.
func (t *Target) Screenshot(ctx context.Context) ([]byte, image.Point, error) {
	t.raise(ctx, t.uncovered)
	now, err := t.Settle(ctx)
	if err != nil {
		return nil, image.Point{}, err
	} else if now.Partial {
		return nil, image.Point{}, errors.New("the window holds too much for Alcove to find its password fields, so it takes no screenshot")
	}
	bounds := t.display.bounds(t.handle)
	var secrets []image.Rectangle
	for _, e := range now.Elements {
		if e.password {
			if secrets = append(secrets, t.place(ctx, e)); secrets[len(secrets)-1].Empty() {
				return nil, image.Point{}, errors.New("the program does not say where its password field is, so Alcove takes no screenshot")
			}
		}
	}
	picture := image.NewRGBA(bounds)
	if err := t.display.frozen(func() error { return t.paint(picture) }); err != nil {
		return nil, image.Point{}, err
	}
	for _, secret := range secrets {
		draw.Draw(picture, secret.Inset(-maskMargin), image.Black, image.Point{}, draw.Src)
	}
	small := image.NewRGBA(image.Rectangle{Max: bounds.Size().Div(shrinkage(bounds))})
	draw.BiLinear.Scale(small, small.Bounds(), picture, bounds, draw.Src, nil)
	var file bytes.Buffer
	err = jpeg.Encode(&file, small, &jpeg.Options{Quality: 80})
	return file.Bytes(), small.Bounds().Size(), err
}

func (t *Target) paint(picture *image.RGBA) error {
	d := t.display
	layers, shown := d.above(t.handle)
	if !shown || d.bounds(t.handle) != picture.Bounds() {
		return errors.New("the window is hidden or moving; try again")
	}
	if err := d.copyWindow(picture, t.handle); err != nil {
		return err
	}
	for _, l := range layers {
		if !t.owns(l) || d.copyWindow(picture, l.window) != nil {
			draw.Draw(picture, l.bounds, image.Black, image.Point{}, draw.Src)
		}
	}
	return nil
}

func (d *display) copyWindow(picture *image.RGBA, w xp.Window) error {
	bounds := d.bounds(w)
	part := bounds.Intersect(picture.Bounds()).Intersect(d.bounds(d.root))
	if part.Empty() {
		return nil
	}
	from := part.Min.Sub(bounds.Min)
	reply, err := xp.GetImage(d.x, xp.ImageFormatZPixmap, xp.Drawable(w), int16(from.X), int16(from.Y), uint16(part.Dx()), uint16(part.Dy()), 1<<32-1).Reply()
	if err != nil {
		return err
	}
	if reply.Depth != 24 && reply.Depth != 32 {
		return errors.New("screenshots need a display of 24-bit colour")
	}
	draw.Draw(picture, part, &image.RGBA{Pix: swapRedAndBlue(reply.Data), Stride: 4 * part.Dx(), Rect: part}, part.Min, draw.Src)
	return nil
}

// swapRedAndBlue turns X11's pixels into Go's, or back, in place, and makes them opaque.
func swapRedAndBlue(pixels []byte) []byte {
	for i := 0; i+3 < len(pixels); i += 4 {
		pixels[i], pixels[i+2], pixels[i+3] = pixels[i+2], pixels[i], 0xff
	}
	return pixels
}
