//go:build !linux

package home

func inMemory(string) bool { return false }
