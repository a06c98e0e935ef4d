package lean_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// sample is a made-up tool result that knows what must survive.
type sample struct {
	random *rand.Rand
	lines  []string
	tokens []string // ids, addresses, refs and numbers
	errors []string // whole lines
}

func newSample(seed uint64) *sample { return &sample{random: rand.New(rand.NewPCG(seed, 0))} }

func (s *sample) text() string { return strings.Join(s.lines, "\n") + "\n" }

func (s *sample) line(format string, args ...any) {
	s.lines = append(s.lines, fmt.Sprintf(format, args...))
}

func (s *sample) errorLine(format string, args ...any) {
	s.line(format, args...)
	s.errors = append(s.errors, s.lines[len(s.lines)-1])
}

// token sometimes repeats itself, as real values do.
func (s *sample) token(format string) string {
	n := 100000 + s.random.IntN(900000)
	if s.oneIn(3) {
		n = 100000 + s.random.IntN(4)
	}
	s.tokens = append(s.tokens, fmt.Sprintf(format, n))
	return s.tokens[len(s.tokens)-1]
}

func (s *sample) id() string       { return s.token("ord_%x-4c1d-9e77-0b5a3f6d2e18") }
func (s *sample) address() string  { return s.token("https://shop.test:8443/a,b/%d?tags[]=x&y={z}#top") }
func (s *sample) number() string   { return s.token("%d") }
func (s *sample) ref() string      { return s.token("[ref=e%d]") }
func (s *sample) oneIn(n int) bool { return s.random.IntN(n) == 0 }

// kinds each add one record to a sample.
var kinds = map[string]func(*sample){
	"build log": func(s *sample) {
		switch s.random.IntN(12) {
		case 0:
			s.errorLine("src/cart.c:%s:7: expected ';' before %s", s.number(), s.id())
		case 1:
			s.errorLine("\x1b[31mERROR\x1b[0m could not fetch %s", s.address())
		case 2:
			s.errorLine("warning: the lock file was written by an older version")
		case 3:
			s.line("  %s bytes ===>\r  %s bytes ======>\r\x1b[2K\x1b[32mfetched\x1b[0m %s", s.number(), s.number(), s.address())
		case 4, 5:
			s.lines = append(s.lines, slices.Repeat([]string{"waiting for the lock on the package cache"}, 1+s.random.IntN(9))...)
		case 6, 7:
			s.line("INFO  the scheduler gave job %s to the next free worker", s.id())
		default:
			s.line("INFO  fetched the archive from %s in %s ms, and checked its signature", s.address(), s.number())
		}
	},
	"test run": func(s *sample) {
		name := s.token("TestTheCartKeepsItem%d")
		if s.line("=== RUN   %s", name); s.oneIn(10) {
			s.errorLine("    cart_test.go:12: got %s, want %s", s.number(), s.number())
			s.errorLine("--- FAIL: %s (0.01s)", name)
		} else {
			s.line("--- PASS: %s (0.00s)", name)
		}
	},
	"stack traces": func(s *sample) {
		s.errorLine("java.lang.IllegalStateException: order %s is gone", s.id())
		for depth := range 3 + s.random.IntN(9) {
			s.line("\tat shop.checkout.Pipeline.step%d(Pipeline.java:%d)", depth, 40+depth)
		}
		s.line("\tat shop.Main.run(%s)", s.token("Main.java:%d"))
	},
	"JSON lines": func(s *sample) {
		if s.oneIn(10) {
			s.errorLine(`{"level": "error", "order": %q, "code": %s}`, s.id(), s.number())
		} else {
			s.line(`{"level": "info", "message": "the order was sent to the warehouse", "order": %q, "link": %q, "error": null}`, s.id(), s.address())
		}
	},
	"JSON values": func(s *sample) {
		s.line("{\n  \"id\": %q,\n  \"warehouse\": \"the one by the river\",", s.id())
		if s.oneIn(10) {
			s.errorLine(`  "error": "timed out after %s ms",`, s.number())
		}
		s.line("  \"links\": [\n    %q,\n    {\"size\": %s}\n  ]\n}", s.address(), s.token("%d.50e3"))
	},
	"outline": func(s *sample) {
		s.line("  row %s\n    cell \"In stock, and sent within two working days\"", s.ref())
		if s.line("    link \"Order %s\" %s: %s", s.number(), s.ref(), s.address()); s.oneIn(20) {
			s.errorLine(`    alert "Payment failed with code %s"`, s.number())
		}
	},
}

func (s *sample) add(kind func(*sample), records int) *sample {
	for range records {
		kind(s)
	}
	return s
}
