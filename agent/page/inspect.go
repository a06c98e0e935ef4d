package page

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"alcove/spaces/chromium"
)

// Message is an error or a warning in a page's console.
type Message struct {
	Level, Text, URL string
	Line             int
}

// Console gives the errors and warnings of the tab's page. Chromium keeps them, and repeats them
// when asked, so the domains that a page can notice are on only for this moment.
func (p *Page) Console(ctx context.Context) (messages []Message, err error) {
	err = p.inTop(ctx, func(top *document) error {
		messages = nil
		stop, catchUp := p.conn.Follow(func(e chromium.Event) {
			if m := messageIn(e); e.Session == p.session.ID() && (m.Level == "error" || m.Level == "warning") {
				messages = append(messages, m)
			}
		})
		defer stop()
		defer catchUp()
		for _, call := range []proto.Request{proto.LogEnable{}, proto.LogDisable{}, proto.RuntimeEnable{}, proto.RuntimeDisable{}} {
			if err := p.session.Call(ctx, call.ProtoReq(), call, nil); err != nil {
				return err
			}
		}
		clear(p.memories) // their references ended with the domain
		return p.learnSecrets(ctx, top)
	})
	return messages, err
}

type logged struct {
	Value       json.RawMessage
	Description string
	Preview     struct {
		Subtype    string
		Properties []struct{ Name, Value string }
	}
}

func (l logged) String() string {
	var text string
	if json.Unmarshal(l.Value, &text) == nil {
		return text
	}
	if len(l.Preview.Properties) == 0 || l.Preview.Subtype != "" {
		return cmp.Or(l.Description, string(l.Value), "undefined")
	}
	var fields []string
	for _, property := range l.Preview.Properties {
		fields = append(fields, property.Name+": "+property.Value)
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

func messageIn(e chromium.Event) Message {
	type place struct {
		URL        string
		LineNumber int
	}
	var event struct {
		Type       string
		Args       []logged
		StackTrace struct{ CallFrames []place }
		Entry      struct {
			place
			Level, Text string
		}
		ExceptionDetails struct {
			place
			Text      string
			Exception logged
		}
	}
	_ = json.Unmarshal(e.Params, &event)
	switch e.Method {
	case "Log.entryAdded":
		if !strings.HasSuffix(event.Entry.URL, "/favicon.ico") {
			return Message{Level: event.Entry.Level, Text: event.Entry.Text, URL: event.Entry.URL}
		}
	case "Runtime.exceptionThrown":
		thrown := event.ExceptionDetails
		return Message{"error", thrown.Text + " " + thrown.Exception.String(), thrown.URL, thrown.LineNumber + 1}
	case "Runtime.consoleAPICalled":
		m := Message{Level: strings.Replace(event.Type, "assert", "error", 1)}
		for _, argument := range event.Args {
			m.Text = strings.TrimSpace(m.Text + " " + argument.String())
		}
		if frames := event.StackTrace.CallFrames; len(frames) > 0 {
			m.URL, m.Line = frames[0].URL, frames[0].LineNumber+1
		}
		return m
	}
	return Message{}
}

// Style describes an element's box, its chief styles and the contrast of its text.
func (p *Page) Style(ctx context.Context, e *Element) (lines []string, err error) {
	err = p.inElement(ctx, e, func(*document) error {
		area, err := locate(ctx, e)
		if err == nil {
			err = e.call(ctx, "styleOf", &lines)
		}
		place := fmt.Sprintf("box: x=%.0f y=%.0f width=%.0f height=%.0f (in the viewport)", area.X, area.Y, area.Width, area.Height)
		lines = append([]string{place}, lines...)
		return err
	})
	return lines, err
}
