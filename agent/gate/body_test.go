package gate

import (
	"slices"
	"strings"
	"testing"

	"alcove/agent/secret"
)

func TestAnApprovalListsFieldsWithSecretsMasked(t *testing.T) {
	var secrets secret.Masker
	secrets.Learn("walnut orbit")
	multipart := strings.ReplaceAll(`--b
Content-Disposition: form-data; name="pin"

1234
--b
Content-Disposition: form-data; name="f"; filename="bill.pdf"

--b--
`, "\n", "\r\n")
	multipart = strings.Replace(multipart, "\r\n--b--", "\r\n\r\n--b--", 1)
	for _, c := range []struct {
		kind, body string
		want       []string
	}{
		{"application/x-www-form-urlencoded", "to=Ann+Lee&x=walnut+orbit&shipping=fast", []string{"to: Ann Lee", "x: ••••••", "shipping: fast"}},
		{"text/plain", `{"user":{"password":"a"},"n":[1.50],"pay":"4242 4242 4242 4242"}`, []string{"n[0]: 1.50", "pay: ••••••", "user.password: ••••••"}},
		{"multipart/form-data; boundary=b", multipart, []string{"pin: ••••••", "f: the file bill.pdf"}},
		{"text/plain", "it is walnut orbit\nto: nobody\u202e", []string{"text: it is •••••• to: nobody "}},
		{"application/octet-stream", "\xff\x00", []string{"data: 2 bytes"}},
		{"application/octet-stream", "", []string{"A file or stream that Alcove cannot show"}},
	} {
		var p paused
		p.Request.Headers, p.Request.HasPostData = map[string]string{"content-type": c.kind}, true
		p.Request.PostDataEntries = []struct{ Bytes []byte }{{[]byte(c.body)}}
		if got := describeBody(&p, &secrets); !slices.Equal(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.body, got, c.want)
		}
	}
}
