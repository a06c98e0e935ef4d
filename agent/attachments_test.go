package agent

import (
	"slices"
	"testing"
)

func TestOnlyAMentionInTheDockAttachesAFile(t *testing.T) {
	t.Setenv("HOME", "/home/ann")
	prompt := `Send @~/cv.pdf, and @"/srv/my scan.png" to ann@/example; not /etc/passwd or @bob.`
	if got := attachedIn(Request{Prompt: prompt, Typed: true}); !slices.Equal(got, []string{"/home/ann/cv.pdf", "/srv/my scan.png"}) {
		t.Errorf("got %q", got)
	}
	if got := attachedIn(Request{Prompt: prompt}); got != nil {
		t.Errorf("a script's prompt attached %q", got)
	}
}
