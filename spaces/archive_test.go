package spaces_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"alcove/spaces"
	"alcove/spaces/store"
	"alcove/tests/rig"
)

func TestACopyInTheSameHomeHasItsOwnIdsAndNamesNoLocalFile(t *testing.T) {
	manager, err := spaces.Open(t.Context(), spaces.Config{Dir: t.TempDir(), Changed: func() {}, Report: func(err error) { t.Error(err) }})
	rig.Check(t, err)
	defer manager.Close()
	original := manager.List()[0]
	_, err = original.DB().ExecContext(t.Context(), `INSERT INTO tab_folders VALUES ('f1', 'Trip', 0);
		INSERT INTO tabs (id, position, url, title, icon, active, folder, split_with, split_share) VALUES
			('t1', 0, 'https://a.example/', 'A', '', 1, 'f1', 't2', 50), ('t2', 1, 'https://b.example/', 'B', '', 0, 'f1', '', 0);
		INSERT INTO download VALUES ('d', 'https://a.example/x', 'x', '/bin/sh', 'done', 1, 1, 1);
		INSERT INTO extension_folder VALUES ('e', '/tmp', 'E', '1', 1)`)
	rig.Check(t, err)
	file, err := os.Create(filepath.Join(t.TempDir(), "space"))
	rig.Check(t, err)
	defer file.Close()
	rig.Check(t, original.Export(t.Context(), file))

	copied, err := manager.Import(t.Context(), file.Name(), func(context.Context, *store.DB) error { return nil })
	rig.Check(t, err)
	tabs := copied.Tabs()
	if len(tabs) != 2 || tabs[0].ID == "t1" || tabs[0].Beside != tabs[1].ID || tabs[0].Folder == "" || tabs[0].Folder == "f1" {
		t.Errorf("got %+v", tabs)
	}
	var local int
	rig.Check(t, copied.DB().QueryRowContext(t.Context(),
		"SELECT (SELECT count(*) FROM download) + (SELECT count(*) FROM extension_folder WHERE enabled)").Scan(&local))
	if local > 0 {
		t.Errorf("%d rows name a file here", local)
	}
}
