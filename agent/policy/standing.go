package policy

import (
	"strings"

	"alcove/origin"
)

// Reach is how far a yes from the person goes.
type Reach string

// The reaches.
const (
	Once        Reach = ""
	ThisAddress Reach = "address" // with the same method, whatever its query, in this task
	ThisSite    Reach = "site"    // in this task
)

// Approval is a yes that stands for the rest of a task. It holds only for pages of the site that
// it was given to, in the same Space, so that no other site can ride on it.
type Approval struct {
	Class   Class  `json:"class"`
	Site    Site   `json:"site"`
	Address string `json:"address,omitempty"` // with the method or the username; empty for the whole site
	Sender  Site   `json:"sender,omitempty"`
	Space   string `json:"space,omitempty"`
}

// Lasting gives the approval that a yes to an action leaves standing, if it can leave one.
func Lasting(a Action, reach Reach) (Approval, bool) {
	if a.Class.isProgram() { // whatever the reach
		return Approval{Class: a.Class, Address: a.Program}, true
	}
	parts, err := origin.Split(strings.TrimPrefix(a.URL, "blob:"))
	given := Approval{Class: a.Class, Site: SiteOf(parts.Origin), Sender: senderOf(a), Space: a.Place.Space}
	if a.Class == OwnEffect {
		given.Class = Effect
	}
	if reach == ThisAddress {
		path, _, _ := strings.Cut(strings.ReplaceAll(parts.Rest, "#", "?"), "?")
		given.Address = strings.TrimSpace(a.Method + " " + parts.String() + path)
	}
	if a.Class == FillLogin && reach == ThisAddress {
		given.Address = a.Account + " at " + parts.String()
	}
	lasts := given.Class == FillLogin || given.Class == Effect || given.Class == Download || given.Class == Unheld
	return given, err == nil && lasts && (reach == ThisAddress || reach == ThisSite)
}

func (given Approval) covers(a Action) bool {
	reach := ThisSite
	if given.Address != "" {
		reach = ThisAddress
	}
	needed, lasts := Lasting(a, reach)
	return lasts && needed == given
}

// String says what the approval allows.
func (given Approval) String() string {
	if given.Space != "" {
		given.Space = ""
		return given.String() + ", in another Space"
	}
	where := given.Address
	if where == "" {
		where = string(given.Site)
	}
	switch {
	case given.Class == ReadProgram:
		return "Read " + where
	case given.Class == UseProgram:
		return "Use " + where
	case given.Class == Download:
		return "Download from " + where
	case given.Class == FillLogin:
		where = "Fill the login of " + where
	case given.Class == Unheld:
		return "Act, unheld, on " + where
	case given.Address == "":
		where = "Send to " + where
	}
	if given.Sender != given.Site && given.Sender != "" {
		return where + ", from " + string(given.Sender)
	}
	return where
}

// senderOf is empty for a page that hides its origin.
func senderOf(a Action) Site {
	if from, err := origin.Parse(a.Sender); err == nil {
		return SiteOf(from)
	}
	return ""
}
