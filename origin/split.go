package origin

import (
	"errors"
	"strconv"
	"strings"
)

var (
	errScheme = errors.New("it does not begin with http:// or https://")
	errNoHost = errors.New("it has no host")
	errHost   = errors.New("its host is not a valid name")
	errIPv4   = errors.New("its host is not a valid IPv4 address")
	errIPv6   = errors.New("its host is not a valid IPv6 address")
	errPort   = errors.New("its port is not a number from 0 to 65535")
)

var schemes = map[string]string{"http": "http", "https": "https", "ws": "http", "wss": "https"}

var dropBreaks = strings.NewReplacer("\t", "", "\n", "", "\r", "")

// Parts is an address cut around its origin. The strings are as they were written.
type Parts struct {
	Origin
	Credentials string // user:password
	RawHost     string
	RawPort     string
	Rest        string // path, query and fragment
}

// Split is Parse for a caller that needs the rest of the address too.
func Split(rawURL string) (Parts, error) {
	rawURL = strings.TrimFunc(dropBreaks.Replace(rawURL), func(r rune) bool { return r <= ' ' })
	written, authority, found := strings.Cut(rawURL, ":")
	scheme, known := schemes[strings.ToLower(written)]
	if !found || !known {
		return Parts{}, errScheme
	}

	parts := Parts{Origin: Origin{Scheme: scheme, Port: defaultPort(scheme)}}
	authority = strings.TrimLeft(authority, `/\`)
	if end := strings.IndexAny(authority, `/\?#`); end >= 0 {
		authority, parts.Rest = authority[:end], authority[end:]
	}
	if at := strings.LastIndexByte(authority, '@'); at >= 0 {
		parts.Credentials, authority = authority[:at], authority[at+1:]
	}
	parts.RawHost, parts.RawPort = cutPort(authority)

	var err error
	if parts.Host, err = canonicalHost(parts.RawHost); err != nil {
		return Parts{}, err
	}
	if parts.RawPort != "" {
		port, err := strconv.ParseUint(parts.RawPort, 10, 16)
		if err != nil {
			return Parts{}, errPort
		}
		parts.Port = int(port)
	}
	return parts, nil
}

func cutPort(authority string) (host, port string) {
	if !strings.HasPrefix(authority, "[") {
		host, port, _ = strings.Cut(authority, ":")
		return host, port
	}
	if host, port, found := strings.Cut(authority, "]:"); found {
		return host + "]", port
	}
	return authority, ""
}
