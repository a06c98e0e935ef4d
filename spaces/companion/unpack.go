package companion

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"alcove/assets"
)

// unpack writes the extension into dir. Its version and its worker's name follow from its scripts:
// with the same ones, Chromium 156 goes on running the copy that it stored for an older Alcove.
func unpack(dir string, private bool, shortcuts *Shortcuts) (workerFile string, err error) {
	capture := assets.CompanionCapture
	if private { // which saves nothing, so its forms are not even read
		capture = []byte("\n")
	}
	sum := crc32.ChecksumIEEE(slices.Concat(assets.CompanionWorker, capture, assets.CompanionTitles))
	var keys []byte
	if shortcuts != nil {
		keys = []byte(shortcuts.Declare(assets.BesidePage))
		sum = crc32.Update(sum, crc32.IEEETable, keys)
	}
	workerFile = fmt.Sprintf("companion-%08x.js", sum)
	manifest := strings.NewReplacer(
		`"companion.js"`, `"`+workerFile+`"`,
		`"version": "1"`, fmt.Sprintf(`"version": "1.%d.%d"`, sum>>16, sum&0xffff),
	).Replace(string(assets.CompanionManifest))

	files := map[string][]byte{"manifest.json": []byte(manifest), workerFile: assets.CompanionWorker, "capture.js": capture, "titles.js": assets.CompanionTitles}
	if shortcuts != nil {
		files["manifest.json"], files["keys.js"] = []byte(shortcuts.extend(manifest, "keys.js")), keys
	}
	for name, content := range files {
		if old, _ := os.ReadFile(filepath.Join(dir, name)); !bytes.Equal(old, content) {
			return workerFile, replace(dir, files)
		}
	}
	return workerFile, nil
}

func replace(dir string, files map[string][]byte) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			return err
		}
	}
	return nil
}
