package page

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

const (
	quality     = 80
	tallestShot = 8000 // CSS pixels
)

type box struct {
	Point
	Width, Height float64
}

func (b box) moved(by Point) box {
	b.X, b.Y = b.X+by.X, b.Y+by.Y
	return b
}

func (b box) holds(p Point) bool {
	return b.X <= p.X && p.X <= b.X+b.Width && b.Y <= p.Y && p.Y <= b.Y+b.Height
}

// withheld is where, in the tab's viewport, there is something that the model must not see.
type withheld struct {
	secrets   []box
	closed    []box // frames that cannot be looked into
	forbidden bool  // one of those is because the task may not
}

// survey looks between two heights of the viewport, and gives boxes relative to corner.
func (p *Page) survey(ctx context.Context, d *document, corner Point, top, bottom float64) (found withheld, err error) {
	if d.Type == pdfType {
		return found, nil // its one frame is the browser's viewer
	}
	if err := p.findClosedRoots(ctx, d); err != nil {
		return found, err
	}
	if err := p.learnSecrets(ctx, d); err != nil {
		return found, err
	}
	var writings []struct {
		Text   string
		Box    box
		Secret bool
	}
	if err := d.call(ctx, "writings", &writings, top-corner.Y, bottom-corner.Y, p.options.Secrets.HasFilled()); err != nil {
		return found, err
	}
	shown := make([]*string, len(writings))
	for i, w := range writings {
		shown[i] = &w.Text
	}
	p.options.Secrets.Across(shown)
	for i, w := range writings {
		if w.Secret || *shown[i] != w.Text || p.options.Secrets.Text(w.Text) != w.Text {
			found.secrets = append(found.secrets, w.Box.moved(corner))
		}
	}
	var frames []string
	if err := d.call(ctx, "frames", &frames); err != nil {
		return found, err
	}
	for _, handle := range frames {
		var placed struct {
			box
			Scale float64
		}
		if err := d.call(ctx, "frameBox", &placed, handle); err != nil {
			return found, err
		}
		frame := placed.moved(corner)
		var within withheld
		inner, err := p.inner(ctx, d, handle)
		if errors.Is(err, errNoFrame) {
			continue
		} else if err == nil {
			within, err = p.survey(ctx, inner, frame.Point, frame.Y, frame.Y+frame.Height/placed.Scale)
		}
		if err != nil {
			within = withheld{closed: []box{frame}, forbidden: errors.Is(err, errNoLeave)}
		} else if len(within.secrets) > 0 && math.Abs(placed.Scale-1) > 0.01 {
			within.secrets = []box{frame} // the boxes in a transformed frame are not where it says
		}
		found.forbidden = found.forbidden || within.forbidden
		found.secrets, found.closed = append(found.secrets, within.secrets...), append(found.closed, within.closed...)
	}
	return found, nil
}

// Screenshot is a JPEG of the viewport, the whole page or one element, a pixel for each CSS
// pixel. Secrets and unreadable frames are painted out in the image, not in the page.
func (p *Page) Screenshot(ctx context.Context, of *Element, full bool) ([]byte, error) {
	return p.Picture(ctx, of, full, false)
}

// Picture is Screenshot, as a PNG if lossless.
func (p *Page) Picture(ctx context.Context, of *Element, full, lossless bool) (shot []byte, err error) {
	format := proto.PageCaptureScreenshotFormatJpeg
	if lossless {
		format = proto.PageCaptureScreenshotFormatPng
	}
	err = p.inElement(ctx, of, func(top *document) error {
		if of != nil && p.options.Drive {
			p.Approach(ctx, of) // it may be out of view in a box that scrolls
		}
		if top.Type == pdfType {
			p.awaitViewer(ctx)
		}
		metrics, err := proto.PageGetLayoutMetrics{}.Call(p.session.With(ctx))
		if err != nil {
			return err
		}
		viewport := metrics.CSSVisualViewport
		scroll := Point{viewport.PageX, viewport.PageY}
		area := box{scroll, viewport.ClientWidth, viewport.ClientHeight}
		if of != nil {
			if area, err = locate(ctx, of); err != nil {
				return err
			}
			area = area.moved(scroll)
		} else if full {
			area = box{Width: viewport.ClientWidth, Height: metrics.CSSContentSize.Height}
		}
		if area.Height = min(area.Height, tallestShot); area.Width < 1 || area.Height < 1 {
			return errors.New("there is nothing to show: it has no size")
		}
		hidden, err := p.survey(ctx, top, Point{scroll.X - area.X, scroll.Y - area.Y}, 0, area.Height)
		if err != nil {
			return err
		}
		inView := area.Y >= scroll.Y && area.Y+area.Height <= scroll.Y+viewport.ClientHeight
		zoom := *cmp.Or(viewport.Zoom, new(1.0))
		taken, err := p.capture(ctx, proto.PageCaptureScreenshot{
			Format: format, Quality: new(quality), CaptureBeyondViewport: !inView,
			Clip: &proto.PageViewport{
				X: area.X * zoom, Y: area.Y * zoom, Width: area.Width * zoom, Height: area.Height * zoom,
				Scale: viewport.ClientWidth / max(metrics.VisualViewport.ClientWidth, 1),
			},
		})
		if err == nil {
			shot, err = paintOut(taken, area.Width, slices.Concat(hidden.secrets, hidden.closed))
		}
		return err
	})
	return shot, err
}

// awaitViewer waits for paper to show on the PDF viewer's dark ground, of which no event tells.
func (p *Page) awaitViewer(ctx context.Context) {
	for deadline := time.Now().Add(loadLimit); time.Now().Before(deadline) && pause(ctx); {
		taken, err := p.capture(ctx, proto.PageCaptureScreenshot{Format: proto.PageCaptureScreenshotFormatJpeg})
		if err != nil {
			return
		}
		shot, err := jpeg.Decode(bytes.NewReader(taken))
		if err != nil {
			return
		}
		size := shot.Bounds().Size()
		paper := shot.At(size.X*2/3, size.Y/2)
		if red, _, _, _ := paper.RGBA(); red > 0x8000 || paper != shot.At(size.X-size.X/40, size.Y/2) {
			return
		}
	}
}

// locate gives an element's box in the tab's viewport.
func locate(ctx context.Context, e *Element) (area box, err error) {
	err = e.call(ctx, "box", &area)
	for d := e.document; err == nil && d.parent != nil; d = d.parent {
		var frame box
		err = d.parent.call(ctx, "frameBox", &frame, d.owner)
		area = area.moved(frame.Point)
	}
	return area, err
}

func masked(taken image.Image, cssWidth float64, boxes []box) *image.RGBA {
	canvas := image.NewRGBA(taken.Bounds())
	draw.Draw(canvas, canvas.Bounds(), taken, image.Point{}, draw.Src)
	pixels := func(css float64) int { return int(math.Round(css * float64(canvas.Bounds().Dx()) / cssWidth)) }
	for _, b := range boxes {
		area := image.Rect(pixels(b.X), pixels(b.Y), pixels(b.X+b.Width), pixels(b.Y+b.Height))
		draw.Draw(canvas, area, image.NewUniform(color.Gray{Y: 0x40}), image.Point{}, draw.Src)
	}
	return canvas
}

func paintOut(shot []byte, cssWidth float64, boxes []box) ([]byte, error) {
	if len(boxes) == 0 {
		return shot, nil
	}
	taken, format, err := image.Decode(bytes.NewReader(shot))
	if err != nil {
		return nil, err
	}
	canvas := masked(taken, cssWidth, boxes)
	var encoded bytes.Buffer
	if format == "png" {
		err = png.Encode(&encoded, canvas)
	} else {
		err = jpeg.Encode(&encoded, canvas, &jpeg.Options{Quality: quality})
	}
	return encoded.Bytes(), err
}
