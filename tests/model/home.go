package model

import (
	"fmt"
	"os"
	"path/filepath"
)

// Login is the state of the account in a Codex home.
type Login int

// The logins that a test can have.
const (
	Ready     Login = iota // a provider that needs no login
	SignedOut              // a provider that needs one, and there is none
	APIKey                 // signed in with an API key
)

const config = `model_provider = "scripted"
chatgpt_base_url = "%[1]s/backend-api/"

[model_providers.scripted]
name = "scripted"
base_url = "%[1]s/v1"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
requires_openai_auth = %[2]t
`

// ClaudeEnvironment points Claude Code at this server, and keeps it from every other. It gives
// names and values in turn.
func (s *Server) ClaudeEnvironment() []string {
	return []string{
		"ANTHROPIC_BASE_URL", s.http.URL, "ANTHROPIC_API_KEY", "dummy",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1", "DISABLE_AUTOUPDATER", "1",
		"ENABLE_TOOL_SEARCH", "false", // or the model would have to look the tools up first
	}
}

// PiModels is a models.json in which Pi's provider "scripted" is this server.
func (s *Server) PiModels() string {
	const models = `{"providers": {"scripted": {"baseUrl": %q, "api": "anthropic-messages", "apiKey": "dummy",
		"models": [{"id": "scripted", "input": ["text", "image"]}]}}}`
	return fmt.Sprintf(models, s.http.URL)
}

// Home makes a throw-away CODEX_HOME whose model is this server.
func (s *Server) Home(login Login) string {
	s.t.Helper()
	home := s.t.TempDir()
	s.Configure(home, login)
	return home
}

// Configure points an existing CODEX_HOME at this server, and replaces its login.
func (s *Server) Configure(home string, login Login) {
	s.t.Helper()
	auth := filepath.Join(home, "auth.json")
	err := os.RemoveAll(auth)
	if err == nil && login == APIKey {
		err = os.WriteFile(auth, []byte(`{"auth_mode":"apikey","OPENAI_API_KEY":"sk-dummy"}`), 0o600)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(home, "config.toml"), fmt.Appendf(nil, config, s.http.URL, login != Ready), 0o600)
	}
	if err != nil {
		s.t.Fatal(err)
	}
}
