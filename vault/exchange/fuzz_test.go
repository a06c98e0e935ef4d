package exchange

import (
	"bytes"
	"testing"
	"time"

	"alcove/vault"
)

// FuzzLoginFile covers every program's CSV, Bitwarden's JSON, and the keys of one-time codes.
func FuzzLoginFile(f *testing.F) {
	f.Add([]byte("name,url,username,password,note\nA,https://a.test/,ada,\"p,\"\"w\",\"two\nlines\"\n"))
	f.Add([]byte("\ufeffTitle;URL;Username;Password;OTPAuth\r\nB;b.test;bo;pw;otpauth://totp/b?secret=JBSWY3DP&digits=8\r\n"))
	f.Add([]byte(`{"encrypted":false,"items":[{"type":1,"name":"C","login":{"uris":[{"uri":"https://c.test"}],"username":"cy","password":"pw"},"passwordHistory":[{"password":"old"}]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		logins := loginsIn(data)
		var exported bytes.Buffer
		if err := Write(&exported, logins); err != nil {
			t.Fatal(err)
		}
		again := loginsIn(exported.Bytes())
		if len(again) != len(logins) {
			t.Fatalf("%q was exported as %q, which has %d logins", data, &exported, len(again))
		}
		for i, l := range logins {
			if again[i].Origin != l.Origin || again[i].Password != l.Password {
				t.Errorf("%q was exported as %q, which has the password %q", data, &exported, again[i].Password)
			}
			if code, err := l.Code(time.Unix(0, 0)); err == nil && (code.Digits == "" || code.Seconds < 1) {
				t.Errorf("%q gives the code %+v", l.TOTP, code)
			}
		}
	})
}

func loginsIn(data []byte) (logins []vault.Login) {
	rows, _ := parse(data)
	for _, row := range rows {
		logins = append(logins, row.Logins...)
	}
	return logins
}
