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
	providerWords = regexp.MustCompile(`(?i)^(sign in|log in|continue) (with|using|via) `)
	consentWords  = regexp.MustCompile(`(?i)^(allow|authori[sz]e|accept|approve|continue)\b|@`)
	oauthAddress  = regexp.MustCompile(`[?&](client_id|SAMLRequest)=`)
	accountWords  = regexp.MustCompile(`(?i)e-?mail|user|phone|account|login`)
)

// Wall judges a dialog that lies over the page, or else the whole page. A form beside other content,
// like a link to one, blocks nothing. A page's words count here, so this may only ever advise.
func (v View) Wall() Wall {
	for i, node := range v.Nodes {
		if node.Role == "dialog" || node.Role == "alertdialog" {
			if wall := wallAmong(under(v.Nodes, i), ""); wall != "" {
				return wall
			}
		}
	}
	if v.More || v.Near {
		return ""
	}
	return wallAmong(v.Nodes, v.URL)
}

// under gives a node and those inside it.
func under(nodes []Node, i int) []Node {
	end := i + 1
	for end < len(nodes) && nodes[end].Depth > nodes[i].Depth {
		end++
	}
	return nodes[i:end]
}

// content leaves out the menus, and says whether the rest is little.
func content(nodes []Node) (kept []Node, little bool) {
	size := 0
	for i := 0; i < len(nodes) && size <= mostBehindWall; i++ {
		if nodes[i].Role == "navigation" {
			i += len(under(nodes, i)) - 1
		} else {
			kept, size = append(kept, nodes[i]), size+len(nodes[i].Name)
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
	titled := says(signInWords, "heading", "dialog", "form")
	switch {
	case asking("captcha") > 0 || says(humanWords):
		return CaptchaWall
	case asking("password") == 1: // with more, it makes an account or changes a password
		return PasswordWall
	case asking("password") > 1:
		return ""
	case asking("code") > 0:
		return CodeWall
	case (asking("qr") > 0 || says(scanWords)) && (says(signInWords, "heading", "text") || says(linkWords, "heading", "text")):
		return QRWall
	case oauthAddress.MatchString(url) && says(consentWords, "button", "link"):
		return ProviderWall
	case titled && says(accountWords, "textbox"):
		return SignInWall
	case (titled || len(nodes) < 12) && says(providerWords, "button", "link"):
		return ProviderWall
	}
	return ""
}
