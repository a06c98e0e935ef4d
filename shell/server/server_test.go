package server_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"alcove/shell/api"
	"alcove/shell/server"
	"alcove/tests/rig"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type echo struct{ *server.Server }

func (*echo) Connected()              {}
func (e *echo) Receive(r api.Request) { e.Send(api.Message{Reply: &api.Reply{ID: r.ID}}) }
func (*echo) Icon(context.Context, string, string) ([]byte, error) {
	return []byte("<html><script>alert(1)</script>"), nil
}

func serve(t testing.TB) *server.Server {
	backend := &echo{}
	s, err := server.Listen(backend)
	rig.Check(t, err)
	backend.Server = s
	s.Serve(fstest.MapFS{"index.html": {Data: []byte("chrome")}})
	t.Cleanup(s.Close)
	return s
}

func headers(token, origin, host string) http.Header {
	h := http.Header{}
	for name, value := range map[string]string{"Origin": origin, "Host": host} {
		if value != "" {
			h.Set(name, value)
		}
	}
	if token != "" {
		h.Set("Cookie", server.CookieName+"="+token)
	}
	return h
}

func get(t *testing.T, url string, h http.Header) (int, http.Header) {
	request, err := http.NewRequest(http.MethodGet, url, nil)
	rig.Check(t, err)
	request.Header, request.Host, request.Close = h, h.Get("Host"), true
	response, err := http.DefaultClient.Do(request)
	rig.Check(t, err)
	defer response.Body.Close()
	return response.StatusCode, response.Header
}

func dial(s *server.Server, h http.Header) (*websocket.Conn, int) {
	conn, response, _ := websocket.DefaultDialer.Dial(strings.Replace(s.Origin(), "http", "ws", 1)+"/socket", h)
	defer response.Body.Close()
	return conn, response.StatusCode
}

func TestEveryRouteRefusesAMissingTokenAndAForeignOriginOrHost(t *testing.T) {
	s := serve(t)
	rebound := strings.Replace(s.Origin(), "http://127.0.0.1", "evil.test", 1)
	for name, caller := range map[string]struct {
		header http.Header
		want   int
	}{
		"no token":       {headers("", s.Origin(), ""), http.StatusUnauthorized},
		"wrong token":    {headers("guess", s.Origin(), ""), http.StatusUnauthorized},
		"foreign origin": {headers(s.Token(), "http://127.0.0.1:1", ""), http.StatusForbidden},
		"opaque origin":  {headers(s.Token(), "null", ""), http.StatusForbidden},
		"foreign host":   {headers(s.Token(), s.Origin(), rebound), http.StatusForbidden},
		"rebound name":   {headers(s.Token(), "http://"+rebound, rebound), http.StatusForbidden},
	} {
		for _, path := range []string{"/", "/icon/s/k", "/missing"} {
			if status, _ := get(t, s.Origin()+path, caller.header); status != caller.want {
				t.Errorf("%s, %s: %d", name, path, status)
			}
		}
		if _, status := dial(s, caller.header); status != caller.want {
			t.Errorf("%s, socket: %d", name, status)
		}
	}
	if _, status := dial(s, headers(s.Token(), "", "")); status != http.StatusForbidden {
		t.Errorf("a socket with no origin: %d", status)
	}
}

func TestTheChromeIsServedUpToTheSizeLimit(t *testing.T) {
	s := serve(t)
	own := headers(s.Token(), s.Origin(), "")
	if status, _ := get(t, s.Origin(), own); status != http.StatusOK {
		t.Errorf("the page: %d", status)
	}
	if _, h := get(t, s.Origin()+server.IconPath("s", "k"), own); !strings.HasPrefix(h.Get("Content-Type"), "image/") || !strings.Contains(h.Get("Content-Security-Policy"), "sandbox") {
		t.Errorf("an icon that is HTML is served with %v", h)
	}

	conn, _ := dial(s, own)
	defer conn.Close()
	var answer api.Message
	rig.Check(t, conn.WriteJSON(api.Request{ID: 7}))
	if rig.Check(t, conn.ReadJSON(&answer)); answer.Reply.ID != 7 {
		t.Errorf("the reply is %+v", answer.Reply)
	}
	_ = conn.WriteJSON(api.Request{Command: strings.Repeat("x", api.MaxRequest)})
	if conn.ReadJSON(&answer) == nil {
		t.Error("a request past the limit was answered")
	}
}
