package exchange

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"alcove/intake"
	"alcove/problem"
	"alcove/tests/rig"
	"alcove/vault"
)

// A fixed seed keeps runs repeatable. -rapid.seed, parsed later, still overrides it.
func init() { _ = flag.Set("rapid.seed", "1") }

// outline gives a line for each login or skipped row.
func outline(t testing.TB, file string) string {
	t.Helper()
	rows, err := parse([]byte(file))
	rig.Check(t, err)
	var lines []string
	for _, row := range rows {
		if row.Skipped != "" {
			lines = append(lines, row.Skipped)
		}
		for _, l := range row.Logins {
			lines = append(lines, strings.TrimRight(strings.Join([]string{l.Origin, l.Username, l.Password, l.Note, l.TOTP}, "|"), "|"))
		}
		lines = append(lines, row.Warnings...)
	}
	return strings.Join(lines, "\n")
}

func TestEachProgramsExportIsRead(t *testing.T) {
	const key = "JBSWY3DPEHPK3PXP"
	for name, c := range map[string]struct{ file, want string }{
		"Chrome": {"name,url,username,password,note\na,https://a.test/in?x=1,ann,\\#1 \nb,android://h@com.b/,bob,2,\nc,\"https://c.test/a,b.com\",,3,n",
			"https://a.test|ann|\\#1 \nit is for a phone app, with no web address\nhttps://c.test||3|n"},
		"Firefox": {`"url","username","password","httpRealm","formActionOrigin","guid","timeCreated","timeLastUsed","timePasswordChanged"
"http://a.test:80","ann","0012",,"https://other.test","{1}","1","1","1"
"chrome://FirefoxAccounts","x","{}","r",,"{2}","1","1","1"`, "http://a.test|ann|0012\nit holds Firefox's sync keys, with no web address"},
		"Safari": {"Title,URL,Username,Password,Notes,OTPAuth\r\nA,https://a.test/,ann,\" a,\"\"b\"\"\r\nc\n\",,otpauth://totp/A?secret=" + key + "\r\n",
			"https://a.test|ann| a,\"b\"\r\nc\n||otpauth://totp/A?secret=" + key},
		"Bitwarden": {"collections,type,name,notes,fields,login_uri,login_username,login_password,login_totp\n" +
			",login,A,n,pin: 1,\"https://a.test/?l=1,2.5,https://a.test/b,b.com,androidapp://x\",ann,1,?!\n,note,N,text,,https://n.test,,,",
			"https://a.test|ann|1|n\npin: 1|?!\nhttps://b.com|ann|1|n\npin: 1|?!\nits code key gives no codes; it was kept as it is\nit is a note, not a login"},
		"1Password 8": {"Title,Url,Username,Password,OTPAuth,Favorite,Archived,Tags,Notes\nA,a.test,ann,1,,false,false,,n", "https://a.test|ann|1|n"},
		"1Password 7": {"Notes,Password,Title,Type,URL,Username\nn,1,A,Login,a.test,ann", "https://a.test|ann|1|n"},
		"LastPass": {"url,username,password,extra,name,grouping,fav\nhttp://sn,,,card,C,,0\nhttp://,bob,2,,B,,0\nhttps://a.test,ann,a&amp;b,n,A,,0",
			"it is a note or a card, not a login\nit has no web address\nhttps://a.test|ann|a&amp;b|n\n" +
				`its password has "&amp;", which some LastPass exports write for "&"; it was kept as it is`},
		"KeePassXC": {`"Group","Title","Username","Password","URL","Notes"` + "\n" + `"R/W","A","ann","1","A.test:8443",""` + "\n" + `"R","B","bob","2","the router",""`,
			"https://a.test:8443|ann|1\nits address is not a web address"},
		"Dashlane": {"username,username2,username3,title,password,note,url,category,otpUrl\nann,anna,,A,1,,https://a.test,,", "https://a.test|ann|1|Second username: anna"},
		"Proton Pass": {"type,name,url,email,username,password,note,totp,createTime,modifyTime,vault\n" +
			"login,A,\"https://a.test/, https://b.test/\",ann@m.test,,1,," + key + ",1,1,P\nlogin,C,c.test,c@m.test,cy,3,,,1,1,P\ncreditCard,V,,,,,,,1,1,P",
			"https://a.test|ann@m.test|1||" + key + "\nhttps://b.test|ann@m.test|1||" + key + "\nhttps://c.test|cy|3|Email: c@m.test\nit is a card, not a login"},
		"Bitwarden's JSON": {`{"encrypted": false, "items": [{"type": 1, "name": "A", "notes": null, "fields": [{"name": "pin", "value": "7"}],
			"login": {"uris": [{"uri": "https://a.test/x,y"}], "username": "ann", "password": " 1\r\n", "totp": null}}, {"type": 3, "login": null}, {"type": "x"}, {"type": 1}]}`,
			"https://a.test|ann| 1\r\n|pin: 7\nit is a card, not a login\nit is not as Bitwarden writes an item\nit has no web address"},
		"a spoilt one": {"url,username,password\na.test,ann,with,comma\nb.test,bob,#NAME?\nTotal",
			"it has more cells than the header, so a separator in it lacks its quotes\nhttps://b.test|bob|#NAME?\n" +
				"its password looks as if a spreadsheet has altered it; it was kept as it is\nit has no web address"},
	} {
		if got := outline(t, c.file); got != c.want {
			t.Errorf("%s gives\n%q, want\n%q", name, got, c.want)
		}
	}
}

func TestAFileThatWentThroughASpreadsheetGivesTheSameLogins(t *testing.T) {
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune("url\tusername\tpassword\r\na.test\tåsa\t x,y;z\r\n")) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, file := range []string{
		"\ufeffurl,username,password\r\n\r\na.test,åsa,\" x,y;z\"\r\n,,\r\n",
		"URL;User Name;PASSWORD;;\na.test;åsa;\" x,y;z\";;\n;;;;",
		"sep=;\nurl;username;password\na.test;åsa;\" x,y;z\"",
		"My passwords, \"old\" ones;;\n\n Password ; Url ;username\r\" x,y;z\";a.test;åsa\r",
		",url,username,password\n,a.test,åsa,\" x,y;z\"\n,url,username,password\n",
		"url, username, password\na.test, åsa, \" x,y;z\"",
		string(wide),
	} {
		if got := outline(t, file); got != "https://a.test|åsa| x,y;z" {
			t.Errorf("%q gives %q", file, got)
		}
	}
}

func TestAWrongFileIsNamedAndNoErrorQuotesIt(t *testing.T) {
	for file, want := range map[string]string{
		"": "it is empty", "%PDF-1.7": "a PDF", "<!DOCTYPE NETSCAPE-Bookmark-file-1>": "HTML", "\x03\xd9\xa2\x9aSECRET": "KeePass database",
		"PK\x03\x04 xl/workbook.xml": "a spreadsheet", "A,a.test,ann,SECRET\n": "no header", "title,password\nA,SECRET": "no address column",
		"url,password\na.test,\"SECRET": "line 2 is never closed", "url,password\n\na.test,\"SEC\"RET\"": "line 3 has a quote",
		"url,password\na.test,SECRET\xe9": "not UTF-8", `{"encrypted": true, "data": "SECRET"}`: "encrypted",
		"url, password\na.test,SECRET":      "unclear whether a password begins with one",
		`{"items": [{"password": SECRET}]}`: "broken", `["SECRET"]`: "not Bitwarden's",
	} {
		if _, err := parse([]byte(file)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "SEC") || strings.Contains(err.Error(), "'S'") {
			t.Errorf("%q gives %v, want %q", file, err, want)
		}
	}
	path := filepath.Join(t.TempDir(), "huge.csv")
	rig.Check(t, os.WriteFile(path, []byte("url,password\n"), 0o600))
	rig.Check(t, os.Truncate(path, intake.Largest+1))
	if _, err := Read(path); err == nil || !strings.Contains(err.Error(), "huge.csv: it is over the limit of 100 MB") {
		t.Errorf("a huge file gives %v", err)
	}
	var hosts []string
	for i := range 100 {
		hosts = append(hosts, fmt.Sprintf("https://h%d.test", i))
	}
	row := `"` + strings.Join(hosts, ",") + `",1,` + strings.Repeat("n", 90_000) + "\n"
	rig.Check(t, os.WriteFile(path, []byte("login_uri,login_password,notes\n"+strings.Repeat(row, 12)), 0o600))
	if _, err := Read(path); err == nil || !strings.Contains(err.Error(), "for each address") {
		t.Errorf("a file that would swell gives %v", err)
	}
}

func TestAnExportReadsBackExactly(t *testing.T) {
	text := rapid.OneOf(rapid.StringOf(rapid.SampledFrom([]rune(" \t\r\n,;\"\\#=0é\ufeff"))), rapid.StringMatching(`[^\x00]*`))
	rapid.Check(t, func(t *rapid.T) {
		logins := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) vault.Login {
			return vault.Login{
				Origin: rapid.SampledFrom([]string{"https://a.test", "http://[::1]:81", "http://sn"}).Draw(t, "origin"), Name: text.Draw(t, "name"),
				Username: text.Draw(t, "username"), Password: text.Draw(t, "password"), Note: text.Draw(t, "note"), TOTP: text.Draw(t, "totp"),
			}
		}), 1, 5).Draw(t, "logins")
		var file bytes.Buffer
		if err := Write(&file, logins); err != nil {
			t.Fatal(err)
		}
		rows, err := parse(file.Bytes())
		var back []vault.Login
		for _, row := range rows {
			back = append(back, row.Logins...)
		}
		if err != nil || !reflect.DeepEqual(back, logins) {
			t.Fatalf("%q reads back as %#v: %v", &file, back, err)
		}

		damaged := file.Bytes()[:rapid.IntRange(0, file.Len()).Draw(t, "cut")]
		damaged = append(damaged, rapid.SliceOf(rapid.Byte()).Draw(t, "tail")...)
		if _, err := parse(damaged); err != nil && problem.From(err).Kind != problem.BadArgument {
			t.Fatal(err)
		}
	})
}

func TestAnArchivedRowDoesNotWinOverTheLiveOne(t *testing.T) {
	v, path := newVault(t), filepath.Join(t.TempDir(), "in.csv")
	rig.Check(t, os.WriteFile(path, []byte("Title,Url,Username,Password,Archived\nA,*.a.test,ann,old,true\nA,a.test,ann,new,false"), 0o600))
	report, err := Import(t.Context(), v, "home", path)
	rig.Check(t, err)
	all, _, err := v.Export(t.Context(), "home", "bench")
	rig.Check(t, err)
	if len(all) != 1 || all[0].Password != "new" || !strings.Contains(fmt.Sprint(report.Warnings), "line 2 A its login has another password, which stays") {
		t.Errorf("%d logins, with the report %+v", len(all), report)
	}
}

func newVault(b testing.TB) *vault.Vault {
	dir := b.TempDir()
	v := vault.New(vault.Config{
		KeyFile: filepath.Join(dir, "vault.key"), Folders: func() map[string]string { return map[string]string{"home": dir} },
		Changed: func() {}, Report: func(err error) { b.Error(err) },
	})
	rig.Check(b, v.Init(b.Context(), vault.Ways{Passphrase: "bench"}))
	b.Cleanup(v.Lock)
	return v
}

func BenchmarkVault(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		logins := make([]vault.Login, count)
		for i := range logins {
			password, _ := vault.Generate(16, true)
			logins[i] = vault.Login{Origin: fmt.Sprintf("https://www.site%d.test", i*7919%count), Username: fmt.Sprintf("user%d@mail.test", i), Password: password, Name: fmt.Sprint("Сайт ", i)}
		}
		var file bytes.Buffer
		path := filepath.Join(b.TempDir(), "logins.csv")
		rig.Check(b, Write(&file, logins))
		rig.Check(b, os.WriteFile(path, file.Bytes(), 0o600))
		var v *vault.Vault
		b.Run(fmt.Sprint("import/", count), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				v = newVault(b)
				b.StartTimer()
				if report, err := Import(b.Context(), v, "home", path); err != nil || report.Added != count {
					b.Fatal(report.Summary, err)
				}
				b.StopTimer()
				v.Lock()
				b.StartTimer()
			}
		})

		v = newVault(b)
		_, err := Import(b.Context(), v, "home", path)
		rig.Check(b, err)
		search := func(text string) vault.Found {
			found, err := v.Search(b.Context(), "home", vault.Query{Text: text, Limit: 200})
			rig.Check(b, err)
			return found
		}
		b.Run(fmt.Sprint("search/", count), func(b *testing.B) {
			typed := []string{"", "s", "si", "site", "site99", "site99 user", "сайт 77", "nowhere"}
			for i := 0; b.Loop(); i++ {
				search(typed[i%len(typed)])
			}
		})
		b.Run(fmt.Sprint("save and search/", count), func(b *testing.B) {
			for i, id := 0, search("").Logins[0].ID; b.Loop(); i++ {
				_, err := v.Save(b.Context(), "home", id, vault.Edit{Password: new(fmt.Sprint("changed", i))})
				rig.Check(b, err)
				search("")
			}
		})
		b.Run(fmt.Sprint("unlock and search/", count), func(b *testing.B) {
			for b.Loop() {
				v.Lock()
				rig.Check(b, v.Unlock(b.Context(), "bench"))
				search("")
			}
		})
		v.Lock()
	}
}
