package extensions

import (
	"context"

	"github.com/go-rod/rod/lib/proto"

	"alcove/problem"
)

// Press does what a click on an extension's toolbar button does, for the page that is at the
// front of its window: it opens the pop-up, or tells the extension, and grants it that tab.
func (s *Set) Press(ctx context.Context, id string, page proto.TargetTargetID) error {
	e, err := s.Find(ctx, id)
	if err != nil {
		return err
	}
	if !e.Enabled {
		return problem.New("%s is switched off", e.Name).WithHint("switch it on first")
	}
	tab, err := s.tabAround(ctx, page)
	if err != nil {
		return err
	}
	return s.conn.Root().Call(ctx, "Extensions.triggerAction", struct {
		ID  string               `json:"id"`
		Tab proto.TargetTargetID `json:"targetId"`
	}{id, tab}, nil)
}

// tabAround finds a "tab" target with a page's window and address. DevTools does not link the two.
func (s *Set) tabAround(ctx context.Context, page proto.TargetTargetID) (proto.TargetTargetID, error) {
	root := s.conn.Root().With(ctx)
	info, err := proto.TargetGetTargetInfo{TargetID: page}.Call(root)
	if err != nil {
		return "", err
	}
	home, err := proto.BrowserGetWindowForTarget{TargetID: page}.Call(root)
	if err != nil {
		return "", err
	}
	tabs, err := proto.TargetGetTargets{Filter: proto.TargetTargetFilter{{Type: "tab"}}}.Call(root)
	if err != nil {
		return "", err
	}
	for _, tab := range tabs.TargetInfos {
		if tab.URL != info.TargetInfo.URL {
			continue
		}
		if window, err := (proto.BrowserGetWindowForTarget{TargetID: tab.TargetID}).Call(root); err == nil && window.WindowID == home.WindowID {
			return tab.TargetID, nil
		}
	}
	return "", problem.New("the page is changing").WithHint("try again when it has loaded")
}
