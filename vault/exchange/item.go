package exchange

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	"alcove/problem"
	"alcove/spaces/words"
	"alcove/vault"
)

// mostRows keeps a file of tiny rows from taking all the memory. mostAddresses does so for one row.
const mostRows, mostAddresses = 1_000_000, 200

var (
	errTooManyRows = problem.Bad("it has more than the limit of a million rows")
	// wildcard stands for a site's subdomains, which are its siblings here.
	wildcard = regexp.MustCompile(`^(\w+://)?\*\.`)
	// mangled is what a spreadsheet makes of a password that it took for a formula or a long number.
	mangled = regexp.MustCompile(`^(#(NAME\?|REF!|VALUE!|DIV/0!|N/A)|Err:\d{3}|\d[.,]\d+E\+\d+)$`)
)

// kinds names what a password manager keeps besides logins.
var kinds = map[string]string{
	"note": "a note", "alias": "a mail alias", "card": "a card", "creditcard": "a card", "identity": "an identity", "sshkey": "an SSH key",
}

// item is a row whose addresses have yet to be read.
type item struct {
	vault.Login
	addresses []string
	kind      string // what it is, if not a login
	warnings  []string
	retired   bool
}

// addNote keeps what has no field of its own.
func (it *item) addNote(label, text string) {
	if text == "" || len(it.Note) > vault.LongestNote { // the vault refuses it as it is
		return
	}
	if label != "" {
		text = label + ": " + text
	}
	if it.Note != "" {
		it.Note += "\n"
	}
	it.Note += text
}

func (it item) row(place string) Row {
	row := Row{Place: place, Name: words.Title(it.Name), Retired: it.retired}
	switch {
	case it.kind != "":
		row.Skipped = "it is " + it.kind + ", not a login"
		return row
	case it.Username == "" && it.Password == "" && !strings.Contains(strings.Join(it.addresses, ""), "://"):
		it.addresses = nil // a stray word, such as a footer, is not a host
	case len(it.addresses) > mostAddresses:
		row.Skipped = "it has too many addresses"
		return row
	}
	for _, address := range it.addresses {
		origin, err := vault.OriginOf(wildcard.ReplaceAllString(address, "$1"))
		if err == nil && !slices.ContainsFunc(row.Logins, func(l vault.Login) bool { return l.Origin == origin }) {
			it.Origin = origin
			row.Logins = append(row.Logins, it.Login)
		}
	}
	if row.Logins == nil {
		row.Skipped = whyNoSite(strings.ToLower(strings.Join(it.addresses, "")))
		return row
	}
	row.Warnings = it.warnings
	if it.Username != strings.TrimSpace(it.Username) {
		row.Warnings = append(row.Warnings, "its username begins or ends with a space; it was kept as it is")
	}
	if mangled.MatchString(it.Password) {
		row.Warnings = append(row.Warnings, "its password looks as if a spreadsheet has altered it; it was kept as it is")
	}
	if _, err := it.Code(time.Time{}); it.TOTP != "" && err != nil {
		row.Warnings = append(row.Warnings, "its code key gives no codes; it was kept as it is")
	}
	return row
}

func whyNoSite(address string) string {
	switch {
	case address == "" || address == "http://" || address == "https://":
		return "it has no web address"
	case strings.HasPrefix(address, "android"), strings.HasPrefix(address, "iosapp:"):
		return "it is for a phone app, with no web address"
	case strings.HasPrefix(address, "chrome://firefoxaccounts"):
		return "it holds Firefox's sync keys, with no web address"
	}
	return "its address is not a web address"
}

// splitAddresses splits at commas, but for one that belongs to the path or the query before it.
func splitAddresses(list string) (addresses []string) {
	inPath := false
	for part := range strings.SplitSeq(list, ",") {
		if part = strings.TrimSpace(part); len(addresses) > mostAddresses {
			break
		}
		_, afterScheme, hasScheme := strings.Cut(part, "://")
		if !hasScheme {
			afterScheme = part
		}
		host, _, hasPath := strings.Cut(strings.ReplaceAll(afterScheme, "?", "/"), "/")
		if _, public := publicsuffix.PublicSuffix(strings.ToLower(host)); hasScheme || !inPath || public && strings.Contains(host, ".") {
			addresses, inPath = append(addresses, part), hasPath
		}
	}
	return addresses
}
