package control_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"net"
	"testing"
	"time"

	"alcove/shell/api"
	"alcove/tests/rig"
)

// FuzzControlSocket checks that every line, whatever it holds, has one reply.
func FuzzControlSocket(f *testing.F) {
	f.Add([]byte(`{"id":1,"command":"echo","args":{"a":[1,"\ud800"]}}`))
	f.Add([]byte("{\"args\":\r1e999}\r\n\n\xff\x00\nnull"))
	_, path := listen(f, echo)
	f.Fuzz(func(t *testing.T, sent []byte) {
		conn, err := net.Dial("unix", path)
		rig.Check(t, err)
		defer conn.Close()
		rig.Check(t, conn.SetDeadline(time.Now().Add(rig.Patience)))
		replies := bufio.NewReader(conn)
		for line := range bytes.SplitSeq(sent, []byte("\n")) {
			_, err := conn.Write(append(bytes.Clone(line), '\n'))
			rig.Check(t, err)
			answer, err := replies.ReadBytes('\n')
			rig.Check(t, err)
			var reply api.Reply
			if valid := json.Unmarshal(line, &api.Request{}) == nil; json.Unmarshal(answer, &reply) != nil || valid != (reply.Error == nil) {
				t.Fatalf("%q has the reply %q", line, answer)
			}
		}
	})
}
