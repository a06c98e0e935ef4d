package spaces

import (
	"context"
	"slices"

	"alcove/origin"
	"alcove/problem"
	"alcove/spaces/forms"
)

// Dir is the Space's folder.
func (s *Space) Dir() string { return s.dir }

// Forms looks for a live tab's sign-in forms. The caller closes the result.
func (s *Space) Forms(ctx context.Context, id string) (*forms.Page, error) {
	tab, err := s.Tab(id)
	if err != nil {
		return nil, err
	}
	b := s.running()
	if b == nil || tab.Target == "" {
		return nil, problem.New("that tab has no page now")
	}
	return forms.Look(ctx, b.Conn, tab.Target)
}

// Fill is the one way in which a saved secret reaches a page. It notes the secret first, for Filled.
func (s *Space) Fill(ctx context.Context, page *forms.Page, at origin.Origin, v forms.Values) ([]string, error) {
	return page.Fill(ctx, at, v, func(secret string) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if !slices.Contains(s.filled, secret) {
			s.filled = append(s.filled, secret)
		}
	})
}

// Filled gives the secrets that its pages have been given since Alcove started, which any of them
// may show again, even after the vault has locked. The list only grows.
func (s *Space) Filled() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clip(s.filled)
}

// NeverSave is the sites on which the person wants no offer to save a login.
func (s *Space) NeverSave() forms.Never { return forms.Never{DB: s.db} }
