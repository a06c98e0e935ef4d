// Package plural counts things in English.
package plural

import "fmt"

// Of gives "1 row" or "2 rows".
func Of(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprint(n, " ", thing)
}
