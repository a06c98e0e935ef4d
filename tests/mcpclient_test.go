package tests

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"alcove/tests/model"
	"alcove/tests/rig"
)

// client runs `alcove mcp` and speaks the protocol by hand, so that a test decides what is sent when.
type client struct {
	t       *testing.T
	process *exec.Cmd
	input   io.WriteCloser
	replies chan rpcReply // closed when the output ends
	lastID  int
	seen    string // every tool reply so far
}

type rpcRequest struct {
	Version string     `json:"jsonrpc"`
	ID      int        `json:"id,omitempty"`
	Method  string     `json:"method"`
	Params  model.Args `json:"params,omitempty"`
}

type rpcReply struct {
	ID     int
	Result json.RawMessage
	Error  *struct{ Message string }
}

type toolReply struct {
	Content []struct {
		Type, Text, MIMEType string
		Data                 []byte
	}
	IsError bool
}

func (r toolReply) text() string { return r.Content[0].Text }

// mcp returns once the handshake is done.
func (a *alcove) mcp(flags ...string) *client {
	a.t.Helper()
	c := &client{t: a.t, process: a.command(context.Background(), program, append([]string{"mcp"}, flags...)...), replies: make(chan rpcReply, 64)}
	c.process.Stderr = a.t.Output()
	output, err := c.process.StdoutPipe()
	rig.Check(a.t, err)
	c.input, err = c.process.StdinPipe()
	rig.Check(a.t, err)
	rig.Check(a.t, c.process.Start())
	go c.read(output)
	a.t.Cleanup(func() {
		c.input.Close()
		_ = c.wait()
	})
	c.result(c.send("initialize", model.Args{
		"protocolVersion": "2025-06-18", "capabilities": model.Args{}, "clientInfo": model.Args{"name": "test", "version": "1"},
	}))
	c.write(rpcRequest{Method: "notifications/initialized"})
	return c
}

func (c *client) read(output io.Reader) {
	defer close(c.replies)
	lines := bufio.NewScanner(output)
	lines.Buffer(nil, 16<<20)
	for lines.Scan() {
		var reply rpcReply
		if err := json.Unmarshal(lines.Bytes(), &reply); err != nil {
			c.t.Errorf("alcove mcp printed a line that is not JSON: %q", lines.Text())
		}
		c.replies <- reply
	}
}

func (c *client) write(request rpcRequest) {
	c.t.Helper()
	request.Version = "2.0"
	rig.Check(c.t, json.NewEncoder(c.input).Encode(request))
}

func (c *client) send(method string, params model.Args) (id int) {
	c.t.Helper()
	c.lastID++
	c.write(rpcRequest{ID: c.lastID, Method: method, Params: params})
	return c.lastID
}

func (c *client) next() rpcReply {
	c.t.Helper()
	select {
	case reply, open := <-c.replies:
		if !open {
			c.t.Fatal("alcove mcp ended before it answered")
		}
		return reply
	case <-time.After(2 * rig.Patience):
		c.t.Fatal("alcove mcp did not answer")
		return rpcReply{}
	}
}

// result is the next reply, which must answer this request.
func (c *client) result(id int) json.RawMessage {
	c.t.Helper()
	reply := c.next()
	if reply.ID != id || reply.Error != nil {
		c.t.Fatalf("waiting for reply %d, got %d: %s %+v", id, reply.ID, reply.Result, reply.Error)
	}
	return reply.Result
}

func (c *client) begin(tool string, args model.Args) (id int) {
	c.t.Helper()
	return c.send("tools/call", model.Args{"name": tool, "arguments": args})
}

func (c *client) finish(id int) (reply toolReply) {
	c.t.Helper()
	rig.Check(c.t, json.Unmarshal(c.result(id), &reply))
	c.seen += "\n" + reply.text()
	return reply
}

func (c *client) use(tool string, args model.Args) string {
	c.t.Helper()
	reply := c.finish(c.begin(tool, args))
	if reply.IsError {
		c.t.Fatalf("%s %v: %s", tool, args, reply.text())
	}
	return reply.text()
}

func (c *client) fails(words, tool string, args model.Args) {
	c.t.Helper()
	if reply := c.finish(c.begin(tool, args)); !reply.IsError || !strings.Contains(reply.text(), words) {
		c.t.Fatalf("%s %v: isError is %t with %q; want an error with %q", tool, args, reply.IsError, reply.text(), words)
	}
}

func (c *client) navigate(url string) string {
	c.t.Helper()
	return c.use("navigate", model.Args{"url": url})
}

// ref is the newest that a reply has shown for this role and name.
func (c *client) ref(role, name string) string {
	c.t.Helper()
	matches := regexp.MustCompile(regexp.QuoteMeta(role+" "+strconv.Quote(name))+` \[(?:ref|tab)=([^\]]+)\]`).FindAllStringSubmatch(c.seen, -1)
	if len(matches) == 0 {
		c.t.Fatalf("no reply shows %s %q:%s", role, name, c.seen)
	}
	return matches[len(matches)-1][1]
}

func (c *client) wait() error {
	for range c.replies {
		continue // Wait would close the pipe under the reader
	}
	return c.process.Wait()
}

// leave ends the input, as a client that is done does.
func (c *client) leave() {
	c.t.Helper()
	c.input.Close()
	rig.Check(c.t, c.wait())
}
