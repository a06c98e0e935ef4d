package transcript

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"alcove/spaces/store"
	"alcove/tests/rig"
)

func openBook(t *testing.T, dir string) *Book {
	db, err := store.Open(filepath.Join(dir, "space.db"))
	rig.Check(t, err)
	t.Cleanup(func() { _ = db.Close() })
	book, err := Open(t.Context(), db)
	rig.Check(t, err)
	return book
}

func TestAThreadThatACrashCutShortOpensAsFailed(t *testing.T) {
	dir := t.TempDir()
	turn, err := openBook(t, dir).Begin(t.Context(), "", "Buy tea\nquickly", "guided", "m")
	rig.Check(t, err)
	turn.Extend(turn.Add(t.Context(), Item{Kind: Assistant, Text: "On "}), "it")
	turn.Add(t.Context(), Item{Kind: Tool, Text: "Click", Outcome: Pending})

	thread, err := openBook(t, dir).Get(t.Context(), turn.Thread())
	rig.Check(t, err)
	if items := thread.Items; thread.State != Failed || thread.Title != "Buy tea" || thread.Hint == "" ||
		len(items) != 4 || items[1].Text != "On it" || items[2].Outcome != Errored || items[3].Kind != Notice {
		t.Errorf("got %+v", thread)
	}
}

func TestADeletedThreadLeavesNoTextInTheFiles(t *testing.T) {
	dir := t.TempDir()
	book := openBook(t, dir)
	var ids []string
	for _, prompt := range []string{"marmalade", "older", "newer"} {
		turn, err := book.Begin(t.Context(), "", prompt, "full", "m")
		rig.Check(t, err)
		turn.Add(t.Context(), Item{Kind: Assistant, Text: prompt + " it is"})
		turn.Finish(t.Context())
		ids = append(ids, turn.Thread())
	}
	rig.Check(t, book.Delete(t.Context(), ids[0]))

	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, file := range files {
		if data, _ := os.ReadFile(file); bytes.Contains(data, []byte("marmalade")) {
			t.Errorf("%s still has it", file)
		}
	}
	if list := openBook(t, dir).List(); len(list) != 2 || list[0].Title != "newer" {
		t.Errorf("got %+v", list)
	}
}

func TestAThreadSaysWhenItCouldNotBeSaved(t *testing.T) {
	book := openBook(t, t.TempDir())
	turn, err := book.Begin(t.Context(), "", "hello", "full", "m")
	rig.Check(t, err)
	rig.Check(t, book.db.Close())
	turn.Add(t.Context(), Item{Kind: Assistant, Text: "hi"})
	turn.Finish(t.Context())
	if thread, _ := book.Get(t.Context(), turn.Thread()); thread.Answer != "hi" || thread.Items[2].Outcome != Errored {
		t.Errorf("got %+v", thread)
	}
}

func TestTheOldestThumbnailsGoPastTheCapAndTheirStepsStay(t *testing.T) {
	for _, secluded := range []bool{false, true} {
		book := openBook(t, t.TempDir())
		turn, err := book.Begin(t.Context(), "", "hello", "full", "m")
		rig.Check(t, err)
		if secluded {
			turn.Seclude(t.Context())
		}
		for range thumbnailsOfThread + 2 {
			turn.Illustrate(t.Context(), turn.Add(t.Context(), Item{Kind: Tool, Text: "Click"}), []byte("picture"))
		}
		turn.Illustrate(t.Context(), turn.Add(t.Context(), Item{Kind: Tool, Text: "Click"}), make([]byte, largestThumbnail+1))

		thread, err := book.Get(t.Context(), turn.Thread())
		rig.Check(t, err)
		steps := slices.DeleteFunc(thread.Items, func(item Item) bool { return item.Kind != Tool })
		for i, step := range steps {
			_, err := book.Thumbnail(t.Context(), thread.ID, step.ID)
			if want := i >= 2 && i < thumbnailsOfThread+2; step.Thumbnail != want || (err == nil) != want {
				t.Errorf("secluded %v: step %d of %d is %+v: %v", secluded, i, len(steps), step, err)
			}
		}
	}
}
