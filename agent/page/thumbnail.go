package page

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"
	"golang.org/x/image/draw"
)

const (
	thumbnailWidth, thumbnailQuality = 280, 60
	// captureLimit is how long the next call may have to wait on an emulated screen.
	captureLimit = 2 * time.Second
)

var (
	// With a clip, Chromium would lay the page out anew, under the next call's pointer.
	wholeViewport = proto.PageCaptureScreenshot{Format: proto.PageCaptureScreenshotFormatJpeg, Quality: new(quality), OptimizeForSpeed: true}

	errScreenChanged = errors.New("the page was given another screen, where its masks may not fit")
)

// Thumbnail begins a small JPEG of the viewport, masked as a screenshot is. It needs the Page only
// until it returns; finish, which must follow unless there is an error, may run beside the next call.
// If the Page Emulates, the picture has been taken by then.
func (p *Page) Thumbnail(ctx context.Context) (finish func(context.Context) ([]byte, error), err error) {
	var size Point
	var hidden withheld
	emulated := p.Emulates()
	err = p.inTop(ctx, func(top *document) (err error) {
		if err = top.call(ctx, "viewport", &size); err == nil {
			hidden, err = p.survey(ctx, top, Point{}, 0, size.Y)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if !emulated {
		return func(ctx context.Context) ([]byte, error) {
			if p.Emulates() {
				return nil, errScreenChanged
			}
			taken, err := wholeViewport.Call(p.session.With(ctx))
			if err != nil {
				return nil, err
			}
			if p.Emulates() {
				return nil, errScreenChanged
			}
			return shrunk(taken.Data, size.X, hidden)
		}, nil
	}
	// The next call waits, since its input would meet the capture's screen.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), captureLimit)
	defer cancel()
	taken, err := p.capture(ctx, wholeViewport)
	if err != nil {
		return nil, err
	}
	return func(context.Context) ([]byte, error) { return shrunk(taken, size.X, hidden) }, nil
}

// shrunk masks a picture of a viewport of that width, and makes it small.
func shrunk(taken []byte, width float64, hidden withheld) ([]byte, error) {
	whole, err := jpeg.Decode(bytes.NewReader(taken))
	if err != nil {
		return nil, err
	}
	from := whole.Bounds()
	small := image.NewRGBA(image.Rect(0, 0, thumbnailWidth, min(thumbnailWidth*from.Dy()/from.Dx(), 2*thumbnailWidth)+1))
	draw.BiLinear.Scale(small, small.Bounds(), masked(whole, width, slices.Concat(hidden.secrets, hidden.closed)), from, draw.Src, nil)
	var encoded bytes.Buffer
	err = jpeg.Encode(&encoded, small, &jpeg.Options{Quality: thumbnailQuality})
	return encoded.Bytes(), err
}
