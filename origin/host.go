package origin

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// maxRawHost bounds punycode's quadratic work. No spelling of a 253-byte DNS name needs more.
const maxRawHost = 4096

// browserIDNA is the URL Standard's "domain to ASCII", which allows underscores and any hyphens.
var browserIDNA = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.Transitional(false),
	idna.StrictDomainName(false), idna.CheckHyphens(false))

var (
	forbiddenInName = regexp.MustCompile(`[\x00-\x20\x7f#%/:<>?@\[\\\]^|]`)
	endsInNumber    = regexp.MustCompile(`(^|\.)([0-9]+|0x[0-9a-f]*)\.?$`)
)

func canonicalHost(raw string) (string, error) {
	if raw == "" {
		return "", errNoHost
	}
	if strings.HasPrefix(raw, "[") {
		return canonicalIPv6(raw)
	}
	decoded, err := url.PathUnescape(raw)
	if err != nil || len(raw) > maxRawHost || !utf8.ValidString(decoded) {
		return "", errHost
	}
	name, err := browserIDNA.ToASCII(decoded)
	if err != nil || strings.Trim(name, ".") == "" || forbiddenInName.MatchString(name) {
		return "", errHost
	}
	if endsInNumber.MatchString(name) {
		return canonicalIPv4(name)
	}
	return name, nil
}

func canonicalIPv6(bracketed string) (string, error) {
	inner, closed := strings.CutSuffix(bracketed[1:], "]")
	ip, err := netip.ParseAddr(inner)
	if !closed || err != nil || !ip.Is6() || ip.Zone() != "" {
		return "", errIPv6
	}
	if ip.Is4In6() {
		// Go would write the tail as a dotted quad; browsers keep to hexadecimal.
		tail := ip.As4()
		return fmt.Sprintf("::ffff:%x:%x", binary.BigEndian.Uint16(tail[:2]), binary.BigEndian.Uint16(tail[2:])), nil
	}
	return ip.String(), nil
}

// canonicalIPv4 reads one to four numbers, of which the last fills all the bytes that are left.
func canonicalIPv4(name string) (string, error) {
	fields := strings.Split(strings.TrimSuffix(name, "."), ".")
	if len(fields) > 4 {
		return "", errIPv4
	}
	var ip [4]byte
	for i, field := range fields {
		width := 1
		if i == len(fields)-1 {
			width = 4 - i
		}
		number, err := ipv4Number(field, 8*width)
		if err != nil {
			return "", errIPv4
		}
		copy(ip[i:], binary.BigEndian.AppendUint64(nil, number)[8-width:])
	}
	return netip.AddrFrom4(ip).String(), nil
}

func ipv4Number(field string, bits int) (uint64, error) {
	if digits, hex := strings.CutPrefix(field, "0x"); hex {
		return strconv.ParseUint("0"+digits, 16, bits)
	}
	if strings.HasPrefix(field, "0") {
		return strconv.ParseUint(field, 8, bits)
	}
	return strconv.ParseUint(field, 10, bits)
}
