package control_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"net"
	"path/filepath"
	"strings"
	"testing"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/shell/control"
	"alcove/tests/rig"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func listen(t testing.TB, handle control.Handler) (*control.Server, string) {
	path := filepath.Join(rig.Folder(t), "socket")
	s, err := control.Listen(path, handle)
	rig.Check(t, err)
	t.Cleanup(s.Close)
	return s, path
}

func echo(_ context.Context, r api.Request) api.Reply { return api.Reply{Result: r.Args} }

func TestAnyTextArrivesExactly(t *testing.T) {
	_, path := listen(t, echo)
	client, err := control.Dial(path)
	rig.Check(t, err)
	defer client.Close()
	rapid.Check(t, func(r *rapid.T) {
		sent, got := rapid.String().Draw(r, "text"), ""
		if err := client.Call(t.Context(), "echo", sent, &got); err != nil || got != sent {
			r.Fatalf("got %q, %v", got, err)
		}
	})
}

func TestBrokenAndOversizedRequestsAreRefusedByName(t *testing.T) {
	_, path := listen(t, echo)
	for words, line := range map[string]string{"not valid JSON": "{oops\n", "larger than 4 MB": strings.Repeat("x", api.MaxRequest)} {
		conn, err := net.Dial("unix", path)
		rig.Check(t, err)
		_, _ = conn.Write([]byte(line))
		var reply api.Reply
		rig.Check(t, json.NewDecoder(bufio.NewReader(conn)).Decode(&reply))
		conn.Close()
		if reply.Error == nil || reply.Error.Kind != problem.BadArgument || !strings.Contains(reply.Error.Message, words) {
			t.Errorf("the reply is %+v, want %q", reply.Error, words)
		}
	}
}

func TestAClientThatLeavesCancelsItsRequest(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	s, path := listen(t, func(ctx context.Context, _ api.Request) api.Reply {
		leave()
		<-ctx.Done()
		return api.Reply{}
	})
	client, err := control.Dial(path)
	rig.Check(t, err)
	if err := client.Call(ctx, "wait", nil, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("the call gave %v", err)
	}
	rig.Becomes(t, "clients", 0, s.Clients)
}
