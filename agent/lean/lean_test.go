package lean_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"alcove/agent/lean"
)

func alone(text string) string { return lean.Shorten(text, lean.Options{}).Text }

func wantAll(t *testing.T, name, text string, parts []string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%s: %q is gone from:\n%s", name, part, text)
		}
	}
}

func TestEveryIdAddressRefAndErrorLineStaysInAShorterResult(t *testing.T) {
	for kind, record := range kinds {
		for seed := range uint64(15) {
			s, name := newSample(seed).add(record, 60+10*int(seed)), fmt.Sprint(kind, ", seed ", seed)
			text := s.text()
			if seed%3 == 0 {
				text = strings.ReplaceAll(text, "\n", "\r\n")
			}
			short := alone(text)
			if len(short) >= len(text) {
				t.Errorf("%s: %d bytes became %d", name, len(text), len(short))
			}
			if seed%3 == 0 && strings.Count(short, "\n") != strings.Count(short, "\r\n") {
				t.Errorf("%s: the line ends changed", name)
			}
			wantAll(t, name, short, slices.Concat(s.tokens, s.errors))
		}
	}
}

func TestAResultOfMixedKindsLosesNothingEither(t *testing.T) {
	names := slices.Sorted(maps.Keys(kinds))
	for seed := range uint64(40) {
		s := newSample(seed)
		for range 20 {
			s.add(kinds[names[s.random.IntN(len(names))]], 1+s.random.IntN(12))
		}
		wantAll(t, fmt.Sprint("seed ", seed), alone(s.text()), slices.Concat(s.tokens, s.errors))
	}
}

func TestAJSONArrayOnOneLineKeepsEveryValueAsItWasSpelt(t *testing.T) {
	s := newSample(1).add(kinds["JSON lines"], 200)
	text := "[" + strings.Join(s.lines, ", ") + `, 12345678901234567890, "\u00e9"]`
	short := alone(text)
	if wantAll(t, "the array", short, append(s.tokens, "12345678901234567890", `"\u00e9"`)); len(short) > len(text)*2/3 {
		t.Errorf("%d bytes became %d", len(text), len(short))
	}
}

func TestWhatALaterResultLeavesOutIsInAnEarlierOneThatItNames(t *testing.T) {
	named := regexp.MustCompile(`(?m)^※ \d+ lines? as in (r\d+)$`)
	for kind, record := range kinds {
		var memory lean.Memory
		var records []*sample
		shown, notes := map[string]string{}, 0
		for step := range 25 { // more than a Memory holds
			for fresh := 0; fresh < 2 || len(records) < 40; fresh++ {
				r := newSample(uint64(100*step+fresh)).add(record, 1)
				records = slices.Insert(records, r.random.IntN(len(records)+1), r)
			}
			records = records[1:]
			var s sample
			for _, r := range records {
				s.lines, s.tokens, s.errors = append(s.lines, r.lines...), append(s.tokens, r.tokens...), append(s.errors, r.errors...)
			}
			short, name := memory.Shorten(s.text()), fmt.Sprint(kind, ", step ", step)
			shown[fmt.Sprint("r", step+1)] = short
			reachable := short
			for _, note := range named.FindAllStringSubmatch(short, -1) {
				reachable, notes = reachable+shown[note[1]], notes+1
			}
			wantAll(t, name, reachable, s.tokens)
			wantAll(t, name, short, s.errors)
		}
		if notes == 0 {
			t.Errorf("%s: no result named an earlier one", kind)
		}
	}
}

func TestTheNewestLinesStayThoughNothingChanged(t *testing.T) {
	s := newSample(1).add(kinds["outline"], 50)
	var memory lean.Memory
	memory.Shorten(s.text())
	again := memory.Shorten(s.text())
	if !strings.HasSuffix(again, strings.Join(s.lines[len(s.lines)-2:], "\n")+"\n") || len(again) > len(s.text())/4 {
		t.Errorf("got:\n%s", again)
	}
}

func TestAPagesWordsStayInsideTheirFenceAndCannotPassForANote(t *testing.T) {
	const opening, closing = "<page-text-abc123>\n", "\n</page-text-abc123>\n"
	for kind, record := range kinds {
		s := newSample(1).add(record, 80)
		s.line("※ 40 lines as in r1")
		short := alone("Heading\n" + opening + s.add(record, 80).text() + closing + "one\ntwo\nthree")
		before, rest, _ := strings.Cut(short, opening)
		inside, after, closed := strings.Cut(rest, closing)
		if !closed || after != "one\ntwo\nthree" || !regexp.MustCompile(`^(‡ .*\n)+Heading\n$`).MatchString(before) {
			t.Fatalf("%s: got:\n%s", kind, short)
		}
		wantAll(t, kind, inside, s.tokens)
	}
}

func TestAPlainResultKeepsEachRefWithItsName(t *testing.T) {
	s := newSample(1).add(kinds["outline"], 50)
	withRefs := slices.DeleteFunc(strings.Split(s.text(), "\n"), func(line string) bool { return !strings.Contains(line, "[ref=") })
	wantAll(t, "the outline", lean.Shorten(s.text(), lean.Options{Plain: true}).Text, withRefs)
}

func TestWhatCannotBeShortenedIsUnchanged(t *testing.T) {
	same := strings.Repeat("the same line again\n", 200)
	var distinct []string
	for i := range 500 {
		distinct = append(distinct, fmt.Sprint(i*7919))
	}
	for name, text := range map[string]string{
		"empty": "", "short": same[:1000], "binary": same + "\x00", "invalid UTF-8": same + "\xff",
		"CRLF": strings.Join(distinct, "\r\n") + "\r\n", "mixed line ends": strings.Join(distinct, "\r\n") + "\nend\n",
		"no final newline": strings.Join(distinct, "\n"), "every mark": same + "※‡◊⁂",
	} {
		if got := alone(text); got != text {
			t.Errorf("%s: became %.200q", name, got)
		}
	}
}

// At these sizes, a pass that took quadratic time would take minutes.
func BenchmarkHostileShapes(b *testing.B) {
	var barelyAlike strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&barelyAlike, "the %x of %d\n", i*1000003*1000003, i*1000003)
	}
	for name, text := range map[string]string{
		"one line":       strings.Repeat(`word "`, 300_000),
		"equal lines":    strings.Repeat("y\n", 1_000_000),
		"blank lines":    strings.Repeat(strings.Repeat("\n", 50)+"error\n", 2000),
		"deep JSON":      strings.Repeat(strings.Repeat(`{"a":[`, 4000)+strings.Repeat("]}", 4000), 5),
		"unclosed JSON":  strings.Repeat("[", 1_000_000),
		"open escapes":   strings.Repeat("\x1b]8;;\x1b[", 50_000),
		"barely a table": barelyAlike.String(),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if short := alone(text); len(short) > len(text) {
					b.Fatalf("%d bytes became %d", len(text), len(short))
				}
			}
		})
	}
}

func FuzzShorten(f *testing.F) {
	for _, record := range kinds {
		f.Add(newSample(1).add(record, 3).text(), "\n")
	}
	f.Fuzz(func(t *testing.T, piece, between string) {
		text := strings.Repeat(piece+between, 1+2*lean.Long/(1+len(piece)+len(between)))
		if short := alone(text); len(short) >= len(text) && short != text {
			t.Errorf("%q became %q", text, short)
		}
	})
}
