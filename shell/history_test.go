package shell

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"alcove/shell/api"
	"alcove/spaces"
	"alcove/spaces/bookmarks"
	"alcove/spaces/history"
	"alcove/tests/rig"
)

const dockTarget = 16 * time.Millisecond

var scripts = []struct{ name, letters string }{
	{"Latin", "eeettaaooiinnsshhrrdlcumwfgypbvkéüł"},
	{"Cyrillic", "ооееааииннттссрвлкмдпуяыьгзбчйж"},
	{"Arabic", "االلييممووننرتبةعدسفهكق"},
	{"Devanagari", "कखगचजतदनपबमरलवसहािीुेो"},
	{"Japanese", "のにはをたがでてとしれさアイスントルラ東京日本天気新聞語学校電車"},
	{"Korean", "이다는의에을가하고지서한로기도사"},
}

// largeLibrary has 100,000 visited pages on 3,000 sites, and 5,000 bookmarks in 200 folders.
func largeLibrary(random *rand.Rand) (folders []*bookmarks.Item, visits []history.Visit) {
	word := func(script int) string {
		letters, made := []rune(scripts[script].letters), make([]rune, 2+random.IntN(7))
		for i := range made {
			made[i] = letters[random.IntN(len(letters))]
		}
		return string(made)
	}
	sites := make([]string, 3000)
	for i := range sites {
		sites[i] = fmt.Sprintf("https://www.%x.example/", random.Uint32())
	}
	for i := range 200 {
		folders = append(folders, &bookmarks.Item{Title: fmt.Sprint(word(0), i), Folder: true})
	}
	for i := range 100_000 {
		script, title := i%len(scripts), make([]string, 4+random.IntN(6))
		for n := range title {
			title[n] = word(script)
		}
		address := fmt.Sprintf("%s%s/%d?ref=%x", sites[random.IntN(len(sites))], url.PathEscape(word(script)), i, random.Uint64())
		visit := history.Visit{URL: address, Title: strings.Join(title, " "), At: time.Now().Add(-time.Duration(random.Int64N(int64(365 * 24 * time.Hour))))}
		if visits = append(visits, visit); i%20 == 0 {
			folder := folders[random.IntN(len(folders))]
			folder.Children = append(folder.Children, &bookmarks.Item{Title: visit.Title, URL: address})
		}
	}
	return folders, visits
}

func processorTime(b *testing.B) time.Duration {
	var used syscall.Rusage
	rig.Check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &used))
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

// BenchmarkDock times the answer to each key as the start of a page's title or address is typed.
func BenchmarkDock(b *testing.B) {
	ctx, random := b.Context(), rand.New(rand.NewPCG(1, 1))
	manager, err := spaces.Open(ctx, spaces.Config{Dir: b.TempDir(), Changed: func() {}, Report: func(err error) { b.Error(err) }})
	rig.Check(b, err)
	defer manager.Close()
	space := manager.List()[0]
	folders, visits := largeLibrary(random)
	began := time.Now()
	report, err := importInto(ctx, space, folders, visits)
	rig.Check(b, err)
	answer := func(b *testing.B, text string) time.Duration {
		start := time.Now()
		found, err := suggest(ctx, space, api.Search{Text: text})
		rig.Check(b, err)
		_, err = json.Marshal(found)
		if rig.Check(b, err); len(found.History) == 0 {
			b.Fatalf("%q finds nothing", text)
		}
		return time.Since(start)
	}
	imported := time.Since(began)
	fmt.Printf("%s\nimport: %v; first opening: %v\n", report.Summary, imported.Round(time.Millisecond), answer(b, "").Round(time.Millisecond))

	typing := func(name string, textOf func(page int) string) {
		b.Run(name, func(b *testing.B) {
			var times []time.Duration
			var text []rune
			busyBefore := processorTime(b)
			for typed := 0; b.Loop(); typed++ {
				if typed == min(len(text), 16) {
					text, typed = []rune(textOf(random.IntN(len(visits)/len(scripts))*len(scripts))), 0
				}
				times = append(times, answer(b, string(text[:typed+1])))
			}
			b.ReportMetric((processorTime(b)-busyBefore).Seconds()*1000/float64(len(times)), "ms-cpu")
			slices.Sort(times)
			for unit, percent := range map[string]int{"ms-median": 50, "ms-p95": 95, "ms-p99": 99} {
				b.ReportMetric(times[len(times)*percent/100].Seconds()*1000, unit)
			}
			if median := times[len(times)/2]; median > dockTarget {
				b.Errorf("the median is %v, and the target %v", median, dockTarget)
			}
		})
	}
	for offset, script := range scripts {
		typing(script.name, func(page int) string { return visits[page+offset].Title })
	}
	typing("address", func(page int) string { return strings.TrimPrefix(visits[page].URL, "https://www.") })
}
