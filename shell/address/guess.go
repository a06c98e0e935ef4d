package address

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"alcove/origin"
)

// plausibleName is stricter than a URL's host, which may be "c++".
var plausibleName = regexp.MustCompile(`^([a-z0-9_-]{1,63}\.)*[a-z0-9][a-z0-9_-]{0,62}\.?$`)

// reservedSuffixes are in no registry, yet name real machines.
var reservedSuffixes = []string{"test", "example", "local", "internal"}

// guess reads text that has no scheme.
func guess(text string) (string, error) {
	parts, err := origin.Split("http://" + text)
	if err != nil || strings.HasPrefix(text, `\`) || !meantAsAddress(parts) {
		return "", errWords
	}
	if wantsTLS(parts) {
		parts.Scheme, parts.Port = "https", 443
	}
	return spell(parts), nil
}

func meantAsAddress(parts origin.Parts) bool {
	if strings.Contains(parts.Credentials, " ") {
		return false
	}
	path, _ := cutPath(parts.Rest)
	endsInSlash := strings.HasSuffix(path, "/") || strings.HasSuffix(path, `\`)
	if ip, ok := parts.IP(); ok {
		return strings.HasPrefix(parts.RawHost, "[") || meantAsIPv4(ip, parts.RawHost, endsInSlash)
	}
	switch {
	case !plausibleName.MatchString(parts.Host), parts.Under("invalid"):
		return false
	case endsInSlash, partsBesideHost(parts) > 1:
		return true
	case parts.Credentials != "":
		return false // an email address
	default:
		return parts.RawPort != "" || parts.Under("localhost") || hasKnownSuffix(parts.Host)
	}
}

// meantAsIPv4 tells 10.0.0.1 from 1.5 and 16:9, which are valid addresses too.
func meantAsIPv4(ip netip.Addr, written string, endsInSlash bool) bool {
	dottedQuad := strings.Count(strings.TrimSuffix(written, "."), ".") == 3
	if ip.As4()[0] == 0 {
		return dottedQuad && ip.IsUnspecified()
	}
	return dottedQuad || endsInSlash
}

func partsBesideHost(parts origin.Parts) int {
	user, password, _ := strings.Cut(parts.Credentials, ":")
	rest, fragment, _ := strings.Cut(parts.Rest, "#")
	path, query, _ := strings.Cut(rest, "?")
	all := []string{user, password, parts.RawPort, path, query, fragment}
	return len(slices.DeleteFunc(all, func(part string) bool { return part == "" }))
}

func hasKnownSuffix(host string) bool {
	host = strings.TrimSuffix(host, ".")
	dot := strings.LastIndexByte(host, '.')
	if dot < 0 {
		return false
	}
	// A private suffix, such as github.io, always lies under a public one.
	suffix, public := publicsuffix.PublicSuffix(host)
	return public || strings.Contains(suffix, ".") || slices.Contains(reservedSuffixes, host[dot+1:])
}

// wantsTLS is false for the machines that seldom have a certificate.
func wantsTLS(parts origin.Parts) bool {
	if parts.RawPort != "" {
		return parts.Port == 443
	}
	_, isIP := parts.IP()
	return !isIP && !parts.Local() && !parts.Under("test")
}
