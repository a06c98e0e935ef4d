package main

import (
	"strings"
	"sync"

	"alcove/problem"
)

// startOutcome is what a background instance tells the command that started it.
type startOutcome struct {
	Error *problem.Error `json:"error,omitempty"`
	Log   string         `json:"log,omitempty"`
}

// startLog keeps what such an instance logs as it starts. After that, nobody reads it.
type startLog struct {
	mu    sync.Mutex
	text  strings.Builder
	ended bool
}

func (l *startLog) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.ended {
		l.text.Write(p)
	}
	return len(p), nil
}

func (l *startLog) end() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ended = true
	return l.text.String()
}
