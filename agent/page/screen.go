package page

import (
	"cmp"
	"context"
	"errors"

	"github.com/go-rod/rod/lib/proto"
)

// Screen is what a page takes its screen to be. The zero value is the real window.
type Screen struct {
	Width, Height int
	Touch         bool
	Dark          *bool
	Scale         float64 // at which it is drawn in its window; 0 for full size
}

// Emulate holds until the page is closed. It may be called at any time, and does not wait.
func (p *Page) Emulate(screen Screen) error {
	if old := p.screen.Swap(&screen); *old == screen {
		return nil
	}
	scheme := ""
	if screen.Dark != nil {
		scheme = map[bool]string{true: "dark", false: "light"}[*screen.Dark]
	}
	return errors.Join(
		p.session.Send(proto.EmulationSetDeviceMetricsOverride{
			Width: screen.Width, Height: screen.Height, Mobile: screen.Touch, Scale: new(cmp.Or(screen.Scale, 1)),
			ScreenWidth: &screen.Width, ScreenHeight: &screen.Height, DontSetVisibleSize: screen.Scale != 0,
		}),
		p.session.Send(proto.EmulationSetTouchEmulationEnabled{Enabled: screen.Touch}),
		p.session.Send(proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}),
	)
}

// onScreen gives where input must go to reach a point of a page that is drawn scaled.
func (p *Page) onScreen(point Point) Point {
	scale := cmp.Or(p.screen.Load().Scale, 1)
	return Point{point.X * scale, point.Y * scale}
}

// AwaitScreen returns once the page has drawn itself for the latest Emulate.
func (p *Page) AwaitScreen(ctx context.Context) error {
	return errors.Join(p.nextFrame(ctx), p.nextFrame(ctx))
}
