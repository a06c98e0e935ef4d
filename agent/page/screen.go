package page

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// lostCapture is when a capture that has not come is taken never to.
const lostCapture = 30 * time.Second

// Screen is what a page takes its screen to be. The zero value is the real window.
type Screen struct {
	Width, Height int
	Touch         bool
	Dark          *bool
	Scale         float64 // at which it is drawn in its window; 0 for full size
}

// emulation is the screen that a page has been given.
type emulation struct {
	mu           sync.Mutex
	wanted, sent Screen
	unscaled     bool
	capturing    bool // so a change must wait
}

// Emulate holds until the page is closed. It may be called at any time, and does not wait.
func (p *Page) Emulate(screen Screen) error {
	return p.emulate(func(e *emulation) { e.wanted = screen })
}

// Emulates says whether the page has been given a screen.
func (p *Page) Emulates() bool { return p.current() != Screen{} }

// unscale draws the page at full size, cropped, until the action ends. On a scaled page Chromium
// sends input to the wrong place in a cross-site frame that is nested or turned, or during a drag.
func (p *Page) unscale(ctx context.Context) error {
	if p.current().Scale == 0 || p.current().Scale == 1 {
		return nil
	}
	return errors.Join(p.emulate(func(e *emulation) { e.unscaled = true }), p.AwaitScreen(ctx))
}

func (p *Page) current() Screen {
	p.screen.mu.Lock()
	defer p.screen.mu.Unlock()
	return p.screen.sent
}

func (p *Page) emulate(change func(*emulation)) error {
	p.screen.mu.Lock()
	defer p.screen.mu.Unlock()
	change(&p.screen)
	screen := p.screen.wanted
	if p.screen.unscaled {
		screen.Scale = 1
	}
	if screen == p.screen.sent || p.screen.capturing {
		return nil
	}
	p.screen.sent = screen
	scheme := ""
	if screen.Dark != nil {
		scheme = map[bool]string{true: "dark", false: "light"}[*screen.Dark]
	}
	return errors.Join(
		p.session.Send(proto.EmulationSetDeviceMetricsOverride{
			Width: screen.Width, Height: screen.Height, Mobile: screen.Touch, Scale: new(cmp.Or(screen.Scale, 1)),
			ScreenWidth: &screen.Width, ScreenHeight: &screen.Height,
		}),
		p.session.Send(proto.EmulationSetTouchEmulationEnabled{Enabled: screen.Touch}),
		p.session.Send(proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}),
	)
}

// capture takes a picture. With a clip or an emulated screen, Chromium swaps in a screen of its own, and
// afterwards puts back the one that it found. So no input, other capture or change of screen may come between.
func (p *Page) capture(ctx context.Context, request proto.PageCaptureScreenshot) ([]byte, error) {
	select {
	case p.camera <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	_ = p.emulate(func(e *emulation) { e.capturing = true }) // which sends nothing
	var taken *proto.PageCaptureScreenshotResult
	done := make(chan error, 1)
	go func() { // Chromium goes on with a capture that is given up. Close ends the wait for it.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lostCapture)
		defer cancel()
		var err error
		taken, err = request.Call(p.session.With(ctx))
		err = errors.Join(err, p.emulate(func(e *emulation) { e.capturing = false }))
		<-p.camera
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return nil, err
		}
		return taken.Data, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// onScreen gives where input must go to reach a point of a page that is drawn scaled.
func (p *Page) onScreen(point Point) Point {
	scale := cmp.Or(p.current().Scale, 1)
	return Point{point.X * scale, point.Y * scale}
}

// AwaitScreen returns once the page has drawn itself for the latest Emulate.
func (p *Page) AwaitScreen(ctx context.Context) error {
	return errors.Join(p.nextFrame(ctx), p.nextFrame(ctx))
}
