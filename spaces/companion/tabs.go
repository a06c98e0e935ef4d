package companion

import "context"

// Mute silences a tab of a lasting Space, or lets it be heard.
func (c *Companion) Mute(ctx context.Context, id int, muted bool) error {
	return c.worker.Invoke(ctx, 0, "companion.mute", nil, id, muted)
}

// MuteSites silences the sites that match the patterns, and no others. It reaches a Private Space.
func (c *Companion) MuteSites(ctx context.Context, patterns []string) error {
	return c.worker.Invoke(ctx, 0, "companion.muteSites", nil, patterns)
}

// Detach moves a tab of a lasting Space to a new window, with its page as it is.
func (c *Companion) Detach(ctx context.Context, id int) error {
	return c.worker.Invoke(ctx, 0, "companion.detach", nil, id)
}
