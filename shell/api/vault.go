package api

import (
	"time"

	"alcove/problem"
	"alcove/vault"
)

// The controls of the vault that a Cue can name.
const (
	VaultDrawer     Control = "vault"
	LoginPicker     Control = "logins" // those that can be filled in the active tab
	LoginOffer      Control = "login-offer"
	LoginImportForm Control = "login-import"
	LoginExportForm Control = "login-export"
	GeneratorForm   Control = "generator"
)

// Vault is its status.
type Vault struct {
	vault.Status
	Warning string `json:"warning,omitempty"` // about a passphrase that has just been set
}

// NewVault says what is to open it. Either is enough.
type NewVault struct {
	Passphrase string `json:"passphrase,omitempty"`
	Keyring    bool   `json:"keyring,omitempty"`
}

// Passphrase opens the vault. With none, the keyring does.
type Passphrase struct {
	Passphrase string `json:"passphrase,omitempty"`
}

// ProtectVault changes the ways in that are set. Passphrase is the present one, if there is one.
type ProtectVault struct {
	Passphrase    string  `json:"passphrase,omitempty"`
	NewPassphrase *string `json:"newPassphrase,omitempty"` // empty takes it away
	Keyring       *bool   `json:"keyring,omitempty"`
}

// SetAside names the files of a vault that has been reset.
type SetAside struct {
	Files []string `json:"files"`
}

// Login is what a list shows of one. It never has a password.
type Login struct {
	vault.Summary
	Space string `json:"space"` // the Space's name
}

// LoginQuery searches a Space's logins.
type LoginQuery struct {
	SpaceRef
	vault.Query
}

// Logins is the answer. The counts are of the whole Space.
type Logins struct {
	Logins []Login        `json:"logins"`
	Total  int            `json:"total"`
	Weak   int            `json:"weak"`
	Reused int            `json:"reused"`
	Damage *problem.Error `json:"damage,omitempty"` // set if some records do not open
}

// ExportLogins names a file, or with no Path one in the download folder.
type ExportLogins struct {
	SpaceRef
	Path       string `json:"path,omitempty"`
	Passphrase string `json:"passphrase"`
}

// ExportedLogins says where an export went.
type ExportedLogins struct {
	Path    string         `json:"path"`
	Logins  int            `json:"logins"`
	Warning string         `json:"warning"`
	Damage  *problem.Error `json:"damage,omitempty"`
}

// Pruned counts the damaged records that were set aside.
type Pruned struct {
	Records int    `json:"records"`
	File    string `json:"file,omitempty"`
}

// LoginRef names a login.
type LoginRef struct {
	SpaceRef
	ID string `json:"id"`
}

// LoginDetails is all of a login but its passwords and its code key.
type LoginDetails struct {
	vault.Summary
	Note        string     `json:"note"`
	HasPassword bool       `json:"hasPassword"`
	Changed     *time.Time `json:"changed,omitempty"`
	Earlier     []Replaced `json:"earlier"` // the newest first
}

// Replaced stands for an earlier password.
type Replaced struct {
	Until *time.Time `json:"until,omitempty"`
}

// LoginPart names one of a login's values: username, password, code, or earlier with its Index.
type LoginPart struct {
	LoginRef
	Part  string `json:"part"`
	Index int    `json:"index,omitempty"`
}

// Secret is a password that the person has asked to see or to copy.
type Secret struct {
	Text string `json:"text"`
}

// Copied says how long something stays on the clipboard.
type Copied struct {
	Seconds int `json:"seconds"`
}

// SaveLogin changes the fields that are set. With no ID it adds a login.
type SaveLogin struct {
	SpaceRef
	ID string `json:"id,omitempty"`
	vault.Edit
}

// MoveLogin names the Space that it goes to.
type MoveLogin struct {
	LoginRef
	To string `json:"to"`
}

// Recipe describes a password to generate.
type Recipe struct {
	Length  int  `json:"length"`
	Symbols bool `json:"symbols"`
}

// Choices are what can be filled in a tab.
type Choices struct {
	Tab     string   `json:"tab"`
	Origin  string   `json:"origin"` // of its page; empty if that is not a site's
	HasForm bool     `json:"hasForm"`
	Logins  []Choice `json:"logins"`
	// Fresh is the origin of a form that a new password would suit, if there is one.
	Fresh string `json:"fresh,omitempty"`
	// WantsFresh says that a new password is likelier than a login.
	WantsFresh bool `json:"wantsFresh,omitempty"`
}

// Choice is a login, and the origin of the form that it would go to. Where the two origins
// differ, it is a sibling host's, and the person must confirm.
type Choice struct {
	vault.Summary
	Into string `json:"into"`
}

// FillLogin fills a form of exactly the origin Into. With no ID, it gets a generated password.
type FillLogin struct {
	Tab       string `json:"tab"`
	Into      string `json:"into"`
	ID        string `json:"id,omitempty"`
	Confirmed bool   `json:"confirmed,omitempty"`
}

// Offer is to save a password that the person has sent. The password itself stays in the instance.
type Offer struct {
	ID       string `json:"id"`
	Origin   string `json:"origin"`
	Username string `json:"username"`
	Update   bool   `json:"update"` // the login is there, with another password
	// Quiet is for a sign-in that may have failed, or an offer that was put off: it shows only when asked for.
	Quiet bool `json:"quiet"`
}

// AnswerOffer is save, never, later or no.
type AnswerOffer struct {
	ID       string  `json:"id"`
	Answer   string  `json:"answer"`
	Username *string `json:"username,omitempty"` // as the person has corrected it
}
