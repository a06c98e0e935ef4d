package spaces

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"alcove/spaces/store"
)

// Tenant is a package above this one that keeps rows in each Space's database. Its zero value is none.
type Tenant struct {
	// Migrate does nothing but migrate its tables.
	Migrate func(context.Context, *store.DB) error
	// Settle makes its rows safe in a rebuilt database, which may have gone back in time.
	Settle func(context.Context, *store.DB) error
	// Leave lets go of all that it holds of a Space's rows, until resume.
	Leave func(*Space) (resume func())
}

func (t Tenant) schema(ctx context.Context) (store.Schema, error) {
	if t.Migrate == nil {
		return store.SchemaOf(ctx, migrate)
	}
	return store.SchemaOf(ctx, migrate, t.Migrate)
}

// refuseNewer keeps out a database for which the next start would refuse the whole home.
func (t Tenant) refuseNewer(ctx context.Context, path string) error {
	if t.Migrate == nil { // so an unknown owner may be the caller's own
		return nil
	}
	schema, err := t.schema(ctx)
	if err == nil && schema.Outdated(ctx, path) {
		return store.ErrNewer
	}
	return err
}

// WrittenByNewer says whether a later release has written in any of the Spaces in dir. It changes nothing.
func WrittenByNewer(ctx context.Context, dir string, tenant Tenant) (bool, error) {
	schema, err := tenant.schema(ctx)
	if err != nil {
		return false, err
	}
	folders, _ := os.ReadDir(dir) // Open explains a folder that cannot be read
	for _, folder := range folders {
		if !strings.HasPrefix(folder.Name(), unfinished) && schema.Outdated(ctx, filepath.Join(dir, folder.Name(), databaseFile)) {
			return true, nil
		}
	}
	return false, nil
}
