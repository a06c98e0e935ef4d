package server_test

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"alcove/shell/api"
	"alcove/tests/rig"
)

// FuzzUISocket sends a message, and then bytes in place of a frame. Whatever they are, the chrome can connect again.
func FuzzUISocket(f *testing.F) {
	f.Add([]byte(`{"id":1,"command":"tab.list","args":{"space":"Work"}}`), []byte{})
	f.Add([]byte(`{"id":"x"`), []byte("\x81\xff\x7f\xff\xff\xff\xff\xff\xff\xff"))
	f.Add([]byte(`null`), []byte("\x01\x81\x00\x00\x00\x00{\x89\x80\x00\x00\x00\x00"))
	s := serve(f)
	ask := func(t *testing.T, message []byte) (*websocket.Conn, *api.Reply) {
		conn, status := dial(s, headers(s.Token(), s.Origin(), ""))
		if conn == nil {
			t.Fatalf("a connection is refused with %d", status)
		}
		t.Cleanup(func() { conn.Close() })
		rig.Check(t, conn.SetReadDeadline(time.Now().Add(rig.Patience)))
		rig.Check(t, conn.WriteMessage(websocket.TextMessage, message))
		var answer api.Message
		if err := conn.ReadJSON(&answer); os.IsTimeout(err) {
			t.Fatalf("%q is neither answered nor cut off", message)
		}
		return conn, answer.Reply
	}
	f.Fuzz(func(t *testing.T, message, raw []byte) {
		var request api.Request
		conn, reply := ask(t, message)
		if json.Unmarshal(message, &request) == nil && reply == nil {
			t.Errorf("%q has no reply", message)
		}
		_, _ = conn.NetConn().Write(raw) // it may have been cut off
		if _, reply := ask(t, []byte(`{"id":7}`)); reply == nil {
			t.Errorf("after %q and %q, a new connection has no reply", message, raw)
		}
	})
}
