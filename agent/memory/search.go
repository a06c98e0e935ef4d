package memory

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"alcove/problem"
	"alcove/spaces/words"
)

const (
	longestQuery = 500 // bytes
	// shortestStem is how much of a word's start finds it. Fewer letters begin too many.
	shortestStem = 3
	ofOneSource  = 3 // hits, so that one long thread or Goal does not fill the list
	// A search gives up after so many of the index's matches, and after unpacking so many.
	mostMatches, mostUnpacked = 10_000, 200
	snippetLength             = 200 // letters
)

// Hit is a record that has every word sought.
type Hit struct {
	ID int64 `json:"id,string"`
	Source
	Voice   Voice  `json:"voice"`
	Title   string `json:"title"`
	Snippet string `json:"snippet"`
	Where   string `json:"where,omitempty"`
}

// Query is a search.
type Query struct {
	Text  string
	Limit int
	// Admits, if set, leaves out the records that it is false of. It must not use the database.
	Admits func(Source, Record) bool
}

type search struct {
	Query
	sought   []string
	hits     []Hit
	tried    map[int64]bool
	bySource map[string]int
}

// Search gives the latest records with every word, and then those in which the words begin longer ones.
func (a *Archive) Search(ctx context.Context, q Query) ([]Hit, error) {
	if len(q.Text) > longestQuery {
		return nil, problem.Bad("a search can have at most %d bytes", longestQuery)
	}
	s := search{Query: q, hits: []Hit{}, tried: map[int64]bool{}, bySource: map[string]int{}}
	var whole, stems []string
	for _, r := range runsOf(q.Text) {
		s.sought = append(s.sought, string(r.letters))
		for _, term := range r.terms() {
			quoted := `"` + term + `"` // a term has only letters
			if whole = append(whole, quoted); !r.unspaced && len(r.letters) >= shortestStem {
				quoted += "*"
			}
			stems = append(stems, quoted)
		}
	}
	if len(whole) == 0 {
		return s.hits, nil
	}
	err := a.collect(ctx, &s, whole)
	if err == nil && len(s.hits) < q.Limit && !slices.Equal(whole, stems) {
		err = a.collect(ctx, &s, stems)
	}
	return s.hits, err
}

func (a *Archive) collect(ctx context.Context, s *search, terms []string) error {
	rows, err := a.db.QueryContext(ctx, `SELECT id, thread, goal, at, packed FROM memory_index JOIN memory_records ON id = memory_index.rowid
		WHERE memory_index MATCH ? ORDER BY memory_index.rowid DESC LIMIT ?`, strings.Join(terms, " "), mostMatches)
	if err != nil {
		return err
	}
	defer rows.Close()
	for unpacked := 0; len(s.hits) < s.Limit && unpacked < mostUnpacked && rows.Next(); {
		var hit Hit
		var at int64
		var packed []byte
		if err := rows.Scan(&hit.ID, &hit.Thread, &hit.Goal, &at, &packed); err != nil {
			return err
		}
		if source := cmp.Or(hit.Goal, hit.Thread); !s.tried[hit.ID] && s.bySource[source] < ofOneSource {
			hit.At, s.tried[hit.ID] = time.Unix(0, at), true
			if unpacked++; s.take(hit, packed) {
				s.bySource[source]++
			}
		}
	}
	return rows.Err()
}

// take checks the text, since the index knows only that a phrase's pairs of letters occur somewhere.
func (s *search) take(hit Hit, packed []byte) bool {
	r, damaged := unpack(packed)
	if damaged != nil || s.count(r.searched()) < len(s.sought) || s.Admits != nil && !s.Admits(hit.Source, r) {
		return false
	}
	hit.Voice, hit.Title, hit.Where, hit.Snippet = r.Voice, r.Title, r.Where, s.snippet(r.Text)
	if slices.ContainsFunc(s.hits, func(other Hit) bool { return other.Snippet == hit.Snippet && other.Where == hit.Where }) {
		return false
	}
	s.hits = append(s.hits, hit)
	return true
}

func (s *search) count(text string) (found int) {
	folded := words.Fold(text)
	for _, word := range s.sought {
		if strings.Contains(folded, word) {
			found++
		}
	}
	return found
}

// snippet is the first stretch whose middle has the most of the words.
func (s *search) snippet(text string) string {
	const step = snippetLength / 4
	letters := []rune(strings.Join(strings.Fields(text), " "))
	best, most := 0, 0
	for from := 0; from < len(letters) && most < len(s.sought); from += step {
		if found := s.count(string(letters[from:min(len(letters), from+2*step)])); found > most {
			best, most = max(0, from-step/2), found
		}
	}
	end := min(len(letters), best+snippetLength)
	snippet := string(letters[best:end])
	if best > 0 {
		snippet = "…" + snippet
	}
	if end < len(letters) {
		snippet += "…"
	}
	return snippet
}
