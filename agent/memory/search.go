package memory

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"hash/maphash"
	"slices"
	"strings"
	"time"

	"alcove/agent/policy"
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
	// Of those, one source gets so many, since a Goal can read nearly the same page for ever.
	triesOfOneSource = 20
	snippetLength    = 200 // letters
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
	// Admits, if set, leaves out the records whose From it is false of. It must not use the database.
	Admits func([]policy.Provenance) bool
}

type search struct {
	Query
	sought   []string
	hits     []Hit
	seed     maphash.Seed
	tried    map[uint64]bool // by the hash of the packed record, so that a copy costs no try
	admitted map[string]bool // by places
	bySource map[string]tally
}

type tally struct{ tries, hits int }

// Search gives the latest records with every word, and then those in which the words begin longer ones.
func (a *Archive) Search(ctx context.Context, q Query) ([]Hit, error) {
	if len(q.Text) > longestQuery {
		return nil, problem.Bad("a search can have at most %d bytes", longestQuery)
	}
	s := search{Query: q, hits: []Hit{}, seed: maphash.MakeSeed(), tried: map[uint64]bool{}, admitted: map[string]bool{}, bySource: map[string]tally{}}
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
	rows, err := a.db.QueryContext(ctx, `SELECT id, thread, goal, at, places, packed FROM memory_index JOIN memory_records ON id = memory_index.rowid
		WHERE memory_index MATCH ? ORDER BY memory_index.rowid DESC LIMIT ?`, strings.Join(terms, " "), mostMatches)
	if err != nil {
		return err
	}
	defer rows.Close()
	for unpacked := 0; len(s.hits) < s.Limit && unpacked < mostUnpacked && rows.Next(); {
		var hit Hit
		var at int64
		var places, packed sql.RawBytes
		if err := rows.Scan(&hit.ID, &hit.Thread, &hit.Goal, &at, &places, &packed); err != nil {
			return err
		}
		source := cmp.Or(hit.Goal, hit.Thread)
		had := s.bySource[source]
		if had.hits >= ofOneSource || had.tries >= triesOfOneSource || !s.admits(places) {
			continue
		}
		if sum := maphash.Bytes(s.seed, packed); !s.tried[sum] {
			hit.At, s.tried[sum] = time.Unix(0, at), true
			if unpacked, had.tries = unpacked+1, had.tries+1; s.take(hit, packed) {
				had.hits++
			}
			s.bySource[source] = had
		}
	}
	return rows.Err()
}

func (s *search) admits(places []byte) bool {
	admitted, known := s.admitted[string(places)]
	if !known {
		var from []policy.Provenance
		admitted = s.Admits == nil || json.Unmarshal(places, &from) == nil && s.Admits(from)
		s.admitted[string(places)] = admitted
	}
	return admitted
}

// take checks the text, since the index knows only that a phrase's pairs of letters occur somewhere.
func (s *search) take(hit Hit, packed []byte) bool {
	r, damaged := unpack(packed)
	if damaged != nil || s.count(r.searched()) < len(s.sought) {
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
