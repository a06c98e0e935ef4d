package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// bundled lists the folders of the packages that have a byte in a bundle. scripts/bundle.mjs writes it.
const bundled = "packaging/dist/bundled.json"

func npmParts() (parts []part, err error) {
	var folders []string
	if err := readJSON(bundled, &folders); err != nil {
		return nil, err
	}
	for _, folder := range folders {
		var manifest struct{ Name, Version, License string }
		if err := readJSON(filepath.Join(folder, "package.json"), &manifest); err != nil {
			return nil, err
		}
		found, err := withLicence(part{
			name: manifest.Name, version: manifest.Version, purl: purl("npm", manifest.Name, manifest.Version), licence: manifest.License,
		}, []string{folder})
		if err != nil {
			return nil, err
		}
		parts = append(parts, found...)
	}
	return parts, nil
}

func readJSON(path string, value any) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(content, value); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
