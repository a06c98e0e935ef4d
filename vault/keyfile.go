package vault

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"runtime/debug"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"alcove/problem"
)

const (
	formatVersion   = 1
	passphraseLabel = "alcove vault key 1 passphrase"
	keyringLabel    = "alcove vault key 1 keyring"
	// mostMemory, in KiB, and mostPasses keep an edited file from hanging the machine.
	mostMemory, mostPasses = 1 << 20, 64
)

// keyFile is the data key, wrapped once for each way of opening the vault.
type keyFile struct {
	Version    int             `json:"version"`
	Passphrase *passphraseWrap `json:"passphrase,omitempty"`
	Keyring    *keyringWrap    `json:"keyring,omitempty"`
}

// passphraseWrap has Argon2id's parameters, so that they can be raised for new passphrases.
type passphraseWrap struct {
	Salt    []byte `json:"salt"`
	Passes  uint32 `json:"passes"`
	Memory  uint32 `json:"memoryKiB"`
	Threads uint8  `json:"threads"`
	Key     []byte `json:"key"`
}

// wrapWith uses the second setting that RFC 9106 recommends.
func wrapWith(passphrase string, material []byte) *passphraseWrap {
	w := &passphraseWrap{Salt: randomBytes(16), Passes: 3, Memory: 64 << 10, Threads: 4}
	w.Key = w.sealer(passphrase).seal(material, passphraseLabel)
	return w
}

func (w *passphraseWrap) sealer(passphrase string) sealer {
	defer debug.FreeOSMemory() // or the process would stay 64 MB larger for minutes
	// Two keyboards may spell the same accent differently.
	derived := argon2.IDKey([]byte(norm.NFC.String(passphrase)), w.Salt, w.Passes, w.Memory, w.Threads, keySize)
	defer clear(derived)
	return sealerOf(derived)
}

func (w *passphraseWrap) unwrap(passphrase string) ([]byte, error) {
	if w.Passes < 1 || w.Passes > mostPasses || w.Memory > mostMemory || w.Threads < 1 {
		return nil, problem.New("the vault's key file has been edited: its Argon2id parameters are out of range")
	}
	material, err := w.sealer(passphrase).open(w.Key, passphraseLabel)
	if err != nil || len(material) != keySize {
		return nil, ErrWrongPassphrase
	}
	return material, nil
}

// encode gives the same line twice, each after its checksum. Every login depends on this file, so
// no one damaged byte may cost it; and the checksum tells damage from a wrong passphrase.
func (f keyFile) encode() []byte {
	body, _ := json.Marshal(f) // which has nothing that can fail
	return bytes.Repeat(fmt.Appendf(nil, "%08x %s\n\n", crc32.ChecksumIEEE(body), body), 2)
}

func (f keyFile) write(path string) error {
	return replaceTwinned(path, f.writeTo)
}

func (f keyFile) writeTo(to *bufio.Writer) { _, _ = to.Write(f.encode()) }

var errNewerVault = problem.New("the vault was written by a newer Alcove").WithHint("update Alcove")

// readKeyFile falls back on the twin. It also says whether the file is exactly as it was written.
func readKeyFile(path string) (f keyFile, whole bool, err error) {
	f, whole, err = readKeyCopy(path)
	if _, unreadable := errors.AsType[*fs.PathError](err); err == nil || unreadable || errors.Is(err, errNewerVault) {
		return f, whole, err
	}
	if twin, _, failed := readKeyCopy(path + twinSuffix); failed == nil {
		return twin, false, nil
	}
	return f, whole, err
}

func readKeyCopy(path string) (f keyFile, whole bool, err error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return f, false, ErrNoVault
	} else if err != nil {
		return f, false, fmt.Errorf("cannot read the vault's key: %w", err)
	}
	for line := range bytes.Lines(content) {
		sum, body, _ := bytes.Cut(bytes.TrimSpace(line), []byte(" "))
		if string(sum) != fmt.Sprintf("%08x", crc32.ChecksumIEEE(body)) || json.Unmarshal(body, &f) != nil {
			continue
		}
		if f.Version > formatVersion {
			return keyFile{}, false, errNewerVault
		}
		return f, bytes.Equal(content, f.encode()), nil
	}
	return keyFile{}, false, problem.New("both copies of the vault's key in %s are damaged", path).
		WithHint("restore that file from a backup; the logins are untouched")
}
