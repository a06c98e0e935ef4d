package page

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

var errOneFile = &Obstacle{Reason: "it takes one file at a time"}

// Upload gives files to an input, to its label, to a button that opens the chooser, or to a drop zone.
func (p *Page) Upload(ctx context.Context, e *Element, paths []string) error {
	input, err := e.document.object(ctx, "fileInput", e.handle)
	if replaced(err) {
		return errReplaced
	} else if err != nil {
		return err
	}
	point, err := p.reach(ctx, e, usable)
	if err != nil {
		return err
	}
	if input != "" {
		defer e.document.forget(input)
		var many bool
		if err := e.call(ctx, "takesMany", &many); err != nil {
			return err
		} else if !many && len(paths) > 1 {
			return errOneFile
		}
		p.inputs++
		return proto.DOMSetFileInputFiles{Files: paths, ObjectID: input}.Call(e.document.session.With(ctx))
	}
	if err := p.press(ctx, point, leftClick); err != nil {
		return err
	}
	opened := p.awaitChooser(ctx)
	switch {
	case opened == nil && (e.Role == "dropzone" || slices.Contains(e.States, "dropzone")):
		return p.dropFiles(ctx, point, paths)
	case opened == nil || opened.BackendNodeID == 0 || p.conn.Session(opened.session) == nil:
		return errors.New("it was clicked, and opened no file chooser; a snapshot shows what it did")
	case opened.Mode != proto.PageFileChooserOpenedModeSelectMultiple && len(paths) > 1:
		return errOneFile
	}
	request := proto.DOMSetFileInputFiles{Files: paths, BackendNodeID: opened.BackendNodeID}
	return request.Call(p.conn.Session(opened.session).With(ctx))
}

func (p *Page) awaitChooser(ctx context.Context) (opened *chooser) {
	for deadline := time.Now().Add(aimLimit); opened == nil && time.Now().Before(deadline) && pause(ctx); {
		p.reading(func(a *activity) { opened, a.chooser = a.chooser, nil })
	}
	return opened
}

func (p *Page) dropFiles(ctx context.Context, at Point, paths []string) error {
	const copyOnly = 1
	data := &proto.InputDragData{Items: []*proto.InputDragDataItem{}, Files: paths, DragOperationsMask: copyOnly}
	for _, kind := range []proto.InputDispatchDragEventType{
		proto.InputDispatchDragEventTypeDragEnter, proto.InputDispatchDragEventTypeDragOver, proto.InputDispatchDragEventTypeDrop,
	} {
		if err := errors.Join(p.dragEvent(ctx, kind, at, data), p.nextFrame(ctx)); err != nil {
			return err
		}
	}
	return nil
}
