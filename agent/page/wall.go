package page

import (
	"regexp"
	"slices"
)

// A Wall is what stands between a task and a site's content, and needs a person. It is worded for a reply.
type Wall string

// The walls. A page with none has "".
const (
	PasswordWall Wall = "a password form"
	SignInWall   Wall = "a sign-in form"
	CodeWall     Wall = "a form for a one-time code"
	DeviceWall   Wall = "a second factor on a phone or a security key"
	ProviderWall Wall = "a sign-in through another provider (OAuth)"
	QRWall       Wall = "a QR code to scan"
	CaptchaWall  Wall = "a CAPTCHA"
)

// mostBehindWall is how many bytes a page may say besides, and still have nothing but its wall.
const mostBehindWall = 1200

var (
	signInWords   = regexp.MustCompile(`(?i)\b(sign|log) ?(in|on)\b|anmeld|se connecter|connexion|iniciar sesi|войти|登录|ログイン`)
	scanWords     = regexp.MustCompile(`(?i)\bscan\b.{0,40}\b(qr|code)\b|扫码|扫描`)
	linkWords     = regexp.MustCompile(`(?i)\b(link|authenticat\w*|verify)\b`)
	humanWords    = regexp.MustCompile(`(?i)not a robot|(verify|confirm|prove|checking)\b.{0,20}\byou('re| are)( a)? human|press (and|&) hold`)
	deviceWords   = regexp.MustCompile(`(?i)\b(2|two)[- ](step|factor)|\b(approve|confirm) (the |this |your )?(sign|log)[- ]?in|(use|insert|touch) your (security key|passkey)`)
	deviceSteps   = regexp.MustCompile(`(?i)\b(tap|approve|insert|touch|check your|open (the|your)|use your)\b`)
	providerWords = regexp.MustCompile(`(?i)^(sign in|log in|continue) (with|using|via) `)
	paying        = regexp.MustCompile(`(?i)checkout|pay|basket|cart|order`)
	consentWords  = regexp.MustCompile(`(?i)^(allow|authori[sz]e|accept|approve|continue)\b|@`)
	oauthAddress  = regexp.MustCompile(`[?&](redirect_uri|response_type|SAMLRequest)=`)
	accountWords  = regexp.MustCompile(`(?i)e-?mail|user|phone|account|login`)
)

// Wall judges a dialog that lies over the page, or else the whole page. A form beside other content,
// like a link to one, blocks nothing. A page's words count here, so the policy must never rest on it.
func (v View) Wall() Wall {
	for i, node := range v.Nodes {
		if node.Role == "dialog" || node.Role == "alertdialog" {
			inside := slices.Clone(under(v.Nodes, i))
			inside[0].Role = "heading" // as its name is, and so that it is not left out
			if wall := wallAmong(inside, ""); wall != "" {
				return wall
			}
		}
	}
	headed := slices.ContainsFunc(v.Nodes, func(n Node) bool { return slices.Contains(n.States, "level=1") && signInWords.MatchString(n.Name) })
	switch {
	case headed && asksForPassword(v.Nodes, true): // however much small print follows
		return PasswordWall
	case v.More || v.Near:
		return ""
	}
	if i := slices.IndexFunc(v.Nodes, func(n Node) bool { return n.Role == "main" }); i >= 0 {
		return wallAmong(under(v.Nodes, i)[1:], v.URL)
	}
	return wallAmong(v.Nodes, v.URL)
}

// AsksToSignIn says whether any field is for a username, a password or a code, whatever else the page has.
func (v View) AsksToSignIn() bool {
	return slices.ContainsFunc(v.Nodes, func(n Node) bool {
		return n.Asks == "password" || n.Asks == "code" || n.Asks == "username" && n.Value == ""
	})
}

// asksForPassword looks for a form with one such field: with more, it makes an account or changes a
// password. One that holds something is a setting, unless the page speaks of signing in.
func asksForPassword(nodes []Node, signingIn bool) bool {
	one := func(part []Node) bool {
		fields := slices.DeleteFunc(slices.Clone(part), func(n Node) bool { return n.Asks != "password" })
		return len(fields) == 1 && (signingIn || fields[0].Value == "")
	}
	for i, n := range nodes {
		if n.Role == "form" && one(under(nodes, i)) {
			return true
		}
	}
	return one(nodes)
}

// under gives a node and those inside it.
func under(nodes []Node, i int) []Node {
	end := i + 1
	for end < len(nodes) && nodes[end].Depth > nodes[i].Depth {
		end++
	}
	return nodes[i:end]
}

// content leaves out the menus and the dialogs in a part of a page, and says whether the rest is little.
func content(nodes []Node) (kept []Node, little bool) {
	const linkSize = 10 // a footer is full of them
	size := 0
	for i := 0; i < len(nodes) && size <= mostBehindWall; i++ {
		switch n := nodes[i]; n.Role {
		case "navigation", "dialog", "alertdialog":
			i += len(under(nodes, i)) - 1
		case "link":
			kept, size = append(kept, n), size+linkSize
		default:
			kept, size = append(kept, n), size+len(n.Name)
		}
	}
	return kept, size <= mostBehindWall
}

func wallAmong(all []Node, url string) Wall {
	nodes, little := content(all)
	if !little {
		return ""
	}
	asking := func(what string) (count int) {
		for _, n := range nodes {
			if n.Asks == what {
				count++
			}
		}
		return count
	}
	says := func(words *regexp.Regexp, roles ...string) bool {
		return slices.ContainsFunc(nodes, func(n Node) bool {
			return (roles == nil || slices.Contains(roles, n.Role)) && words.MatchString(n.Name)
		})
	}
	titled := says(signInWords, "heading", "form")
	switch {
	case asking("captcha") > 0 || says(humanWords):
		return CaptchaWall
	case asksForPassword(nodes, says(signInWords, "heading", "button")):
		return PasswordWall
	case asking("password") > 0:
		return ""
	case asking("code") > 0:
		return CodeWall
	case says(deviceWords, "heading") && says(deviceSteps, "heading", "text"):
		return DeviceWall
	case (asking("qr") > 0 || says(scanWords)) && (says(signInWords, "heading", "text") || says(linkWords, "heading", "text")):
		return QRWall
	case oauthAddress.MatchString(url) && says(consentWords, "button", "link"):
		return ProviderWall
	case slices.ContainsFunc(nodes, func(n Node) bool {
		return n.Role == "textbox" && n.Value == "" && (n.Asks == "username" || titled && accountWords.MatchString(n.Name))
	}):
		return SignInWall
	case says(providerWords, "button", "link") && (titled || len(nodes) < 12 && !says(paying)):
		return ProviderWall
	}
	return ""
}
