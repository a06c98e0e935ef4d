package vault

import (
	"context"
	"encoding/hex"
	"errors"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	oskeyring "github.com/zalando/go-keyring"

	"alcove/bus"
	"alcove/ident"
	"alcove/problem"
)

const (
	keyringService = "Alcove vault"
	// keyringWait is the time that a person has to answer a locked keyring's prompt.
	keyringWait = 45 * time.Second
)

var errKeyringSilent = errors.New("it is locked, and its prompt has not been answered")

// keyringWrap is the data key under a random one that the keyring has. Neither is any use alone.
type keyringWrap struct {
	Entry string `json:"entry"`
	Key   []byte `json:"key"`
}

// keyring takes one call at a time, under Vault.keying.
type keyring struct {
	waiting atomic.Pointer[context.CancelCauseFunc]
	// pending is a call that was given up on. The library cannot cancel one, and would mix up the
	// prompts of two, so there is at most one, which ends with its prompt or with the process.
	pending chan error
}

func (k *keyring) call(ctx context.Context, use func() error) error {
	if runtime.GOOS == "linux" && !bus.HasSession() { // the library would start a bus of its own
		return errors.New("there is no D-Bus session")
	}
	ctx, cancel := context.WithTimeoutCause(ctx, keyringWait, errKeyringSilent)
	defer cancel()
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	k.waiting.Store(&giveUp)
	if k.pending != nil {
		select {
		case <-k.pending: //nolint:errcheck // nobody waits for its outcome any more
		default:
			return errKeyringSilent
		}
	}
	done := make(chan error, 1)
	go func() { done <- use() }()
	select {
	case err := <-done:
		k.pending = nil
		return err
	case <-ctx.Done():
		k.pending = done
		return context.Cause(ctx)
	}
}

// giveUp ends the wait for a call, if there is one. It needs no lock.
func (k *keyring) giveUp() {
	if cancel := k.waiting.Load(); cancel != nil {
		(*cancel)(errKeyringSilent)
	}
}

func (k *keyring) opens(ctx context.Context, w *keyringWrap) bool {
	if w == nil {
		return false
	}
	material, err := k.unwrap(ctx, w)
	clear(material)
	return err == nil
}

func (k *keyring) wrap(ctx context.Context, material []byte) (*keyringWrap, error) {
	wrapping := randomBytes(keySize)
	defer clear(wrapping)
	w := &keyringWrap{Entry: ident.New("key-"), Key: sealerOf(wrapping).seal(material, keyringLabel)}
	secret := hex.EncodeToString(wrapping)
	if err := k.call(ctx, func() error { return oskeyring.Set(keyringService, w.Entry, secret) }); err != nil {
		return nil, keyringProblem(err)
	}
	return w, nil
}

func (k *keyring) unwrap(ctx context.Context, w *keyringWrap) ([]byte, error) {
	var secret string
	if err := k.call(ctx, func() (err error) { secret, err = oskeyring.Get(keyringService, w.Entry); return err }); err != nil {
		return nil, keyringProblem(err)
	}
	if wrapping, err := hex.DecodeString(secret); err == nil && len(wrapping) == keySize {
		defer clear(wrapping)
		if material, err := sealerOf(wrapping).open(w.Key, keyringLabel); err == nil && len(material) == keySize {
			return material, nil
		}
	}
	return nil, problem.New("the keyring's entry for the vault has been changed")
}

// drop may fail unnoticed: the entry opens nothing that is still on the disk.
func (k *keyring) drop(ctx context.Context, w *keyringWrap) {
	if w != nil {
		_ = k.call(ctx, func() error { return oskeyring.Delete(keyringService, w.Entry) })
	}
}

func keyringProblem(err error) error {
	switch text := err.Error(); {
	case errors.Is(err, oskeyring.ErrNotFound):
		return problem.New("the keyring no longer has the vault's key")
	case strings.Contains(text, "failed to unlock"):
		return problem.New("the keyring is locked")
	case strings.Contains(text, "org.freedesktop.secrets"):
		return problem.New("this desktop has no keyring running")
	}
	return problem.New("the keyring cannot be used: %v", err)
}
