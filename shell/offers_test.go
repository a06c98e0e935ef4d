package shell

import (
	"fmt"
	"testing"

	"alcove/origin"
	"alcove/shell/api"
	"alcove/spaces"
	"alcove/tests/rig"
	"alcove/vault"
)

func TestASignInIsOfferedOnlyIfItIsNewsAndWanted(t *testing.T) {
	a, _ := start(t, 0)
	t.Cleanup(a.Quit)
	ctx, space := t.Context(), a.activeSpace()
	rig.Check(t, a.vault.Init(ctx, vault.Ways{Passphrase: "test"}))
	_, err := a.vault.Import(ctx, space.Info().ID, []vault.Login{
		{Origin: "one.test", Username: "ann", Password: "a"},
		{Origin: "two.test", Username: "ann", Password: "a"}, {Origin: "two.test", Username: "bob", Password: "b"},
	})
	rig.Check(t, err)
	offered := func() string {
		if o := a.offerView(space); o != nil {
			return fmt.Sprintf("%s %q update=%t", o.Origin, o.Username, o.Update)
		}
		return "nothing"
	}
	signIn := func(host, username, password, previous string) {
		at := origin.Origin{Scheme: "https", Host: host, Port: 443}
		a.signedIn(ctx, space, spaces.SignIn{Origin: at, Username: username, Password: password, Previous: previous, Accepted: true})
	}
	for _, c := range [][5]string{
		{"one.test", "ANN", "a", "", "nothing"},
		{"two.test", "", "b", "", "nothing"},
		{"one.test", "ann", "new", "", `https://one.test "ann" update=true`},
		{"one.test", "cy", "a", "", `https://one.test "cy" update=false`},
		{"two.test", "", "new", "b", `https://two.test "bob" update=true`},
		{"two.test", "", "new", "", `https://two.test "" update=false`},
		{"www.one.test", "ann", "a", "", `https://www.one.test "ann" update=false`},
	} {
		a.dropOffers()
		if signIn(c[0], c[1], c[2], c[3]); offered() != c[4] {
			t.Errorf("%q brings %s", c[:4], offered())
		}
	}

	rig.Check(t, a.answerOffer(ctx, api.AnswerOffer{ID: a.offerView(space).ID, Answer: "never"}))
	a.vault.Lock()
	if signIn("www.one.test", "dee", "d", ""); offered() != "nothing" {
		t.Errorf("a site that is never to be saved brings %s", offered())
	}
	if signIn("one.test", "ann", "a", ""); offered() == "nothing" {
		t.Error("a locked vault has made no offer")
	}
	rig.Check(t, a.vault.Unlock(ctx, "test"))
	rig.Becomes(t, "the offer once the vault knows better", "nothing", offered)
}
