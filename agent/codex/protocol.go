package codex

import "encoding/json"

// The parts of the app-server protocol that Alcove uses. `codex app-server generate-ts
// --experimental` prints all of it.

type initializeParams struct {
	Client struct {
		Name    string `json:"name"`
		Title   string `json:"title"`
		Version string `json:"version"`
	} `json:"clientInfo"`
	Capabilities struct {
		Experimental bool `json:"experimentalApi"`
	} `json:"capabilities"`
}

type threadStartParams struct {
	Model                 string       `json:"model"`
	Ephemeral             bool         `json:"ephemeral"`
	Environments          [0]struct{}  `json:"environments"` // none, which disarms apply_patch
	ApprovalPolicy        string       `json:"approvalPolicy"`
	Sandbox               string       `json:"sandbox"`
	BaseInstructions      string       `json:"baseInstructions"`
	DeveloperInstructions string       `json:"developerInstructions"`
	Config                threadConfig `json:"config"`
	Tools                 []toolSpec   `json:"dynamicTools"`
}

type threadConfig struct {
	Servers map[string]switchedOff `json:"mcp_servers"`
	Skills  []switchedOff          `json:"skills.config,omitempty"`
}

type switchedOff struct {
	Path    string `json:"path,omitempty"`
	Enabled bool   `json:"enabled"`
}

type toolSpec struct {
	Type        string     `json:"type"`
	Name        string     `json:"name"`
	Description string     `json:"description"`
	Schema      any        `json:"inputSchema,omitempty"`
	Tools       []toolSpec `json:"tools,omitempty"`
}

type threadStarted struct {
	Model  string `json:"model"`
	Thread struct {
		ID           string            `json:"id"`
		Ephemeral    bool              `json:"ephemeral"`
		Environments []json.RawMessage `json:"environments"`
	} `json:"thread"`
}

// threadParams serves every request about a thread that has started.
type threadParams struct {
	Thread       string        `json:"threadId"`
	Turn         string        `json:"turnId,omitempty"`
	ExpectedTurn string        `json:"expectedTurnId,omitempty"`
	Input        []part        `json:"input,omitempty"`
	Items        []historyItem `json:"items,omitempty"`
	Limit        int           `json:"limit,omitempty"`
}

type historyItem struct {
	Type    string `json:"type"`
	Role    Role   `json:"role"`
	Content []part `json:"content"`
}

type part struct {
	Type  string `json:"type"`
	Text  string `json:"text,omitempty"`
	Image string `json:"imageUrl,omitempty"`
}

type toolReply struct {
	Success bool   `json:"success"`
	Content []part `json:"contentItems"`
}

// event has the fields of every notification and request that Alcove handles.
type event struct {
	Thread string `json:"threadId"`

	ItemID string `json:"itemId"`
	Delta  string `json:"delta"`
	Item   struct {
		ID   string `json:"id"`
		Type string `json:"type"`
		Text string `json:"text"`
	} `json:"item"`
	Turn turnState `json:"turn"`

	Tool      string          `json:"tool"`
	Arguments json.RawMessage `json:"arguments"`

	Usage struct {
		Last struct {
			Tokens int64 `json:"totalTokens"`
		} `json:"last"`
	} `json:"tokenUsage"`

	ToModel string `json:"toModel"`
	Summary string `json:"summary"`
	Details string `json:"details"`
}

type turnState struct {
	ID     string    `json:"id"`
	Status string    `json:"status"`
	Error  turnError `json:"error"`
}

type turnError struct {
	Message string          `json:"message"`
	Info    json.RawMessage `json:"codexErrorInfo"` // a string, or an object with one key
}
