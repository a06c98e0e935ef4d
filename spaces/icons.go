package spaces

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"net/url"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/companion"
)

const maxIconSize = 256 << 10

var errNoIcon = errors.New("the icon did not load")

// Icon is the image that a Tab's Icon names. Only a Chromium may decode it.
func (s *Space) Icon(ctx context.Context, key string) (image []byte, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT image FROM icons WHERE key = ?`, key).Scan(&image)
	return image, err
}

// fetchIcon gets the icon through the Space's own Chromium. The chrome must never fetch one,
// because its requests would tie the Spaces together.
func (s *Space) fetchIcon(ctx context.Context, b *Browser, t *tab, seen companion.Tab) {
	var image []byte
	var err error
	if s.private { // an off-the-record profile stores no icons
		image, err = s.downloadIcon(ctx, t, seen)
	} else {
		image, err = b.companion.Icon(ctx, seen.URL)
	}
	if err != nil || len(image) == 0 || len(image) > maxIconSize {
		return
	}
	sum := sha256.Sum256(image)
	key := hex.EncodeToString(sum[:8])
	if _, err := s.db.ExecContext(ctx, `INSERT OR IGNORE INTO icons (key, image) VALUES (?, ?)`, key, image); err != nil {
		return
	}
	s.change(func() {
		if t.page != nil && t.page.iconURL == seen.Icon {
			t.icon = key
		}
	})
}

func (s *Space) downloadIcon(ctx context.Context, t *tab, seen companion.Tab) ([]byte, error) {
	if inline, ok := strings.CutPrefix(seen.Icon, "data:"); ok {
		kind, data, _ := strings.Cut(inline, ",")
		data, err := url.PathUnescape(data)
		if err != nil {
			return nil, err
		}
		return decoded(data, strings.HasSuffix(kind, ";base64"))
	}
	session, err := s.session(ctx, t)
	if err != nil {
		return nil, err
	}
	page := session.With(ctx)
	loaded, err := proto.NetworkLoadNetworkResource{
		FrameID: proto.PageFrameID(seen.Target), URL: seen.Icon,
		Options: &proto.NetworkLoadNetworkResourceOptions{IncludeCredentials: true},
	}.Call(page)
	if err != nil || !loaded.Resource.Success {
		return nil, errNoIcon
	}
	defer func() { _ = proto.IOClose{Handle: loaded.Resource.Stream}.Call(page) }()
	read, err := proto.IORead{Handle: loaded.Resource.Stream, Size: new(maxIconSize + 1)}.Call(page)
	if err != nil {
		return nil, err
	}
	return decoded(read.Data, read.Base64Encoded)
}

func decoded(data string, isBase64 bool) ([]byte, error) {
	if isBase64 {
		return base64.StdEncoding.DecodeString(data)
	}
	return []byte(data), nil
}
