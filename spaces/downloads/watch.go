package downloads

import (
	"slices"

	"github.com/go-rod/rod/lib/proto"
)

// Begun is a download as Chromium announces it.
type Begun struct {
	ID, Name string
	URL      string // whole, and of any scheme
	Frame    proto.PageFrameID
	// Ended gives the download once it is no longer running.
	Ended <-chan Download
}

// Watch has heard told of each download once it is listed, until stop returns. heard must not block.
func (l *List) Watch(heard func(Begun)) (stop func()) {
	l.announcing.Lock()
	defer l.announcing.Unlock()
	l.watchers = append(l.watchers, &heard)
	return func() {
		l.announcing.Lock()
		defer l.announcing.Unlock()
		l.watchers = slices.DeleteFunc(l.watchers, func(other *func(Begun)) bool { return other == &heard })
	}
}

func (l *List) announce(begun proto.BrowserDownloadWillBegin) {
	l.announcing.Lock()
	defer l.announcing.Unlock()
	for _, heard := range l.watchers {
		end := make(chan Download, 1)
		l.mu.Lock()
		l.awaited[begun.GUID] = append(l.awaited[begun.GUID], end)
		l.mu.Unlock()
		(*heard)(Begun{ID: begun.GUID, Name: begun.SuggestedFilename, URL: begun.URL, Frame: begun.FrameID, Ended: end})
	}
}

// announceEnd needs l.mu.
func (l *List) announceEnd(d Download) {
	for _, end := range l.awaited[d.ID] {
		end <- d
	}
	delete(l.awaited, d.ID)
}
