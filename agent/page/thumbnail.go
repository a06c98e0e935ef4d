package page

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"slices"

	"github.com/go-rod/rod/lib/proto"
	"golang.org/x/image/draw"
)

const thumbnailWidth, thumbnailQuality = 280, 60

// Thumbnail begins a small JPEG of the viewport, masked as a screenshot is. It needs the Page only
// until it returns; finish, which must follow unless there is an error, may run beside the next call.
func (p *Page) Thumbnail(ctx context.Context) (finish func(context.Context) ([]byte, error), err error) {
	var size Point
	var hidden withheld
	err = p.inTop(ctx, func(top *document) (err error) {
		if err = top.call(ctx, "viewport", &size); err == nil {
			hidden, err = p.survey(ctx, top, Point{}, 0, size.Y)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) ([]byte, error) {
		// With a clip, Chromium would lay the page out anew, under the next call's pointer.
		capture := proto.PageCaptureScreenshot{Format: proto.PageCaptureScreenshotFormatJpeg, Quality: new(quality), OptimizeForSpeed: true}
		taken, err := capture.Call(p.session.With(ctx))
		if err != nil {
			return nil, err
		}
		whole, err := jpeg.Decode(bytes.NewReader(taken.Data))
		if err != nil {
			return nil, err
		}
		from := whole.Bounds()
		small := image.NewRGBA(image.Rect(0, 0, thumbnailWidth, min(thumbnailWidth*from.Dy()/from.Dx(), 2*thumbnailWidth)+1))
		draw.BiLinear.Scale(small, small.Bounds(), masked(whole, size.X, slices.Concat(hidden.secrets, hidden.closed)), from, draw.Src, nil)
		var encoded bytes.Buffer
		err = jpeg.Encode(&encoded, small, &jpeg.Options{Quality: thumbnailQuality})
		return encoded.Bytes(), err
	}, nil
}
