package companion

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"

	"alcove/assets"
)

// unpack writes the extension into dir. Its version and its worker's name follow from its script:
// with the same ones, Chromium 156 goes on running the copy that it stored for an older Alcove.
func unpack(dir string) (workerFile string, err error) {
	sum := crc32.ChecksumIEEE(assets.CompanionWorker)
	workerFile = fmt.Sprintf("companion-%08x.js", sum)
	manifest := strings.NewReplacer(
		`"companion.js"`, `"`+workerFile+`"`,
		`"version": "1"`, fmt.Sprintf(`"version": "1.%d.%d"`, sum>>16, sum&0xffff),
	).Replace(string(assets.CompanionManifest))

	for name, content := range map[string][]byte{"manifest.json": []byte(manifest), workerFile: assets.CompanionWorker} {
		if old, _ := os.ReadFile(filepath.Join(dir, name)); !bytes.Equal(old, content) {
			return workerFile, replace(dir, []byte(manifest), workerFile)
		}
	}
	return workerFile, nil
}

func replace(dir string, manifest []byte, workerFile string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, workerFile), assets.CompanionWorker, 0o600); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "manifest.json"), manifest, 0o600)
}
