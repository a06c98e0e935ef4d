// Package vault keeps each Space's logins sealed on disk, under one key that is in memory only
// while the vault is unlocked. It knows no browser. docs/security.md gives the format.
//
// Most callers need Search or For to find a login, and Open to get its password.
package vault

import (
	"sync"
	"sync/atomic"
	"time"

	"alcove/problem"
)

// WantsPassphrase is the kind of an error after which the same call may succeed with one.
const WantsPassphrase problem.Kind = "wants-passphrase"

// The errors that a caller may answer by asking the person.
var (
	ErrNoVault         = problem.New("there is no vault yet").WithHint("make one in the Passwords drawer, or with `alcove vault init`")
	ErrLocked          = problem.New("the vault is locked").WithHint("unlock it in the Passwords drawer, or with `alcove vault unlock`")
	ErrExists          = problem.New("there is a vault already").WithHint("`alcove vault unlock` opens it")
	ErrNeedsPassphrase = &problem.Error{Kind: WantsPassphrase, Message: "the vault needs its passphrase"}
	ErrWrongPassphrase = problem.New("that passphrase is wrong")
)

// Config says where a vault's files are, and who hears of it.
type Config struct {
	KeyFile string
	// Folders gives the folder of each Space that may have logins, by its id.
	Folders func() map[string]string
	// Changed is called after any change, with no lock that Status takes. It must not block.
	Changed func()
	// Opened and Closed, if set, are called when it has been unlocked and locked, before that call returns.
	Opened, Closed func()
	// Report hears of damage that the call which found it could work around.
	Report func(error)
}

// State is whether a vault can be used.
type State string

// The states.
const (
	Missing  State = "missing"
	Locked   State = "locked"
	Unlocked State = "unlocked"
)

// Status is all that can be known of a locked vault.
type Status struct {
	State      State `json:"state"`
	Passphrase bool  `json:"passphrase"` // one opens it
	Keyring    bool  `json:"keyring"`    // the desktop's keyring does
	// Edits changes whenever the logins do.
	Edits int64 `json:"edits"`
}

// Vault is safe for concurrent use.
type Vault struct {
	config        Config
	status        atomic.Pointer[Status] // so that drawing never waits for an import
	keyring       keyring
	keyringFailed atomic.Bool
	idle          idleTimer

	keying sync.Mutex // held through each use of the key file, which can be slow; taken before mu

	mu sync.Mutex // guards the fields below
	// locks counts calls of Lock. Until the first, the keyring may open the vault unasked.
	locks   int
	key     *key // nil while locked
	shelves map[string]*shelf
	marked  bool     // nothing has changed since mark
	deleted *deleted // for Restore
}

// New reads no logins and touches no keyring until they are needed.
func New(config Config) *Vault {
	v := &Vault{config: config}
	v.idle.lock, v.idle.after = v.Lock, func(idle time.Duration, lock func()) func() bool { return time.AfterFunc(idle, lock).Stop }
	status := Status{State: Locked}
	if wraps, _, err := readKeyFile(config.KeyFile); err == ErrNoVault { //nolint:errorlint // it is never wrapped
		status.State = Missing
	} else {
		status.Passphrase, status.Keyring = wraps.Passphrase != nil, wraps.Keyring != nil
	}
	v.status.Store(&status)
	return v
}

// Status never waits.
func (v *Vault) Status() Status { return *v.status.Load() }

// announce is called with the lock held.
func (v *Vault) announce(change func(*Status)) {
	status := v.Status()
	change(&status)
	status.Edits++
	v.status.Store(&status)
	v.config.Changed()
}

// Lock destroys the key and forgets what was read with it, once the call that is using it has ended.
func (v *Vault) Lock() {
	if v.dropKey() && v.config.Closed != nil {
		v.config.Closed()
	}
}

func (v *Vault) dropKey() (hadOne bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.locks++
	if v.key == nil {
		return false
	}
	v.key.destroy()
	v.key, v.shelves, v.marked, v.deleted = nil, nil, false, nil
	v.idle.disarm()
	v.announce(func(s *Status) { s.State = Locked })
	return true
}

// LockAfter makes the vault lock itself once it has gone unused for so long. Zero is never.
func (v *Vault) LockAfter(idle time.Duration) { v.idle.set(idle) }

// admit takes over the key, unless Lock was called since the caller counted locks.
func (v *Vault) admit(k *key, wraps keyFile, locks int) (err error) {
	defer func() {
		if err == nil && v.config.Opened != nil {
			v.config.Opened()
		}
	}()
	v.mu.Lock()
	defer v.mu.Unlock()
	state := Unlocked
	switch {
	case v.key != nil:
		k.destroy()
	case v.locks != locks:
		k.destroy()
		state = Locked
	default:
		v.key, v.shelves = k, map[string]*shelf{}
	}
	v.announce(func(s *Status) {
		s.State, s.Passphrase, s.Keyring = state, wraps.Passphrase != nil, wraps.Keyring != nil
	})
	if state == Locked {
		return ErrLocked
	}
	v.idle.arm()
	return nil
}

func (v *Vault) lockCount() int {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.locks
}
