package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"alcove/tests/rig"
	"alcove/vault"
)

const offerCard = "[aria-label='Offer to save']"

// showSignIn puts a form in a probe page, which goes away if it is sent any password but "wrong".
func (w *window) showSignIn(p *probe) {
	w.t.Helper()
	w.awaitPage(p)
	p.eval(`document.getElementById("in")?.remove(), document.body.insertAdjacentHTML("afterbegin",
		'<form id=in><input id=user name=user><input id=pass type=password><button>Sign in</button></form>'),
		document.forms[0].onsubmit = e => { e.preventDefault(); pass.value == "wrong" ? pass.value = "" : e.target.remove() }`)
	p.await("(user.focus(), document.hasFocus())", "true")
}

func (w *window) clipboard() string {
	text, _ := w.command("xclip", "-o", "-selection", "clipboard").Output()
	return string(text)
}

func TestALoginIsOfferedSavedUpdatedAndFilledInTheWindow(t *testing.T) {
	t.Parallel()
	const fields = "user.value + ' ' + pass.value"
	a, d := onDesktop(t, "openbox", 1)
	s := newSite(t)
	shop, sibling := s.probe("shop"), s.probe("sibling")
	shop.URL, sibling.URL = strings.Replace(shop.URL, "127.0.0.1", "shop.test", 1), strings.Replace(sibling.URL, "127.0.0.1", "www.shop.test", 1)
	origin, _, _ := strings.Cut(shop.URL, "/probe")
	w := a.startWindow(d, shop.URL)

	// The first offer leads through making the vault, which has no keyring here.
	w.showSignIn(shop)
	w.write("ann\tfirst-marmot\n")
	w.awaitText(offerCard, "Save password?")
	w.passesAxe()
	w.picture("offer")
	w.press("ctrl+alt+k", "Return")
	w.await("document.activeElement.type", "password")
	w.checkPopoverIsAccessible()
	w.write(passphrase + "\t" + passphrase + "\n")
	w.await("document.activeElement.value", "ann")
	w.press("Return")
	a.wantLogins("Personal", origin+" ann")

	w.showSignIn(shop)
	w.write("ann\twrong\n")
	w.await(element(".vault-waiting")+" !== null", "true") // it can be saved on request
	w.showSignIn(shop)
	w.write("Ann\tsecond-marmot\n")
	w.awaitText(offerCard, "Update password?")
	w.click(offerCard + " " + labelled("Update"))
	w.await(element(offerCard), "null")

	w.press("F5")
	shop.await(`document.getElementById("in")`, "null")
	w.showSignIn(shop)
	shop.await(fields, " ")
	w.press("ctrl+shift+l")
	shop.await(fields, "ann second-marmot")

	a.run("vault", "lock")
	w.goTo("ctrl+l", sibling.URL)
	w.showSignIn(sibling)
	w.press("ctrl+shift+l")
	w.write("not it\n")
	w.awaitText("[role=alert]", "passphrase is wrong")
	w.write(passphrase + "\n")
	w.awaitText("[role=dialog]", "Saved for "+origin)
	w.checkPopoverIsAccessible()
	w.press("Return")
	w.awaitText("[role=dialog]", "only if the same people run both")
	sibling.await(fields, " ")
	w.click(labelled("Fill anyway"))
	sibling.await(fields, "ann second-marmot")
	sibling.await("document.hasFocus()", "true")
	w.press("Return")
	w.click(offerCard + " " + labelled("Never for this site"))
	w.await(element(offerCard), "null")

	w.showSignIn(sibling)
	w.write("bob\tnever-offered\n")
	sibling.await(`document.getElementById("in")`, "null")
	w.goTo("ctrl+t", shop.URL)
	w.showSignIn(shop)
	w.await(element(".vault-waiting"), "null")
	w.write("cy")
	w.click(labelled("Passwords"))
	w.awaitText("[role=dialog]", "Use a new, strong password")
	w.press("Down", "Return")
	shop.await("pass.value.length + ' ' + document.hasFocus()", "20 true")
	generated := shop.eval("pass.value")
	a.wantLogins("Personal", origin+" ", origin+" ann") // it is kept before the form is sent
	w.press("Return")
	w.click(offerCard + " " + labelled("Save"))
	a.wantLogins("Personal", origin+" ann", origin+" cy")
	wantWords(t, a.exported("Personal"), ",ann,second-marmot,", ",cy,"+generated+",")

	a.quit()
	if files := filesHolding("marmot", a.disk, a.memory); len(files) > 0 {
		t.Errorf("a password is in %q", files)
	}
}

func TestTheDrawerIsWorkedByKeysAndItsClipboardClearsItself(t *testing.T) {
	t.Parallel()
	const codeKey, drawer = "JBSWY3DPEHPK3PXP", ".drawer"
	a, d := onDesktop(t, "openbox", 1)
	w := a.startWindow(d)
	a.runWith(passphrase, "vault", "init", "--passphrase-stdin")
	a.importLogins("Personal", "bank.test,<b>ann</b>,Summer2024!,"+codeKey, "mail.test,ann,kV7#mq2Zx!Lw9rTb", "news.test,bob,kV7#mq2Zx!Lw9rTb")
	w.press("ctrl+alt+p")
	for _, words := range []string{"Weak 1", "Reused 2", "<b>ann</b>"} {
		w.awaitText(drawer, words)
	}
	w.checkPopoverIsAccessible()
	w.picture("vault")

	w.write("bank\n")
	w.await("document.activeElement.ariaLabel", "Copy password")
	w.press("Return")
	rig.Becomes(t, "the clipboard", "Summer2024!", w.clipboard)
	wantWords(t, w.run("xclip", "-o", "-selection", "clipboard", "-t", "TARGETS"), "x-kde-passwordManagerHint")
	w.await(`document.body.innerHTML.includes("Summer")`, "false")
	w.press("shift+Tab", "Return")
	w.awaitText(".secret", "Summer2024!")
	rig.Until(t, "the code is shown", func() bool {
		code, _ := vault.Login{TOTP: codeKey}.Code(time.Now())
		return strings.Contains(w.eval(element(drawer)+".innerText"), code.Digits)
	})
	w.checkPopoverIsAccessible()

	w.press("Escape", "Down", "F2")
	w.await("document.activeElement.ariaLabel", "Site")
	w.checkPopoverIsAccessible()
	w.press("Tab", "Tab")
	w.write("Hn4$wq8Pz?Cy3dEk\n")
	w.awaitText(drawer, "Earlier password")
	w.click(labelled("Reveal earlier password"))
	w.awaitText(".secret", "Summer2024!")
	w.click(labelled("Move to Work"))
	a.wantLogins("Work", "https://bank.test <b>ann</b>")

	w.click(labelled("Add a login"))
	w.await("document.activeElement.ariaLabel", "Site")
	w.write("not a site\tcy\tthree\n")
	w.awaitText("[role=alert]", "http or https address")
	w.click(labelled("Site"))
	w.press("ctrl+a")
	w.write("Cafe.test/in\n")
	a.wantLogins("Personal", "https://cafe.test cy", "https://mail.test ann", "https://news.test bob")
	w.await("document.activeElement.ariaLabel", "Copy password")
	w.press("Escape")
	w.click(labelled("Search logins"))
	w.press("ctrl+a", "BackSpace")
	w.awaitText(drawer, "news.test")
	w.press("Down", "Delete")
	a.wantLogins("Personal", "https://mail.test ann", "https://news.test bob")
	w.awaitText(drawer, "Deleted cafe.test")
	w.press("ctrl+z")
	w.awaitText(drawer+" [data-row='0']", "cafe.test")

	a.run("vault", "lock")
	rig.Becomes(t, "the clipboard after a lock", "", w.clipboard)
	// A blank has taken its place, as a compositor that finds the clipboard ownerless puts back its own copy.
	if offered := w.run("xclip", "-o", "-selection", "clipboard", "-t", "TARGETS"); !strings.Contains(offered, "UTF8_STRING") || strings.Contains(offered, "Hint") {
		t.Errorf("after a lock, the clipboard offers %q", offered)
	}
	w.await("document.activeElement.type", "password")
	w.await(`document.body.innerHTML.includes("cafe.test")`, "false")
	rig.Check(t, os.WriteFile(filepath.Join(a.home, "settings.toml"), []byte("[vault]\nclear_clipboard_seconds = 3\n"), 0o600))
	w.write(passphrase + "\n")
	w.awaitText(drawer, "cafe.test")
	w.press("Down", "ctrl+c")
	rig.Becomes(t, "the clipboard", "three", w.clipboard)
	rig.Becomes(t, "the clipboard later", "", w.clipboard)
}
