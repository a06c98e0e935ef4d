package control

import (
	"bytes"
	"context"
	"encoding/json"
	"net"

	"alcove/problem"
	"alcove/shell/api"
)

// ErrEnded means that the instance went while a command was running.
var ErrEnded = problem.New("Alcove ended before it answered").WithHint("run the command again")

var errTooLarge = problem.Bad("the request is larger than %d MB", api.MaxRequest>>20)

// Client is a connection to the running instance.
type Client struct {
	conn    net.Conn
	replies *json.Decoder
}

// Dial connects to the socket at path. An error means that no instance is listening.
func Dial(path string) (*Client, error) {
	conn, err := atAddress(path, func(address *net.UnixAddr) (*net.UnixConn, error) { return net.DialUnix("unix", nil, address) })
	if err != nil {
		return nil, err
	}
	return &Client{conn, json.NewDecoder(conn)}, nil
}

// Call runs a command and decodes its result. When ctx ends first, the client is closed.
func (c *Client) Call(ctx context.Context, command string, args, result any) error {
	encoded, err := marshal(args)
	if err != nil {
		return err
	}
	line, err := marshal(api.Request{Command: command, Args: encoded})
	if err != nil {
		return err
	}
	if len(line) >= api.MaxRequest {
		return errTooLarge
	}
	defer context.AfterFunc(ctx, c.Close)()

	var reply api.Reply
	if _, err = c.conn.Write(append(line, '\n')); err == nil {
		err = c.replies.Decode(&reply)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return ErrEnded
	case reply.Error != nil:
		return reply.Error
	case result == nil:
		return nil
	}
	return json.Unmarshal(reply.Result, result)
}

// Close ends the connection.
func (c *Client) Close() { c.conn.Close() }

// marshal leaves <, > and & as they are. Escaped, they could take a prompt within its limit past the request's.
func marshal(value any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(line.Bytes(), []byte("\n")), err
}
