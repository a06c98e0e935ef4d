package model

import "net/http"

// Always is a step that gives r whatever it is shown.
func Always(r Reply) Step { return func(Request) Reply { return r } }

// Use is a reply that calls one tool.
func Use(tool string, args Args) Reply { return Reply{Calls: []ToolCall{{tool, args}}} }

// Call calls one tool.
func Call(tool string, args Args) Step { return Always(Use(tool, args)) }

// Navigate opens an address.
func Navigate(url string) Step { return Call("navigate", Args{"url": url}) }

// Click clicks the element that an earlier result showed with this role and name.
func Click(role, name string) Step {
	return func(r Request) Reply { return Use("click", Args{"ref": r.Ref(role, name)}) }
}

// Type types into the element that an earlier result showed with this role and name.
func Type(role, name, text string) Step {
	return func(r Request) Reply { return Use("type", Args{"ref": r.Ref(role, name), "text": text}) }
}

// Answer streams a final message in the given pieces.
func Answer(deltas ...string) Step { return Always(Reply{Deltas: deltas}) }

// AnswerSlowly streams the first piece, and the rest once resume is closed.
func AnswerSlowly(resume <-chan struct{}, deltas ...string) Step {
	return Always(Reply{Deltas: deltas, Resume: resume})
}

// Echo answers with the latest tool result.
func Echo() Step { return func(r Request) Reply { return Reply{Deltas: []string{r.Last()}} } }

// Fail answers with an HTTP error.
func Fail(status int) Step { return Always(Reply{Status: status}) }

// OutOfQuota fails as the service does when a plan's usage limit is reached.
func OutOfQuota() Step {
	return Always(Reply{Status: http.StatusTooManyRequests, ErrorType: "usage_limit_reached"})
}

// NoSuchModel fails as the service does for a model that the account lacks.
func NoSuchModel() Step {
	return Always(Reply{Status: http.StatusNotFound, ErrorCode: "model_not_found"})
}
