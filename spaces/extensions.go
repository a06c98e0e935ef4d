package spaces

import (
	"context"
	"fmt"

	"github.com/adrg/xdg"

	"alcove/problem"
	"alcove/spaces/companion"
	"alcove/spaces/extensions"
)

// Extensions is the Space's own extensions. Its Chromium is started if need be.
func (s *Space) Extensions(ctx context.Context) (*extensions.Set, error) {
	if s.private {
		return nil, problem.New("a Private Space has no extensions").WithHint("add them to a lasting Space")
	}
	b, err := s.Browser(ctx)
	if err != nil {
		return nil, err
	}
	return b.extensions, nil
}

// ExtensionIcon is a data: address, or empty.
func (s *Space) ExtensionIcon(e extensions.Extension) string { return e.Icon(s.profile()) }

// startExtensions runs before the first page opens, which would otherwise escape their rules.
func (s *Space) startExtensions(ctx context.Context, b *Browser) {
	b.extensions = extensions.NewSet(b.Conn, b.companion, s.db)
	if s.private {
		return
	}
	if err := extensions.LinkHosts(xdg.ConfigHome, s.profile()); err != nil {
		s.manager.config.Report(fmt.Errorf("cannot offer native-messaging hosts to %q: %w", s.Info().Name, err))
	}
	if err := b.extensions.Restore(ctx); err != nil && ctx.Err() == nil {
		s.manager.config.Report(err)
	}
}

func (s *Space) followExtension(b *Browser, change companion.ExtensionChange) {
	if err := b.extensions.Follow(s.life, change); err != nil && s.life.Err() == nil {
		s.manager.config.Report(fmt.Errorf("cannot save the extensions of %q: %w", s.Info().Name, err))
	}
}
