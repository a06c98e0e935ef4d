// Package tests drives the built program as its users do: through its command line, and through
// a real window under Xvfb. Chromium, SQLite and codex are real; only the model is scripted.
package tests
