package transcript

import (
	"context"
	"slices"
	"sync"
)

const recentItems = 30

// Recent is the latest steps of an agent that has no thread. It is kept in memory only.
type Recent struct {
	mu       sync.Mutex
	first    int // the position of items[0]
	items    []Item
	pictures album
}

// Add appends an item and returns its position.
func (r *Recent) Add(_ context.Context, item Item) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	position := r.first + len(r.items)
	item.ID = itemID(position)
	if r.items = append(r.items, item); len(r.items) > recentItems {
		delete(r.pictures, r.first)
		r.first, r.items = r.first+1, r.items[1:]
	}
	return position
}

// Replace puts item in the place of an earlier one, if that is still kept.
func (r *Recent) Replace(_ context.Context, position int, item Item) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if item.ID = itemID(position); position >= r.first {
		r.items[position-r.first] = item
	}
}

// Illustrate gives an item its thumbnail.
func (r *Recent) Illustrate(_ context.Context, position int, jpeg []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.pictures == nil {
		r.pictures = album{}
	}
	if position >= r.first && len(jpeg) <= largestThumbnail {
		r.pictures[position], r.items[position-r.first].Thumbnail = jpeg, true
	}
}

// Items gives them, oldest first.
func (r *Recent) Items() []Item {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.items)
}

// Thumbnail gives the JPEG of an item.
func (r *Recent) Thumbnail(item string) ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if jpeg := r.pictures[positionOf(item)]; jpeg != nil {
		return jpeg, nil
	}
	return nil, errNoThumbnail
}
