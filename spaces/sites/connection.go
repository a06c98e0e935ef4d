package sites

import (
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

// Connection is how a page came over https.
type Connection struct {
	Secure   bool      `json:"secure"`
	Fault    string    `json:"fault,omitempty"` // of its certificate
	Protocol string    `json:"protocol"`
	Subject  string    `json:"subject"`
	Issuer   string    `json:"issuer"`
	Expires  time.Time `json:"expires"`
}

// ConnectionOf gives nil for a page that has no certificate, or is too busy to say.
func ConnectionOf(ctx context.Context, conn *chromium.Conn, target proto.TargetTargetID) *Connection {
	const patience = 2 * time.Second
	page, err := conn.Attach(ctx, target)
	if err != nil {
		return nil
	}
	defer func() { _ = page.Detach(ctx) }()
	states := make(chan *proto.SecurityVisibleSecurityState, 1)
	defer conn.Subscribe(func(e chromium.Event) {
		if changed, ok := chromium.As[proto.SecurityVisibleSecurityStateChanged](e); ok && e.Session == page.ID() && len(states) == 0 {
			states <- changed.VisibleSecurityState
		}
	})()
	_ = page.Send(proto.SecurityEnable{}) // which tells the present state
	select {
	case state := <-states:
		if c := state.CertificateSecurityState; c != nil {
			secure := state.SecurityState == proto.SecuritySecurityStateSecure
			return &Connection{secure, c.CertificateNetworkError, c.Protocol, c.SubjectName, c.Issuer, c.ValidTo.Time().UTC()}
		}
	case <-time.After(patience):
	case <-ctx.Done():
	}
	return nil
}
