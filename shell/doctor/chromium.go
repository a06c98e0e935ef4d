package doctor

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

// checkChromium runs a script in a page, since a browser can answer and still fail to start a renderer.
func checkChromium(ctx context.Context, _ Patient) (string, error) {
	program, err := chromium.Find(chromium.Program{})
	if err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp("", "alcove-")
	if err != nil {
		return "", fmt.Errorf("cannot make a profile to try it with: %w", err)
	}
	defer os.RemoveAll(scratch)
	browser, err := chromium.Start(ctx, chromium.Options{
		Program: program, Profile: filepath.Join(scratch, "profile"),
		Flags: []string{"--headless", "--no-startup-window", "--disable-background-networking", "--disable-component-update"},
	})
	if err != nil {
		return "", err
	}
	defer browser.Close()
	version, err := proto.BrowserGetVersion{}.Call(browser.Root().With(ctx))
	if err == nil {
		err = runScript(ctx, browser)
	}
	if err != nil {
		return "", fmt.Errorf("%s starts, but cannot show a page: %w", program.Path, err)
	}
	return fmt.Sprintf("%s (%s) starts and shows a page", program.Path, version.Product), nil
}

func runScript(ctx context.Context, browser *chromium.Process) error {
	made, err := proto.TargetCreateTarget{URL: "about:blank"}.Call(browser.Root().With(ctx))
	if err != nil {
		return err
	}
	page, err := browser.Attach(ctx, made.TargetID)
	if err != nil {
		return err
	}
	return page.Evaluate(ctx, 0, "document.title", nil)
}
