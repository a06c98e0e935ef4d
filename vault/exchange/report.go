package exchange

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"alcove/plural"
	"alcove/vault"
)

// Report is what an import did.
type Report struct {
	Added   int `json:"added"`
	Updated int `json:"updated"` // logins that were there, and gained something
	Known   int `json:"known"`   // logins that were there, and gained nothing
	// Skipped has each row that gave no login, and Warnings each that should be looked at.
	Skipped  []Remark `json:"skipped"`
	Warnings []Remark `json:"warnings"`
	Summary  string   `json:"summary"`
}

// Remark is about one row.
type Remark struct {
	Place  string `json:"place"` // "line 5", or "item 3" in JSON
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// Import reads a file into a Space, all of it or none.
func Import(ctx context.Context, into *vault.Vault, space, path string) (Report, error) {
	rows, err := Read(path)
	if err != nil {
		return Report{}, err
	}
	// The first password of an account stays, and that should not be one that was put away.
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.order(), b.order()) })
	var logins []vault.Login
	for _, row := range rows {
		logins = append(logins, row.Logins...)
	}
	fates, err := into.Import(ctx, space, logins)
	if err != nil {
		return Report{}, fmt.Errorf("nothing was imported: %w", err)
	}
	r := Report{Skipped: []Remark{}, Warnings: []Remark{}}
	for _, row := range rows {
		r.add(row, fates[:len(row.Logins)])
		fates = fates[len(row.Logins):]
	}
	r.Summary = r.summary()
	return r, nil
}

func (r *Report) add(row Row, fates []vault.Merged) {
	remark := func(list *[]Remark, reason string) {
		if news := (Remark{row.Place, row.Name, reason}); len(*list) == 0 || (*list)[len(*list)-1] != news {
			*list = append(*list, news)
		}
	}
	if row.Skipped != "" {
		remark(&r.Skipped, row.Skipped)
	}
	for _, warning := range row.Warnings {
		remark(&r.Warnings, warning)
	}
	for _, fate := range fates {
		switch fate.Outcome {
		case vault.Added:
			r.Added++
		case vault.Known:
			r.Known++
		case vault.Completed:
			r.Updated++
		case vault.Rival:
			r.Updated++
			remark(&r.Warnings, fate.Reason)
		case vault.Refused:
			remark(&r.Skipped, fate.Reason)
		}
	}
}

func (r *Report) summary() string {
	parts := []string{"Added " + plural.Of(r.Added, "login")}
	if r.Updated > 0 {
		parts = append(parts, fmt.Sprint("merged ", r.Updated, " into the same account"))
	}
	if r.Known > 0 {
		parts = append(parts, fmt.Sprint(r.Known, " already here or repeated"))
	}
	if len(r.Skipped) > 0 {
		parts = append(parts, "skipped "+plural.Of(len(r.Skipped), "row"))
	}
	return strings.Join(parts, "; ") + "."
}
