package api

// LossDialog asks the person about the window's Loss.
const LossDialog Control = "loss"

// Loss is what a command from the window would throw away. The command waits for loss.accept.
type Loss struct {
	Action    string   `json:"action"`    // such as Quit; empty if no command is waiting
	Unsaved   []string `json:"unsaved"`   // the titles of the pages that object to being left
	Downloads []string `json:"downloads"` // the names of those that are running
}
