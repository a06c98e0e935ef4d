package policy

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"alcove/origin"
	"alcove/problem"
)

// Site is what the policy tells apart: a registrable domain or, on the local network, where
// each port is another program, a host and port.
type Site string

// SiteOf gives the site of an origin.
func SiteOf(o origin.Origin) Site {
	if _, numeric := o.IP(); numeric || o.Local() {
		_, hostAndPort, _ := strings.Cut(o.String(), "://")
		return Site(hostAndPort)
	}
	return Site(o.Site())
}

// Sites is a set of sites.
type Sites []Site

// Has reports whether site is in the set.
func (s Sites) Has(site Site) bool { return slices.Contains(s, site) }

// With gives the set with more in it, and leaves s as it is.
func (s Sites) With(more ...Site) Sites {
	s = slices.Clip(s)
	for _, site := range more {
		if !s.Has(site) {
			s = append(s, site)
		}
	}
	return s
}

// ParseSite reads a site that the person gave, with or without a scheme.
func ParseSite(text string) (Site, error) {
	address := text
	if !strings.Contains(text, "://") {
		address = "http://" + text
	}
	o, err := origin.Parse(address)
	if err != nil || strings.Contains(o.Host, "*") {
		return "", problem.Bad("%q is not a site", text).WithHint("give an origin, such as https://example.com")
	}
	return SiteOf(o), nil
}

var (
	word    = regexp.MustCompile("(?:\\[[0-9a-fA-F:]+\\]|[^\\s<>\"'`()\\[\\]{},;“”‘’])+")
	hasPort = regexp.MustCompile(`:\d+$`)
)

// NamedIn finds the sites whose addresses the person wrote in a prompt.
func NamedIn(prompt string) Sites {
	var named Sites
	for _, text := range word.FindAllString(prompt, -1) {
		if text = strings.Trim(text, ".:!?*_"); isAddress(text) {
			if site, err := ParseSite(text); err == nil {
				named = append(named, site)
			}
		}
	}
	slices.Sort(named)
	return slices.Compact(named)
}

// isAddress tells an address from a word, a number, a time or a mailbox.
func isAddress(text string) bool {
	if strings.Contains(text, "://") {
		return true
	}
	authority, _, _ := strings.Cut(strings.ToLower(text), "/")
	host := hasPort.ReplaceAllString(authority, "")
	if _, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil || host == "localhost" {
		return true
	}
	dot := strings.LastIndex(host, ".")
	if dot <= 0 || strings.Contains(host, "@") {
		return false
	}
	_, known := publicsuffix.PublicSuffix("name" + host[dot:])
	return known || slices.Contains([]string{".localhost", ".local", ".internal", ".test"}, host[dot:])
}
