package window

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

// blankPage is what the webview starts on, so that no address or token is on its command line.
var blankPage = fmt.Sprintf("data:text/html,<title>Alcove</title><body bgcolor=%06x>", background)

// Site is where the chrome is served, and the cookie that its server wants.
type Site struct{ Origin, CookieName, Token, Path string }

// Webview draws a frame's chrome. It is a lean Chromium, so there is no second engine to install.
type Webview struct {
	process *chromium.Process
	page    *chromium.Session
	dir     string
	stop    []func()
}

// Host is the part of starting a webview that differs from one Screen to another.
type Host struct {
	Flags []string
	Watch func(group int) (stop func())
	// Adopt is given the window before its page has loaded the site.
	Adopt func(ctx context.Context, w chromium.Window, page *chromium.Session) error
}

// OpenWebview fills the frame with site. dir should be in memory: the chrome shows Private tabs.
func (f *Frame) OpenWebview(ctx context.Context, site Site, dir string) (*Webview, error) {
	return Host{Watch: f.desktop.Watch, Adopt: func(ctx context.Context, w chromium.Window, _ *chromium.Session) error {
		f.locked(func() { f.chrome = w.ID })
		return f.desktop.Adopt(ctx, w, 0)
	}}.OpenWebview(ctx, site, dir)
}

// OpenWebview starts a webview of site, with its files in dir.
func (h Host) OpenWebview(ctx context.Context, site Site, dir string) (_ *Webview, err error) {
	program, err := chromium.Find(chromium.Program{})
	if err != nil {
		return nil, err
	}
	w := &Webview{dir: dir}
	defer func() {
		if err != nil {
			w.Close()
		}
	}()
	w.process, err = chromium.Start(ctx, chromium.Options{
		Program: program, Profile: filepath.Join(dir, "profile"), Scratch: dir,
		Flags: append([]string{
			"--app=" + blankPage, "--ozone-platform=x11", "--force-dark-mode",
			"--test-type", // or a bar about flags or API keys would push the chrome down
			// It shows only Alcove's own page, so it needs no more processes, and no network.
			"--in-process-gpu", "--enable-features=NetworkServiceInProcess2", "--disable-extensions",
			"--no-unsandboxed-zygote", "--disable-site-isolation-trials", "--renderer-process-limit=1",
			// Its page is mostly still, and a second graphics driver would cost every start.
			"--disable-gpu", "--disable-software-rasterizer",
			"--disable-background-networking", "--disable-component-update", "--no-proxy-server",
		}, h.Flags...),
		Disable: []string{"SpareRendererForSitePerProcess"},
		Started: func(group int) { w.stop = append(w.stop, h.Watch(group)) },
	})
	if err != nil {
		return nil, err
	}
	window, err := w.attach(ctx)
	if err != nil {
		return nil, err
	}
	if err := h.Adopt(ctx, window, w.page); err != nil {
		return nil, fmt.Errorf("take in its webview: %w", err)
	}
	return w, w.load(ctx, site)
}

// attach waits for the webview's one page.
func (w *Webview) attach(ctx context.Context) (window chromium.Window, err error) {
	pages := make(chan proto.TargetTargetID, 1)
	w.stop = append(w.stop, w.process.Subscribe(func(e chromium.Event) {
		if created, ok := chromium.As[proto.TargetTargetCreated](e); ok && created.TargetInfo.Type == proto.TargetTargetInfoTypePage {
			select {
			case pages <- created.TargetInfo.TargetID:
			default:
			}
		} else if _, crashed := chromium.As[proto.TargetTargetCrashed](e); crashed {
			_ = w.process.Root().Send(proto.BrowserClose{}) // Ended then has the owner start another
		}
	}))
	root := w.process.Root().With(ctx)
	if err := (proto.TargetSetDiscoverTargets{Discover: true}).Call(root); err != nil {
		return window, err
	}
	var target proto.TargetTargetID
	select {
	case target = <-pages:
	case <-w.Ended():
		return window, chromium.ErrGone
	case <-ctx.Done():
		return window, ctx.Err()
	}

	if w.page, err = w.process.Attach(ctx, target); err != nil {
		return window, err
	}
	found, err := proto.BrowserGetWindowForTarget{TargetID: target}.Call(root)
	if err != nil {
		return window, err
	}
	return w.process.Window(found.WindowID), nil
}

func (w *Webview) load(ctx context.Context, site Site) error {
	cookie := &proto.NetworkCookieParam{
		Name: site.CookieName, Value: site.Token, URL: site.Origin, HTTPOnly: true, SameSite: proto.NetworkCookieSameSiteStrict,
	}
	if err := (proto.StorageSetCookies{Cookies: []*proto.NetworkCookieParam{cookie}}).Call(w.process.Root().With(ctx)); err != nil {
		return err
	}
	// A shortcut that copies is no gesture to Chromium, which would then ask for this in a prompt.
	clipboard := proto.BrowserSetPermission{
		Permission: &proto.BrowserPermissionDescriptor{Name: "clipboard-read"}, Setting: proto.BrowserPermissionSettingGranted, Origin: site.Origin,
	}
	if err := clipboard.Call(w.process.Root().With(ctx)); err != nil {
		return err
	}
	if _, err := (proto.PageNavigate{URL: site.Origin + site.Path}).Call(w.page.With(ctx)); err != nil {
		return err
	}
	return w.page.Send(proto.PageResetNavigationHistory{}) // or a mouse's back button would leave the chrome
}

// PathOf gives where the File in one of the chrome's globals lies.
func (w *Webview) PathOf(ctx context.Context, global string) (string, error) {
	file, err := w.page.Object(ctx, 0, global)
	if err != nil {
		return "", err
	}
	info, err := proto.DOMGetFileInfo{ObjectID: file}.Call(w.page.With(ctx))
	if err != nil {
		return "", err
	}
	return info.Path, nil
}

// Ended is closed when the webview has ended, by Close or by a crash.
func (w *Webview) Ended() <-chan struct{} { return w.process.Root().Gone() }

// Reload loads the chrome afresh.
func (w *Webview) Reload() { _ = w.page.Send(proto.PageReload{IgnoreCache: true}) }

// Close ends the webview, and removes its files.
func (w *Webview) Close() {
	if w.process != nil {
		w.process.Kill()
	}
	for _, stop := range w.stop {
		stop()
	}
	_ = os.RemoveAll(w.dir)
}
