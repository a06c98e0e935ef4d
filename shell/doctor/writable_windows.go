package doctor

import (
	"errors"
	"os"
)

// writable has to try, as only that takes a folder's access list into account.
func writable(folder string) error {
	file, err := os.CreateTemp(folder, "")
	if err != nil {
		return errors.Unwrap(err) // which would name the trial's file
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}
