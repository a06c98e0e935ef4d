package vault

import (
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"os"

	"github.com/awnumar/memcall"
	"github.com/awnumar/memguard"
	"golang.org/x/crypto/chacha20poly1305"

	"alcove/problem"
)

const keySize = chacha20poly1305.KeySize

var errNotSealedSo = errors.New("it does not open with this key")

// key is the data key. It is one locked buffer, and no Enclave, which would rekey twice a second.
type key struct{ buffer *memguard.LockedBuffer }

// newKey wipes material.
func newKey(material []byte) (*key, error) {
	defer clear(material)
	// memguard would panic, and take the browser with it.
	page, err := memcall.Alloc(2 * os.Getpagesize())
	if err == nil {
		err = errors.Join(memcall.Lock(page), memcall.Free(page))
	}
	if err != nil {
		return nil, problem.New("the vault's key cannot be kept out of swap: %v", err).WithHint("raise the limit on locked memory: `ulimit -l 64`")
	}
	if err := HideMemory(); err != nil {
		return nil, problem.New("the vault's key cannot be kept out of core dumps: %v", err)
	}
	return &key{memguard.NewBufferFromBytes(material)}, nil
}

func (k *key) destroy() { k.buffer.Destroy() }

// String keeps %v from printing the key.
func (*key) String() string { return "(the vault's key)" }

// sealer holds a copy of the key on the heap, so it is made for each use and not kept.
func (k *key) sealer() sealer { return sealerOf(k.buffer.Bytes()) }

// fingerprint is the same for equal passwords, and tells nothing without the key.
func (k *key) fingerprint(password string) (sum [16]byte) {
	mac := hmac.New(sha256.New, k.buffer.Bytes())
	mac.Write([]byte("alcove reuse\x00" + password))
	copy(sum[:], mac.Sum(nil))
	return sum
}

type sealer struct{ aead cipher.AEAD }

func sealerOf(material []byte) sealer {
	aead, err := chacha20poly1305.NewX(material)
	if err != nil {
		panic(err) // every caller has checked the size
	}
	return sealer{aead}
}

// seal gives a random nonce followed by the ciphertext, which opens only with the same label.
func (s sealer) seal(plain []byte, label string) []byte {
	nonce := randomBytes(s.aead.NonceSize())
	return s.aead.Seal(nonce, nonce, plain, []byte(label))
}

func (s sealer) open(sealed []byte, label string) ([]byte, error) {
	size := s.aead.NonceSize()
	if len(sealed) < size {
		return nil, errNotSealedSo
	}
	plain, err := s.aead.Open(nil, sealed[:size], sealed[size:], []byte(label))
	if err != nil {
		return nil, errNotSealedSo
	}
	return plain, nil
}

func randomBytes(size int) []byte {
	random := make([]byte, size)
	_, _ = rand.Read(random) // which never fails
	return random
}
