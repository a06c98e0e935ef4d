package shell

import (
	"context"

	"alcove/shell/api"
)

// disclosure is said once in the window, and once on the command line, which the person may never read.
const disclosure = "Codex sends its provider (OpenAI, unless you have set another) your messages and attachments, and the " +
	"text, addresses and screenshots of the pages that the agent opens or reads, signed-in ones too. " +
	"Saved passwords and cookies are not sent."

func (a *App) acknowledgeDisclosure() {
	a.rearrange(func(r *arrangement) { r.DisclosedInWindow = true })
}

// discloseOutside gives an empty text after the first time.
func (a *App) discloseOutside(context.Context, api.None) (due api.Text, _ error) {
	a.rearrange(func(r *arrangement) {
		if !r.DisclosedOutside {
			due.Text, r.DisclosedOutside = disclosure, true
		}
	})
	return due, nil
}
