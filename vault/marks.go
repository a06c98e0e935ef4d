package vault

import "strings"

// This file is what is worked out from all the entries, on first need after a change. The caller holds the lock.

func (v *Vault) summaryOf(e *entry) Summary {
	v.mark()
	return e.Summary
}

func (v *Vault) mark() {
	if v.marked {
		return
	}
	v.markReuse()
	for _, s := range v.shelves {
		s.tally()
	}
	v.marked = true
}

// markReuse does not count one account on two hosts of a site.
func (v *Vault) markReuse() {
	var all []*entry
	for _, s := range v.shelves {
		all = append(all, s.filed...)
	}
	byPassword, firsts := make(map[[16]byte]*entry, len(all)), make([]*entry, len(all))
	for i, e := range all {
		first := byPassword[e.fingerprint]
		if first == nil || e.fingerprint == [16]byte{} {
			first, byPassword[e.fingerprint], e.Reused = e, e, false
		}
		firsts[i], first.Reused = first, first.Reused || first.site != e.site || first.Username != e.Username
	}
	for i, e := range all {
		e.Reused = firsts[i].Reused
	}
}

// tally puts the indexes side by side in memory. Scattered, ten times as many took forty times as long to search.
func (s *shelf) tally() {
	var all strings.Builder
	ends := make([]int, len(s.entries))
	s.weak, s.reused = 0, 0
	for i, e := range s.entries {
		all.WriteString(e.index)
		if ends[i] = all.Len(); e.Weak {
			s.weak++
		}
		if e.Reused {
			s.reused++
		}
	}
	s.indexes = make([]string, len(ends))
	start := 0
	for i, end := range ends {
		s.indexes[i], start = all.String()[start:end], end
	}
}
