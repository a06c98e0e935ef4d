// Package origin reads web addresses as a browser does, so that two spellings of one origin
// compare equal. net/url disagrees with browsers about backslashes, numeric hosts and more,
// which a page could use to pass one site off as another.
package origin

import (
	"net/netip"
	"strconv"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// Origin is comparable: two are equal when a browser takes them for the same origin.
type Origin struct {
	Scheme string // http or https
	Host   string // lower case and punycode; an IPv6 address has no brackets
	Port   int    // filled in when it is the default
}

// Parse returns the origin of an http, https, ws or wss address. A WebSocket has the origin of
// its handshake. Errors never quote the address, which may hold a password.
func Parse(rawURL string) (Origin, error) {
	parts, err := Split(rawURL)
	return parts.Origin, err
}

// String spells the origin as an Origin header does.
func (o Origin) String() string {
	host := o.Host
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	if o.Port != defaultPort(o.Scheme) {
		host += ":" + strconv.Itoa(o.Port)
	}
	return o.Scheme + "://" + host
}

// Site is the registrable domain, or the host where it has none.
func (o Origin) Site() string {
	if ip, ok := o.IP(); ok {
		return ip.String()
	}
	if site, err := publicsuffix.EffectiveTLDPlusOne(o.name()); err == nil {
		return site
	}
	return o.name()
}

// IP returns the host if it is an IP address. An IPv4-mapped one comes back as IPv4.
func (o Origin) IP() (netip.Addr, bool) {
	ip, err := netip.ParseAddr(o.Host)
	return ip.Unmap(), err == nil
}

// Under reports whether the host is domain or lies below it.
func (o Origin) Under(domain string) bool {
	return o.name() == domain || strings.HasSuffix(o.name(), "."+domain)
}

// Loopback reports whether the host means this machine.
func (o Origin) Loopback() bool {
	if ip, ok := o.IP(); ok {
		return ip.IsLoopback() || ip.IsUnspecified()
	}
	return o.Under("localhost")
}

// carrierNAT is not routed on the internet, and is where overlay networks put their machines.
var carrierNAT = netip.MustParsePrefix("100.64.0.0/10")

// Local reports whether the host means this machine or its network. It looks nothing up, so a
// public name that resolves to a private address is not local.
func (o Origin) Local() bool {
	if o.Loopback() {
		return true
	}
	if ip, ok := o.IP(); ok {
		return ip.IsPrivate() || ip.IsLinkLocalUnicast() || carrierNAT.Contains(ip)
	}
	singleLabel := o.Host != "" && !strings.Contains(o.name(), ".")
	return singleLabel || o.Under("local") || o.Under("internal") || o.Under("home.arpa")
}

// name drops the root's dot: "example.com." is another origin, but the same machine.
func (o Origin) name() string { return strings.TrimSuffix(o.Host, ".") }

func defaultPort(scheme string) int {
	if scheme == "https" {
		return 443
	}
	return 80
}
