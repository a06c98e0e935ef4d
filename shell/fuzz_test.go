package shell

import (
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"alcove/shell/api"
	"alcove/shell/home"
	"alcove/tests/rig"
)

// homebound are commands that reach no file outside the home and no address, each with arguments to start from.
var homebound = [][2]string{
	{"address.resolve", `{"text":"a.test"}`},
	{"bookmark.add", `{"url":"https://a.test/","title":"A","folder":"B/C"}`},
	{"bookmark.new-folder", `{"title":"D","folder":"B"}`},
	{"bookmark.list", `{"text":"a%_","limit":-1}`},
	{"bookmark.inside", `{"id":"","limit":1}`},
	{"bookmark.reorder", `{"id":"b1","by":-9}`},
	{"dock.suggest", `{"text":"a \"é","limit":3}`},
	{"history.search", `{"text":"*","limit":-5}`},
	{"history.delete", `{"site":"a.test","since":"2030-01-01T00:00:00Z"}`},
	{"memory.search", `{"text":"NEAR(\"a\" 猫","limit":-1}`},
	{"space.edit", `{"space":"Work","color":"#abcdef"}`},
	{"space.grant", `{"space":"Work","mode":"observe"}`},
	{"space.nth", `{"position":-1}`},
	{"tab.nth", `{"position":0}`},
	{"tab.place", `{"tabs":["t1"],"before":"t1","pinned":true}`},
	{"tab.select", `{"tabs":[""]}`},
	{"folder.new", `{"tabs":[],"name":"F"}`},
	{"split.resize", `{"share":101}`},
	{"thread.show", `{"thread":"h1"}`},
	{"goal.edit", `{"goal":"o1","every":"1h","turns":-1}`},
	{"vault.list", `{"text":"a","limit":-1}`},
	{"guest.dismiss", `{"guest":"g1"}`},
	{"notice.dismiss", `{"id":""}`},
}

// FuzzCommandArguments gives a real instance what either socket could.
func FuzzCommandArguments(f *testing.F) {
	for i, command := range homebound {
		f.Add(uint8(i), []byte(command[1]))
	}
	f.Setenv("ALCOVE_CHROMIUM", "/bin/false")
	dir := rig.Folder(f)
	a, err := Start(f.Context(), Config{Home: home.Home{Data: dir, Config: dir}, Headless: true, Log: io.Discard})
	rig.Check(f, err)
	f.Cleanup(a.Wait)
	f.Fuzz(func(t *testing.T, which uint8, args []byte) {
		ctx, cancel := context.WithTimeout(t.Context(), rig.Patience)
		defer cancel()
		name := homebound[int(which)%len(homebound)][0]
		_, err := a.commands.find(name)
		rig.Check(t, err)
		reply := a.serveClient(ctx, api.Request{Command: name, Args: args})
		if ctx.Err() != nil || reply.Error == nil && !json.Valid(reply.Result) || reply.Error != nil && strings.Contains(reply.Error.Message, "SQL") {
			t.Errorf("%s %q gives %q, %v", name, args, reply.Result, reply.Error)
		}
	})
}
