package vault

import (
	"encoding/base32"
	"flag"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"alcove/tests/rig"
)

// A fixed seed keeps runs repeatable. -rapid.seed, parsed later, still overrides it.
func init() { _ = flag.Set("rapid.seed", "1") }

func TestCodesAreThoseOfRFC6238(t *testing.T) {
	key := func(size int) string {
		return base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString([]byte(strings.Repeat("1234567890", 7)[:size]))
	}
	for saved, want := range map[string]Code{
		"otpauth://totp/x?digits=8&secret=" + key(20):                  {"07081804", 1, 30},
		"otpauth://totp/x?digits=8&algorithm=sha256&secret=" + key(32): {"68084774", 1, 30},
		"otpauth://totp/x?digits=8&algorithm=SHA512&secret=" + key(64): {"25091201", 1, 30},
		" " + strings.ToLower(key(20)[:4]+" "+key(20)[4:]):             {"081804", 1, 30},
	} {
		got, err := Login{TOTP: saved}.Code(time.Unix(1111111109, 0))
		rig.Check(t, err)
		same(t, saved, got, want)
	}
	for _, bad := range []string{"", "1!", "steam://ABCD", "otpauth://hotp/x?secret=ABCD", "otpauth://totp/x", "otpauth://totp/x?secret=ABCDEFGH&period=0", "otpauth://totp/x?secret=ABCDEFGH&algorithm=MD5"} {
		_, err := Login{TOTP: bad}.Code(time.Now())
		fails(t, err, "code key")
	}
}

func TestWeakPasswordsAreToldFromStrongOnes(t *testing.T) {
	for _, weak := range strings.Fields(`a hunter2 password P@ssw0rd! Password123! Summer2024! qwertyuiop123 1qaz2wsx3edc aaaaaaaaaaaaaaaaaaaaaaaa
		abcabcabcabcabcabc 12345678901234567890 iloveyou2019 correcthorsebatterystaple Zebrabank#1987 annlindqvist99 kV7#mq`) {
		same(t, weak, IsWeak(weak, "ann.lindqvist@mail.test", "www.zebrabank.test"), true)
	}
	for _, strong := range []string{"kV7#mq2Zx!Lw", "dofkeg-3Bivno-zutqam", passphrase, "4CSp43uhSZri8A", "лампа-ёжик-Трамвай", "83920174650392817465"} {
		same(t, strong, IsWeak(strong, "ann"), false)
	}
}

func TestGeneratedPasswordsHaveEveryKindOfCharacter(t *testing.T) {
	met := map[string]bool{}
	for length := shortest; length <= longest; length++ {
		symbols := length%2 == 0
		password, err := Generate(length, symbols)
		rig.Check(t, err)
		has := func(kind string) bool { return strings.ContainsAny(password, kind) }
		if len(password) != length || password == strings.ToLower(password) || password == strings.ToUpper(password) ||
			!has("23456789") || has("!#$%&*-?@_") != symbols || has("Il1O0") || met[password[:8]] || length >= UsualLength && IsWeak(password) {
			t.Errorf("%d characters, symbols %t: %q", length, symbols, password)
		}
		met[password[:8]] = true
	}
	_, err := Generate(3, true)
	fails(t, err, "from 8 to 128")
}

func TestAnAddressGivesItsOriginOrNone(t *testing.T) {
	for address, want := range map[string]string{
		" Example.TEST/in ": "https://example.test", "example.test:8443": "https://example.test:8443", "HTTP://a.test:80/?x=a,b": "http://a.test",
		"https://u:p@a.test": "https://a.test", "[::1]:81": "https://[::1]:81", "bücher.test": "https://xn--bcher-kva.test", "a.test/?to=http://b.test": "https://a.test",
		"": "", "http://": "", "android://h@com.app/": "", "ftp://a.test": "", "ws://a.test": "", "mailto:a@b.test": "", "a@b.test": "", "my router": "", "/etc/x": "", `C:\x`: "",
	} {
		got, _ := OriginOf(address)
		same(t, address, got, want)
	}
}

func TestNoTextBreaksTheReadersOfAddressesKeysAndPasswords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom([]string{"", "https://", "otpauth://totp/x?secret="}).Draw(t, "start") + rapid.String().Draw(t, "text")
		if once, err := OriginOf(text); err == nil {
			if twice, _ := OriginOf(once); twice != once {
				t.Fatalf("%q, then %q", once, twice)
			}
		}
		if code, err := (Login{TOTP: text}).Code(time.Unix(59, 0)); err == nil && len(code.Digits) < 4 {
			t.Fatalf("the code is %q", code.Digits)
		}
		if IsWeak(text+"kV7#mq2Zx!Lw9rTb", text) {
			t.Fatal("a strong password has become weak")
		}
	})
}
