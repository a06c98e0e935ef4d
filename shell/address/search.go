package address

import (
	"cmp"
	"errors"
	"net/url"
	"strings"

	"alcove/origin"
)

// Engine is a site that searches. Its Template has %s where the words go.
type Engine struct{ Name, Template string }

var engines = map[string]Engine{
	"google":     {"Google", "https://www.google.com/search?q=%s"},
	"duckduckgo": {"DuckDuckGo", "https://duckduckgo.com/?q=%s"},
	"bing":       {"Bing", "https://www.bing.com/search?q=%s"},
	"brave":      {"Brave", "https://search.brave.com/search?q=%s"},
	"ecosia":     {"Ecosia", "https://www.ecosia.org/search?q=%s"},
	"kagi":       {"Kagi", "https://kagi.com/search?q=%s"},
	"startpage":  {"Startpage", "https://www.startpage.com/do/search?q=%s"},
}

// EngineFor reads an engine's name or template. Its error completes a sentence about the setting.
func EngineFor(written string) (Engine, error) {
	if known, ok := engines[strings.ToLower(written)]; ok {
		return known, nil
	}
	before, _, found := strings.Cut(written, "%s")
	site, err := origin.Parse(before)
	// Words in the host would send a search to whichever site they spell.
	if _, path, _ := strings.Cut(before, "://"); !found || err != nil || !strings.ContainsAny(path, "/?#") {
		return Engine{}, errors.New("must be an engine's name, or an http or https address with %s after its host")
	}
	return Engine{strings.TrimPrefix(site.Host, "www."), written}, nil
}

func (e Engine) search(words string) Destination {
	escaped := url.QueryEscape(words)
	if before, _, _ := strings.Cut(e.Template, "%s"); !strings.Contains(before, "?") {
		escaped = url.PathEscape(words) // a plus is a space only in a query
	}
	return Destination{KindSearch, strings.ReplaceAll(e.Template, "%s", escaped)}
}

// Searches are where text goes that is not an address. The zero value has Google, and no keywords.
type Searches struct {
	Engine   Engine
	Keywords map[string]Engine // in lower case
}

// Resolve returns what the command dock does with text, and the engine if that is a search.
func (s Searches) Resolve(text string) (Destination, Engine, error) {
	text, err := tidy(text)
	if err != nil {
		return Destination{}, Engine{}, err
	}
	keyword, words, spaced := strings.Cut(text, " ")
	if engine, ok := s.Keywords[strings.ToLower(keyword)]; ok && spaced {
		return engine.search(strings.TrimSpace(words)), engine, nil
	}
	if link, ok := forProgram(text); ok {
		return Destination{KindURL, link}, Engine{}, nil
	}
	if address, err := locate(text); err == nil {
		return Destination{KindURL, address}, Engine{}, nil
	}
	engine := cmp.Or(s.Engine, engines["google"])
	return engine.search(cmp.Or(strings.TrimSpace(strings.TrimPrefix(text, "?")), text)), engine, nil
}
