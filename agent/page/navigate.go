package page

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-rod/rod/lib/proto"
)

// ErrDownload is the result of going to an address that the browser downloads instead of showing.
var ErrDownload = errors.New("that address is a download")

// URL is where the browser says that the tab is. It answers even while the page is blocked.
func (p *Page) URL(ctx context.Context) (string, error) {
	described, err := proto.TargetGetTargetInfo{TargetID: p.target}.Call(p.conn.Root().With(ctx))
	if err != nil {
		return "", err
	}
	if described.TargetInfo.URL == "" {
		return "about:blank", nil // a pop-up that has yet to load
	}
	return described.TargetInfo.URL, nil
}

// Navigate returns once the address has answered; Settle waits for the rest. It reports whether
// a new document is loading, which a change of fragment does not cause.
func (p *Page) Navigate(ctx context.Context, url string) (anew bool, err error) {
	var went struct {
		ErrorText, LoaderID string
		IsDownload          bool
	}
	request := proto.PageNavigate{URL: url}
	if err := p.session.Call(ctx, request.ProtoReq(), request, &went); err != nil {
		return false, err
	}
	if went.IsDownload {
		return false, ErrDownload
	}
	if went.ErrorText == "net::ERR_INVALID_AUTH_CREDENTIALS" {
		// A navigation that overtook the browser's prompt would leave it open, and it blocks all input.
		p.Settle(ctx)
		return false, errors.New("the site wants a user name and password, so the person must sign in; use handoff")
	}
	if went.ErrorText != "" {
		return false, fmt.Errorf("the page did not load (%s)", went.ErrorText)
	}
	return went.LoaderID != "", nil
}

// Reload loads the page again.
func (p *Page) Reload(ctx context.Context) error { return proto.PageReload{}.Call(p.session.With(ctx)) }

// SkipCache has the tab's later loads ask the site, for as long as it is driven.
func (p *Page) SkipCache(ctx context.Context) error {
	return proto.NetworkSetCacheDisabled{CacheDisabled: true}.Call(p.session.With(ctx))
}

// StopLoading abandons a navigation that nobody waits for any more.
func (p *Page) StopLoading() {
	ctx, cancel := context.WithTimeout(context.Background(), briefly)
	defer cancel()
	_ = proto.PageStopLoading{}.Call(p.session.With(ctx))
}

// Travel goes forward in the tab's history, or back if steps is negative, if permit allows the address.
func (p *Page) Travel(ctx context.Context, steps int, permit func(url string) error) error {
	history, err := proto.PageGetNavigationHistory{}.Call(p.session.With(ctx))
	if err != nil {
		return err
	}
	index := history.CurrentIndex + steps
	if index < 0 || index >= len(history.Entries) || history.Entries[index].URL == "about:blank" {
		return errors.New("the tab's history goes no further")
	}
	if err := permit(history.Entries[index].URL); err != nil {
		return err
	}
	return proto.PageNavigateToHistoryEntry{EntryID: history.Entries[index].ID}.Call(p.session.With(ctx))
}
