package exchange

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"alcove/problem"
	"alcove/vault"
)

type bitwardenItem struct {
	Type        int
	Name, Notes string
	DeletedDate string
	Fields      []struct{ Name, Value string }
	Login       struct {
		URIs                     []struct{ URI string }
		Username, Password, TOTP string
		Fido2Credentials         []struct{}
	}
	PasswordHistory []struct{ LastUsedDate, Password string }
}

// mostValues is checked before decoding, which takes far more memory than a tiny value does in the file.
const mostValues = 10 * mostRows

var bitwardenKinds = map[int]string{2: kinds["note"], 3: kinds["card"], 4: kinds["identity"], 5: kinds["sshkey"]}

func parseBitwarden(text []byte) ([]Row, error) {
	if bytes.Count(text, []byte(",")) > mostValues {
		return nil, errTooManyRows
	}
	var export struct {
		Encrypted bool
		Items     *[]json.RawMessage
	}
	err := json.Unmarshal(text, &export)
	// A syntax error's own words quote a character, which may be a password's.
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, problem.Bad("its JSON is broken or cut short at byte %d", syntax.Offset).WithHint("export it again")
	}
	switch {
	case export.Encrypted:
		return nil, problem.Bad("it is an encrypted export").WithHint(`in Bitwarden, export as ".json", not ".json (Encrypted)"`)
	case err != nil || export.Items == nil:
		return nil, problem.Bad("it is JSON, but not Bitwarden's export")
	case len(*export.Items) > mostRows:
		return nil, errTooManyRows
	}
	rows := make([]Row, len(*export.Items))
	for i, raw := range *export.Items {
		var theirs bitwardenItem
		if place := fmt.Sprint("item ", i+1); json.Unmarshal(raw, &theirs) != nil {
			rows[i] = Row{Place: place, Skipped: "it is not as Bitwarden writes an item"}
		} else {
			rows[i] = theirs.item().row(place)
		}
	}
	return rows, nil
}

func (b bitwardenItem) item() item {
	it := item{
		Login: vault.Login{Name: b.Name, Note: b.Notes, Username: b.Login.Username, Password: b.Login.Password, TOTP: b.Login.TOTP},
		kind:  bitwardenKinds[b.Type],
	}
	if b.DeletedDate != "" {
		it.kind = "a deleted item"
	}
	if len(b.Login.Fido2Credentials) > 0 {
		it.warnings = append(it.warnings, "its passkey was left out: the vault keeps none")
	}
	for _, uri := range b.Login.URIs {
		it.addresses = append(it.addresses, uri.URI)
	}
	for _, field := range b.Fields {
		it.addNote(field.Name, field.Value)
	}
	for _, old := range b.PasswordHistory {
		until, _ := time.Parse(time.RFC3339, old.LastUsedDate) // which may stay unknown
		it.Earlier = append(it.Earlier, vault.Earlier{Password: old.Password, Until: until})
	}
	return it
}
