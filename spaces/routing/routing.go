// Package routing is what belongs in a Space, and the way by which its requests leave.
package routing

import (
	"context"
	"embed"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"alcove/origin"
	"alcove/problem"
	"alcove/spaces/store"
)

const (
	mostRules   = 1000
	longestRule = 4096 // bytes
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

// Options are one Space's.
type Options struct {
	Rules []string // each a host, with any port and path: github.com/acme
	Proxy string   // scheme://host:port; empty for the system's
}

// Migrate prepares a Space's database.
func Migrate(ctx context.Context, db *store.DB) error {
	return db.MigrateFrom(ctx, "routing", migrationFiles)
}

// Read gives what Write stored.
func Read(ctx context.Context, db *store.DB) (o Options, err error) {
	var rules string
	err = db.QueryRowContext(ctx, "SELECT rules, proxy FROM routing").Scan(&rules, &o.Proxy)
	for rule := range strings.FieldsSeq(rules) {
		o.Rules = append(o.Rules, inOwnScript(rule)) // older versions stored them escaped
	}
	return o, err
}

// Ensure gives the default options to a database that has lost its own.
func Ensure(ctx context.Context, db *store.DB) error {
	_, err := db.ExecContext(ctx, "INSERT OR IGNORE INTO routing (only_row, rules, proxy) VALUES (1, '', '')")
	return err
}

// Write stores options that are tidy.
func Write(ctx context.Context, db *store.DB, o Options) error {
	_, err := db.ExecContext(ctx, "UPDATE routing SET rules = ?, proxy = ?", strings.Join(o.Rules, "\n"), o.Proxy)
	return err
}

// Tidy gives the options in their one spelling, or says what is wrong with them.
func (o Options) Tidy() (tidy Options, err error) {
	if len(o.Rules) > mostRules {
		return tidy, problem.Bad("a Space can have at most %d rules", mostRules)
	}
	for _, written := range o.Rules {
		if written = strings.TrimSpace(written); written == "" {
			continue
		}
		if len(written) > longestRule {
			return tidy, problem.Bad("a rule can have at most %d bytes", longestRule)
		}
		rule, ok := tidyRule(written)
		if !ok {
			return tidy, problem.Bad("%.80q is not a site or a path", written).WithHint("write it as example.com or github.com/acme")
		}
		if strings.ContainsAny(written, "?#") {
			return tidy, problem.Bad("%.80q has a ? or a #, and a rule looks only at the site and the path", written).WithHint("write it as %.80s, which covers all that is under it", rule)
		}
		if !slices.Contains(tidy.Rules, rule) {
			tidy.Rules = append(tidy.Rules, rule)
		}
	}
	tidy.Proxy, err = tidyProxy(strings.TrimSpace(o.Proxy))
	return tidy, err
}

func tidyRule(written string) (rule string, ok bool) {
	if !strings.Contains(written, "://") {
		written = "https://" + strings.TrimPrefix(written, "*.")
	}
	host, port, folder, ok := partsOf(strings.TrimSuffix(written, "*"))
	if port != "" {
		host += ":" + port
	}
	rule = strings.TrimPrefix(host, "www.") + folder
	return rule, ok && !strings.ContainsAny(rule, "* ")
}

// partsOf gives an address's path as inOwnScript spells it.
func partsOf(address string) (host, port, folder string, ok bool) {
	site, err := origin.Parse(address)
	if err != nil {
		return "", "", "", false
	}
	// A query that Go's parser would refuse must not keep a rule from matching.
	address, _, _ = strings.Cut(address, "#")
	address, _, _ = strings.Cut(address, "?")
	parsed, err := url.Parse(beyondASCII.ReplaceAllStringFunc(address, url.PathEscape)) // or it would undo a %2F
	if err != nil {
		return "", "", "", false
	}
	if host = site.Host; strings.Contains(host, ":") && !strings.HasPrefix(host, "[") {
		host = "[" + host + "]"
	}
	return host, parsed.Port(), inOwnScript(strings.TrimSuffix(path.Clean("/"+parsed.EscapedPath()), "/")), true
}

// Claim is 0 unless a rule covers an address, and higher for a rule that is narrower. A rule covers
// its host's subdomains, and what lies under its path.
func (o Options) Claim(address string) (strength int) {
	host, port, folder, ok := partsOf(address)
	for _, rule := range o.Rules {
		ruleHost, rulePort, ruleFolder, _ := partsOf("https://" + rule)
		onHost := host == ruleHost || strings.HasSuffix(host, "."+ruleHost)
		if ok && onHost && (rulePort == "" || rulePort == port) && strings.HasPrefix(folder+"/", ruleFolder+"/") {
			strength = max(strength, len(rule))
		}
	}
	return strength
}

func tidyProxy(written string) (string, error) {
	if written == "" {
		return "", nil
	}
	if strings.Contains(written, "@") {
		return "", problem.Bad("a proxy's address cannot hold a password").WithHint("leave it out; Chromium asks for one if the proxy does")
	}
	if !strings.Contains(written, "://") {
		written = "http://" + written
	}
	proxy, err := url.Parse(strings.ToLower(strings.TrimSuffix(written, "/")))
	if err == nil && slices.Contains([]string{"http", "https", "socks4", "socks5"}, proxy.Scheme) && proxy.String() == proxy.Scheme+"://"+proxy.Host {
		port, _ := strconv.Atoi(proxy.Port())
		if _, err := origin.Parse("http://" + proxy.Host); err == nil && port > 0 && !strings.ContainsAny(proxy.Host, ",;=") {
			return proxy.String(), nil
		}
	}
	return "", problem.Bad("%.80q is not a proxy", written).WithHint("write it as http://host:3128 or socks5://host:1080")
}
