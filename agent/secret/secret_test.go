package secret

import "testing"

func TestAnAddressLosesItsSecretsAndNothingElse(t *testing.T) {
	var m Masker
	m.Learn("a&b c", "")
	for address, want := range map[string]string{
		"https://ann:pw@shop.example/a?q=tea&w=a%26b+c": "https://shop.example/a?q=tea&w=••••••",
		"https://shop.example/#access_token=abc&n=1":    "https://shop.example/#access_token=••••••&n=1",
		"https://shop.example/@ann?author=lee&pin=":     "https://shop.example/@ann?author=lee&pin=",
		"https://shop.example/?order=1234567890123456":  "https://shop.example/?order=1234567890123456",
	} {
		if got := m.Address(address); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
