package vault

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"alcove/problem"
)

// This file is the ways into the vault: making, opening and changing them.

// stamp ends the name of a file that is set aside.
const stamp = "-2006-01-02-150405"

// Ways says what opens a vault. Either is enough.
type Ways struct {
	Passphrase string
	Keyring    bool
}

// Init makes the vault, and leaves it unlocked.
func (v *Vault) Init(ctx context.Context, ways Ways) error {
	v.keying.Lock()
	defer v.keying.Unlock()
	if _, _, err := readKeyFile(v.config.KeyFile); !errors.Is(err, ErrNoVault) {
		return ErrExists
	}
	if files := v.loginFiles(); len(files) > 0 {
		return problem.New("%s has logins, but their key, %s, is missing", files[0], v.config.KeyFile).
			WithHint("restore the key from a backup, or start again with `alcove vault reset --yes`")
	}
	locks, material := v.lockCount(), randomBytes(keySize)
	return v.rewrap(ctx, material, locks, keyFile{}, keyFile{}, ways)
}

// Unlock opens the vault with a passphrase or, given none, with the keyring.
func (v *Vault) Unlock(ctx context.Context, passphrase string) error {
	if passphrase != "" {
		v.keyring.giveUp() // or this would wait behind its prompt
	}
	v.keying.Lock()
	defer v.keying.Unlock()
	if passphrase == "" && v.Status().State == Unlocked {
		return nil
	}
	locks := v.lockCount()
	wraps, material, err := v.unwrap(ctx, passphrase)
	if err != nil {
		return err
	}
	k, err := newKey(material)
	if err != nil {
		return err
	}
	return v.admit(k, wraps, locks)
}

// Ready gives nil if the vault is unlocked. Until it is first locked, the keyring opens it unasked.
func (v *Vault) Ready(ctx context.Context) error {
	switch status := v.Status(); {
	case status.State == Unlocked:
		return nil
	case status.State == Missing:
		return ErrNoVault
	case !status.Keyring || v.lockCount() > 0 || v.keyringFailed.Load():
		return ErrLocked
	}
	err := v.Unlock(ctx, "")
	if err != nil && ctx.Err() == nil {
		v.keyringFailed.Store(true) // so that its prompt does not come again at every use
		return fmt.Errorf("%w: %s", ErrLocked, err.Error())
	}
	return err
}

// Change says how the ways into a vault are to differ.
type Change struct {
	// Current is the passphrase, if the vault has one.
	Current string
	// Passphrase, if set, is the new one. An empty one takes it away.
	Passphrase *string
	// Keyring, if set, says whether the keyring is to open the vault.
	Keyring *bool
}

// Protect changes the ways into the vault, all or none, and leaves it unlocked.
func (v *Vault) Protect(ctx context.Context, c Change) error {
	v.keying.Lock()
	defer v.keying.Unlock()
	if c.Current == "" && v.Status().Passphrase {
		return ErrNeedsPassphrase
	}
	locks := v.lockCount()
	old, material, err := v.unwrap(ctx, c.Current)
	if err != nil {
		return err
	}
	kept, added := old, Ways{}
	if c.Passphrase != nil {
		kept.Passphrase, added.Passphrase = nil, *c.Passphrase
	}
	// An entry that works stays, as backups of the key file depend on it.
	if c.Keyring != nil && (!*c.Keyring || !v.keyring.opens(ctx, old.Keyring)) {
		kept.Keyring, added.Keyring = nil, *c.Keyring
	}
	return v.rewrap(ctx, material, locks, old, kept, added)
}

// rewrap writes the key file with the wraps that are kept and those that are added. It wipes material.
func (v *Vault) rewrap(ctx context.Context, material []byte, locks int, old, kept keyFile, added Ways) (err error) {
	defer clear(material)
	wraps := keyFile{Version: formatVersion, Passphrase: kept.Passphrase, Keyring: kept.Keyring}
	if added.Passphrase != "" {
		wraps.Passphrase = wrapWith(added.Passphrase, material)
	}
	if added.Keyring {
		if wraps.Keyring, err = v.keyring.wrap(ctx, material); err != nil {
			return &problem.Error{Kind: WantsPassphrase, Message: err.Error(), Hint: "use a passphrase alone: the vault is never stored unprotected"}
		}
	}
	if wraps.Passphrase == nil && wraps.Keyring == nil {
		return problem.Bad("the vault needs a passphrase or the keyring")
	}
	k, err := newKey(material)
	if err == nil {
		if err = wraps.write(v.config.KeyFile); err != nil {
			k.destroy()
		}
	}
	switch {
	case err != nil && added.Keyring:
		v.keyring.drop(ctx, wraps.Keyring)
	case err == nil && old.Keyring != wraps.Keyring:
		v.keyring.drop(ctx, old.Keyring)
	}
	if err != nil {
		return err
	}
	_ = v.admit(k, wraps, locks) // a Lock meanwhile does not undo the change
	return nil
}

// unwrap gives the data key. The caller holds v.keying.
func (v *Vault) unwrap(ctx context.Context, passphrase string) (wraps keyFile, material []byte, err error) {
	wraps, whole, err := readKeyFile(v.config.KeyFile)
	switch {
	case err != nil:
	case passphrase != "" && wraps.Passphrase == nil:
		err = problem.New("the vault has no passphrase: only the keyring opens it").WithHint("`alcove vault passphrase` sets one")
	case passphrase != "":
		material, err = wraps.Passphrase.unwrap(passphrase)
	case wraps.Keyring == nil:
		err = ErrNeedsPassphrase
	default:
		if material, err = v.keyring.unwrap(ctx, wraps.Keyring); err != nil && wraps.Passphrase != nil {
			err = fmt.Errorf("%w, because %s", ErrNeedsPassphrase, err.Error())
		} else if err != nil {
			err = problem.From(err).WithHint("only the keyring opens this vault: unlock it, or restore it from a backup")
		}
	}
	if err == nil && !whole {
		v.config.Report(errors.Join(problem.New("one copy of the vault's key was damaged, so the other was used"), replaceFile(v.config.KeyFile, wraps.writeTo)))
	} else if err == nil {
		matchTwin(v.config.KeyFile, wraps.encode())
	}
	return wraps, material, err
}

// Reset is for a vault that nothing opens any more. It renames its files, and gives their new paths.
func (v *Vault) Reset() (aside []string, err error) {
	v.keying.Lock()
	defer v.keying.Unlock()
	v.Lock()
	suffix := time.Now().Format(".old" + stamp)
	// The key goes last, so that a crash never leaves logins without it.
	for _, path := range append(v.loginFiles(), v.config.KeyFile) {
		if err := os.Rename(path+twinSuffix, path+suffix+twinSuffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return aside, err
		}
		if err := os.Rename(path, path+suffix); err == nil {
			aside = append(aside, path+suffix)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return aside, err
		}
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.announce(func(s *Status) { s.State, s.Passphrase, s.Keyring = Missing, false, false })
	return aside, nil
}

func (v *Vault) loginFiles() (paths []string) {
	for _, folder := range v.config.Folders() {
		if info, err := os.Stat(filepath.Join(folder, FileName)); err == nil && info.Size() > 0 {
			paths = append(paths, filepath.Join(folder, FileName))
		}
	}
	return paths
}
