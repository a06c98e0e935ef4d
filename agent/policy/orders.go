package policy

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/publicsuffix"

	"alcove/problem"
)

const (
	longestOrder = 4096 // bytes
	longestList  = 200
	orderHint    = "try /allow shop.example, /deny download, /scope only shop.example, /scope tabs 5, /scope observe or /scope reset"
)

// mistyped matches what is meant as an order, such as /denny or /deny:, and no path.
var mistyped = regexp.MustCompile(`^/(\pL+|(scope|allow|deny)[^\pL\pN/_-].*)$`)

// Leave is what the person's orders change: the lines of a message that begin with /scope, /allow or /deny.
type Leave struct {
	Mode  Mode
	Scope Scope
	// Forget has the sites whose naming and standing approvals are withdrawn.
	Forget Sites
	// Reset withdraws every standing approval.
	Reset bool
}

// Withdraws says whether a standing approval ends.
func (l Leave) Withdraws(given Approval) bool { return l.Reset || l.Forget.Has(given.Site) }

// Surroundings tell an order's words for the things around the person.
type Surroundings struct {
	Tab string // the one in front of them
	// Space gives the id of the Space with a name or id, or "" if it is the task's own.
	Space  func(name string) (id string, private bool, err error)
	HasTab func(id string) bool
}

// SplitOrders takes the orders off the top of a message. What is left is for the model. An order
// further down is an error, since it could be pasted text, and so is a first word such as /denny.
func SplitOrders(message string) (orders []string, prompt string, err error) {
	prompt, top := message, true
	for rest := message; rest != ""; {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		first := strings.ToLower(firstWord(line))
		switch isOrder := IsOrder(line); {
		case isOrder && top:
			orders, prompt = append(orders, strings.TrimSpace(line)), rest
		case isOrder:
			return nil, "", problem.Bad("%s counts only at the top of a message", first).WithHint("move that line up, or put it in quotes if it is text for the agent")
		case top && mistyped.MatchString(first):
			return nil, "", problem.Bad("there is no command %.40s", first).WithHint("use /scope, /allow or /deny, or put it in quotes if it is text for the agent")
		case first != "":
			top = false
		}
	}
	if len(orders) > 0 {
		prompt = strings.TrimSpace(prompt)
	}
	return orders, prompt, nil
}

// IsOrder says whether a text begins with /scope, /allow or /deny.
func IsOrder(text string) bool {
	first := strings.ToLower(firstWord(text))
	return first == "/scope" || first == "/allow" || first == "/deny"
}

func firstWord(line string) string {
	for word := range strings.FieldsSeq(line) {
		return word
	}
	return ""
}

// After gives the leave after an order, and leaves l as it is.
func (l Leave) After(order string, around Surroundings) (Leave, error) {
	if len(order) > longestOrder {
		return l, problem.Bad("that command is longer than %d bytes", longestOrder)
	}
	verb := firstWord(order)
	rest := strings.TrimPrefix(strings.TrimSpace(order), verb)
	words := strings.FieldsFunc(rest, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	after, err := l, error(nil)
	switch verb = strings.ToLower(verb); {
	case verb == "/scope":
		err = after.rescope(words, around)
	case verb != "/allow" && verb != "/deny":
		err = problem.Bad("there is no command %.40s", verb).WithHint(orderHint)
	case len(words) == 0:
		err = problem.Bad("%s needs a site, an action, vault, private, a Space or a tab", verb).WithHint(orderHint)
	case strings.EqualFold(words[0], "space"): // its name may have blanks and commas
		err = after.admitSpace(strings.TrimSpace(strings.TrimSpace(rest)[len(words[0]):]), verb == "/allow", around)
	default:
		err = after.admitAll(words, verb == "/allow", around)
	}
	if s := after.Scope; err == nil && max(len(s.Sites.In), len(s.Sites.Out), len(s.Tabs.In), len(s.Tabs.Out)) > longestList {
		err = problem.Bad("a scope can list at most %d sites or tabs", longestList)
	}
	if err != nil {
		return l, err
	}
	return after, nil
}

func (l *Leave) rescope(words []string, around Surroundings) error {
	phrase := strings.ToLower(strings.Join(words, " "))
	first, rest, _ := strings.Cut(phrase, " ")
	switch {
	case phrase == "":
	case slices.Contains(modes, Mode(phrase)):
		l.Mode = Mode(phrase)
	case phrase == "reset":
		l.Scope, l.Reset = Scope{}, true
	case phrase == "any site" || phrase == "any":
		l.Scope.Sites.Only = false
	case phrase == "any tab":
		l.Scope.Tabs = List{}
	case phrase == "own tabs":
		l.Scope.Tabs = List{Only: true}
	case phrase == "this tab":
		l.Scope.Tabs = List{Only: true}
		return l.admitTab(around.Tab, true, around)
	case first == "tabs":
		count, err := strconv.Atoi(rest)
		if err != nil || count < 1 || count > MostTabs {
			return problem.Bad("the number of tabs must be from 1 to %d", MostTabs).WithHint("for example, /scope tabs 5")
		}
		l.Scope.TabCount = count
	case first == "only" || first == "forget" && rest != "":
		return l.relist(words[1:], first == "only")
	default:
		return problem.Bad("/scope does not know %.60q", phrase).WithHint(orderHint)
	}
	return nil
}

// relist limits the task to some sites, or takes them off every list. With none, it limits it to those already allowed.
func (l *Leave) relist(words []string, only bool) error {
	sites := &l.Scope.Sites
	if sites.Only = sites.Only || only; only && len(words) > 0 {
		sites.In = nil
	}
	for _, word := range words {
		site, err := siteIn(word)
		if err != nil {
			return err
		}
		sites.In, sites.Out = toggled(sites.In, string(site), only), toggled(sites.Out, string(site), false)
		if !only {
			l.Forget = l.Forget.With(site)
		}
	}
	return nil
}

func (l *Leave) admitAll(words []string, allow bool, around Surroundings) error {
	for i := 0; i < len(words); i++ {
		word := strings.ToLower(words[i])
		kind := slices.IndexFunc(Kinds(), func(k Kind) bool { return word == string(k) || word == string(k)+"s" })
		switch {
		case kind >= 0:
			l.Scope.Barred = toggled(l.Scope.Barred, Kinds()[kind], !allow)
		case word == "vault":
			l.Scope.NoVault = !allow
		case word == "private":
			l.Scope.Private = allow
		case word == "this" && i+1 < len(words) && strings.EqualFold(words[i+1], "tab"):
		case word == "tab":
			id := around.Tab
			if i+1 < len(words) && around.HasTab(words[i+1]) {
				i, id = i+1, words[i+1]
			}
			if err := l.admitTab(id, allow, around); err != nil {
				return err
			}
		default:
			site, err := siteIn(word)
			if err != nil {
				return err
			}
			if l.Scope.Sites.put(string(site), allow); !allow {
				l.Forget = l.Forget.With(site)
			}
		}
	}
	return nil
}

func (l *Leave) admitTab(id string, allow bool, around Surroundings) error {
	if !around.HasTab(id) {
		return problem.Bad("no tab is open")
	}
	l.Scope.Tabs.put(id, allow)
	return nil
}

func (l *Leave) admitSpace(name string, allow bool, around Surroundings) error {
	if name == "" {
		return problem.Bad("name the Space").WithHint("for example, /allow space Work")
	}
	id, private, err := around.Space(name)
	switch {
	case err != nil:
		return err
	case id == "" && !allow:
		return problem.Bad("a task cannot be kept out of its own Space").WithHint("stop it, or close the Space to agents in its options")
	case id != "":
		l.Scope.Spaces, l.Scope.Private = toggled(l.Scope.Spaces, id, allow), l.Scope.Private || private && allow
	}
	return nil
}

// siteIn is stricter than ParseSite, so that a mistyped action is not taken for a host.
func siteIn(word string) (Site, error) {
	if word = strings.TrimPrefix(word, "*."); !strings.ContainsAny(word, ".:") && !strings.EqualFold(word, "localhost") {
		return "", problem.Bad("%.60q is neither a site nor an action", word).
			WithHint("a site has a dot, as shop.example has; the actions are navigate, click, type, send, upload, download, tabs and close; a Space is `space NAME`")
	}
	if suffix, listed := publicsuffix.PublicSuffix(word); word[0] == '.' || listed && suffix == word {
		return "", problem.Bad("%.60q is the ending of many sites, and not one", word).WithHint("name each site, or allow the others with /scope only")
	}
	return ParseSite(word)
}

func (l *List) put(name string, in bool) {
	l.In, l.Out = toggled(l.In, name, in), toggled(l.Out, name, !in)
}

// toggled gives a new list, with or without an item.
func toggled[T comparable](list []T, item T, with bool) (changed []T) {
	for _, other := range list {
		if other != item {
			changed = append(changed, other)
		}
	}
	if with {
		changed = append(changed, item)
	}
	return changed
}
