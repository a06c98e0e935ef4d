package memory

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"pgregory.net/rapid"

	"alcove/agent/policy"
	"alcove/spaces/store"
)

type fixture struct {
	*Archive
	t   testing.TB
	dir string
}

func open(t testing.TB) fixture {
	f := fixture{t: t, dir: t.TempDir()}
	db, err := store.Open(filepath.Join(f.dir, "space.db"))
	f.check(err)
	t.Cleanup(func() { _ = db.Close() })
	f.Archive, err = Open(t.Context(), db)
	f.check(err)
	return f
}

func (f fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) add(thread string, texts ...string) {
	f.t.Helper()
	var records []Record
	for _, text := range texts {
		records = append(records, Record{Voice: Page, Text: text})
	}
	f.check(f.Add(f.t.Context(), Source{Thread: thread, At: time.Now()}, 1, records))
}

func (f fixture) threadsWith(text string) (threads []string) {
	f.t.Helper()
	hits, err := f.Search(f.t.Context(), Query{Text: text, Limit: 20})
	f.check(err)
	for _, hit := range hits {
		threads = append(threads, hit.Thread)
	}
	return threads
}

func TestRecordsAreFoundInAnyScript(t *testing.T) {
	f := open(t)
	for thread, text := range map[string]string{
		"en": "The blue Kettle costs 40 crowns (order A-1041).", "fr": "Une théière à Besançon", "ru": "Счёт за электричество",
		"zh": "这个水壶的价格是四十元", "ja": "東京でコーヒーメーカーを買った", "ko": "청구서를 받았습니다", "th": "ใบแจ้งหนี้ค่าไฟฟ้า", "hi": "बिजली का बिल",
		"decoy": "水壶 壶的 的水",
	} {
		f.add(thread, text)
	}
	for query, want := range map[string]string{
		"KETTLE blue": "en", "kett": "en", "a-1041": "en", "theiere besancon": "fr", "счет": "ru", "价格": "zh", "元": "zh", "水壶的价格": "zh",
		"ｺｰﾋｰ": "ja", "東京 買": "ja", "청구서": "ko", "ไฟฟ้า": "th", "बिल": "hi",
		"kettle teapot": "", "的水壶": "", `" OR * NEAR(`: "", "": "",
	} {
		if got := strings.Join(f.threadsWith(query), " "); got != want {
			t.Errorf("%q found %q, and not %q", query, got, want)
		}
	}
}

func TestASnippetShowsTheWordsWhereverTheyAre(t *testing.T) {
	f := open(t)
	f.add("long", strings.Repeat("Nothing to see here. ", 300)+"The invoice is overdue. "+strings.Repeat("More of the same. ", 300))
	hits, err := f.Search(t.Context(), Query{Text: "overdue invoice", Limit: 1})
	if err != nil || len(hits) != 1 || !strings.Contains(hits[0].Snippet, "The invoice is overdue.") || len(hits[0].Snippet) > 2*snippetLength {
		t.Errorf("got %+v: %v", hits, err)
	}
}

func TestAPageReadAgainAndAgainAndRecordsOutOfScopeHideNoOlderOne(t *testing.T) {
	f := open(t)
	f.add("old", "The kettle was cheap")
	var same, dated []Record
	for i := range mostUnpacked {
		same = append(same, Record{Text: "The kettle is sold out"})
		dated = append(dated, Record{Text: fmt.Sprint("The kettle is gone", strings.Repeat(" and so on", 30), i)})
		barred := Record{Text: fmt.Sprint("kettle ", i), From: []policy.Provenance{{Origin: "https://barred.example"}}}
		f.check(f.Add(t.Context(), Source{Thread: fmt.Sprint("h", i)}, 1, []Record{barred}))
	}
	f.add("same", "A kettle is in stock")
	f.check(f.Add(t.Context(), Source{Thread: "same"}, 1, same))
	f.check(f.Add(t.Context(), Source{Thread: "dated"}, 1, dated))
	hits, err := f.Search(t.Context(), Query{Text: "kettle", Limit: 10, Admits: func(from []policy.Provenance) bool { return len(from) == 0 }})
	if err != nil || len(hits) != 4 || hits[2].Snippet != "A kettle is in stock" || hits[3].Thread != "old" {
		t.Errorf("got %+v: %v", hits, err)
	}
}

func TestADamagedRecordCostsOnlyItselfAndADeletedOneLeavesNoWord(t *testing.T) {
	for _, damage := range []bool{false, true} {
		f := open(t)
		f.add("kept", "shared quince")
		f.add("gone", "shared marmalade", "shared zucchini")
		if damage {
			_, err := f.db.Exec(`UPDATE memory_records SET packed = unhex(substr(hex(packed), 1, 20) || 'FF00' || substr(hex(packed), 25)) WHERE id = 2`)
			f.check(err)
			if got := f.threadsWith("shared"); !slices.Equal(got, []string{"gone", "kept"}) {
				t.Errorf("beside a damaged record, found %q", got)
			}
		}
		f.check(f.DeleteThread(t.Context(), "gone"))
		if got := f.threadsWith("shared"); !slices.Equal(got, []string{"kept"}) {
			t.Errorf("found %q", got)
		}
		files, _ := filepath.Glob(filepath.Join(f.dir, "*"))
		var all string
		for _, file := range files {
			data, _ := os.ReadFile(file)
			all += string(data)
		}
		if strings.Contains(all, "armalade") || strings.Contains(all, "ucchini") || !strings.Contains(all, "uince") {
			t.Errorf("with damage %v, the files have the wrong words", damage)
		}
	}
}

func TestAnyWordOfAnyTextFindsItUntilItIsDeleted(t *testing.T) {
	f := open(t)
	word := rapid.StringOfN(rapid.RuneFrom(nil, unicode.Latin, unicode.Han, unicode.Hiragana, unicode.Cyrillic, unicode.Nd), 1, 60, -1)
	rapid.Check(t, func(t *rapid.T) {
		sought := word.Filter(func(w string) bool { return len(runsOf(w)) > 0 }).Draw(t, "sought")
		f.add("h", rapid.String().Draw(t, "before")+"\xff "+sought+" "+rapid.String().Draw(t, "after"))
		found := f.threadsWith(sought)
		f.check(f.DeleteThread(t.Context(), "h"))
		var left int
		f.check(f.db.QueryRow(`SELECT count(*) FROM memory_index WHERE memory_index MATCH ?`, `"`+runsOf(sought)[0].terms()[0]+`"`).Scan(&left))
		if len(found) != 1 || left != 0 {
			t.Fatalf("found %q, and %d are left", found, left)
		}
	})
}

// BenchmarkSearch draws words and Chinese characters by Zipf's law, so that the commonest are in nearly every record.
func BenchmarkSearch(b *testing.B) {
	const records, ofAThread, wordsEach = 100_000, 10, 150
	f, random := open(b), rand.New(rand.NewPCG(1, 2))
	vocabulary := make([]string, 50_000)
	for i := range vocabulary {
		for range 3 + random.IntN(7) {
			vocabulary[i] += string("etaoinshrdlucm"[random.IntN(14)])
		}
	}
	latin, han := rand.NewZipf(random, 1.1, 2, uint64(len(vocabulary)-1)), rand.NewZipf(random, 1.1, 8, 3000)
	for thread := range records / ofAThread {
		texts := make([]string, ofAThread)
		for i := range texts {
			var text strings.Builder
			for range wordsEach {
				if thread%4 == 0 {
					text.WriteString(string([]rune{0x4e00 + rune(han.Uint64()), 0x4e00 + rune(han.Uint64())}))
				} else {
					text.WriteString(vocabulary[latin.Uint64()] + " ")
				}
			}
			texts[i] = text.String()
		}
		f.add(fmt.Sprint("h", thread), texts...)
	}
	for _, c := range [][2]string{
		{"common word", vocabulary[0]}, {"rare word", vocabulary[40_000]}, {"no match", "xyzzy"}, {"start of a word", vocabulary[0][:3]},
		{"common and rare", strings.Join([]string{vocabulary[0], vocabulary[1], vocabulary[2], vocabulary[30_000], vocabulary[20_000]}, " ")},
		{"one character", "一"}, {"four characters", "一丁丂七"},
	} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				f.threadsWith(c[1])
			}
		})
	}
}
