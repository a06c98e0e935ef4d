package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"syscall"

	"alcove/agent/lean"
	"alcove/problem"
)

// shortenRemembering shortens text against the results in a file, and adds it to them.
func shortenRemembering(path, text string) (string, error) {
	path, err := wholePath(path)
	if err != nil {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return "", problem.Bad("cannot open the memory: %v", err)
	}
	defer file.Close()
	// A harness runs the hooks of parallel calls together.
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
		return "", fmt.Errorf("cannot lock %s: %w", path, err)
	}
	var memory lean.Memory
	decoder := json.NewDecoder(file)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&memory); err != io.EOF && (err != nil || memory.Count == 0) {
		return "", problem.Bad("%s is not a memory of `alcove compress`", path).WithHint("name a new file, or delete this one")
	}
	before := memory.Count
	if text = memory.Shorten(text); memory.Count == before {
		return text, nil
	}
	data, err := json.Marshal(memory)
	if err == nil {
		_, err = file.WriteAt(data, 0)
	}
	if err == nil {
		err = file.Truncate(int64(len(data)))
	}
	return text, err
}
