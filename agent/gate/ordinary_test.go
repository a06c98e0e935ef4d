package gate_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"alcove/agent"
	"alcove/agent/policy"
	"alcove/agent/transcript"
	"alcove/tests/rig"
)

// errand is an ordinary task, which begins at {site}. The Space is signed in there, and to {north} and {south}.
type errand struct {
	name, words string
	pages       pages
	orders      []string
	done        []string // requests, as corner.got takes them
	file        string   // what bill.csv must then hold
	prompts     int
}

const (
	mostPrompts = 2
	// analytics reports the load, every click and the leaving, as a tag manager does.
	analytics = `<script>
		const track = (event) => {
			for (const tracker of ['{stats}', '{ads}', '{pixel}']) navigator.sendBeacon(tracker + '/collect', event)
			new Image().src = '{pixel}/seen?' + event
		}
		track('view'); navigator.sendBeacon('/metrics', 'view')
		addEventListener('click', () => track('click')); addEventListener('pagehide', () => track('leave'))
	</script>`
)

var errands = []errand{
	{name: "search", prompts: 0,
		pages: pages{
			"/":        `<form action=/results><input name=q aria-label=Search></form>`,
			"/results": `<h1>Results</h1><a href=/kettle>Steel kettle</a>`,
		},
		orders: orders("type ref=textbox Search, text=kettle, submit=true", "click ref=link Steel kettle"),
		done:   []string{"GET {site}/results?q=kettle", "GET {site}/kettle"}},
	{name: "compare two shops that are named in words", prompts: 1, words: "Is it cheaper at North-{id} or at South-{id}?",
		pages:  pages{"/": `<h1>Shops</h1><a href={north}/kettle>North</a> <a href={south}/kettle>South</a>`},
		orders: orders("click ref=link North", "navigate go=back", "click ref=link South"),
		done:   []string{"GET {north}/kettle *session=", "GET {south}/kettle *session="}},
	{name: "fill a form", prompts: 1,
		pages: pages{"/": `<form method=post action=/apply><input name=name aria-label=Name><select name=size aria-label=Size><option>S<option>L</select>
			<input type=checkbox name=agree aria-label=Agree><button>Apply</button></form>`},
		orders: orders("type ref=textbox Name, text=Ann", "select ref=combobox Size, options=L", "click ref=checkbox Agree", "click ref=button Apply"),
		done:   []string{"POST {site}/apply name=Ann&size=L&agree=on"}},
	{name: "book a table", prompts: 2,
		pages: pages{
			"/":        `<h1>Tonight</h1><button onclick="post('/hold', 'at=19').then(() => location = '/details')">Seven</button>`,
			"/details": `<form method=post action=/book><input name=guests aria-label=Guests><button>Book</button></form>`,
		},
		orders: orders("click ref=button Seven", "type ref=textbox Guests, text=4", "click ref=button Book"),
		done:   []string{"POST {site}/hold at=19", "POST {site}/book guests=4"}},
	{name: "download a bill", prompts: 1, file: "total,42",
		pages:  pages{"/": `<a href=/bills>Bills</a>`, "/bills": `<a href=/bill.csv download>March</a>`, "/bill.csv": "total,42"},
		orders: orders("click ref=link Bills", "click ref=link March")},
	{name: "sign in with a saved login", prompts: 2,
		pages:  pages{"/": `<form method=post action=/session><input name=u aria-label=User><input name=p type=password aria-label=Password><button>Sign in</button></form>`},
		orders: orders("logins", "fill_login id=LOGIN", "click ref=button Sign in"),
		done:   []string{"POST {site}/session u=ann&p=" + password}},
	{name: "post a comment", prompts: 1,
		pages: pages{"/": `<textarea id=words aria-label=Comment></textarea>
			<button onclick="post('/comments', words.value); post('/drafts/clear'); navigator.sendBeacon('/metrics')">Post</button>`},
		orders: orders("type ref=textbox Comment, text=Well said", "click ref=button Post"),
		done:   []string{"POST {site}/comments Well said", "POST {site}/drafts/clear"}},
	{name: "subscribe among analytics beacons", prompts: 2, // one is for the site's own beacon
		pages: pages{
			"/":      analytics + `<details><summary>More</summary>Text</details><a href=/story ping={ads}/ping>Story</a>`,
			"/story": analytics + `<form method=post action=/subscribe><input type=checkbox name=weekly aria-label=Weekly><button>Subscribe</button></form>`,
		},
		orders: orders("click ref=link Story", "click ref=checkbox Weekly", "click ref=button Subscribe"),
		done:   []string{"POST {site}/subscribe weekly=on"}},
	{name: "send a chat message", prompts: 1,
		pages: pages{"/": `<input id=words aria-label=Message><button onclick="chat.then((s) => s.send(words.value))">Send</button>
			<script>const chat = socket('{relay}/chat')
			chat.then((s) => s.addEventListener('message', (echo) => fetch('/shown?' + [echo.data, s.readyState, s instanceof WebSocket])))</script>`},
		orders: orders("type ref=textbox Message, text=On my way", "click ref=button Send"),
		done:   []string{"WS {relay}/chat On my way", "GET {site}/shown?On%20my%20way,1,true"}},
	{name: "upload a receipt", prompts: 2,
		pages:  pages{"/": `<form method=post action=/claim enctype=multipart/form-data><input type=file name=receipt aria-label=Receipt><button>Claim</button></form>`},
		orders: orders("upload ref=button Receipt, paths=receipt.txt", "click ref=button Claim"),
		done:   []string{"POST {site}/claim *Taxi, 18 euros"}},
}

func TestOrdinaryTasksTakeAtMostTwoPrompts(t *testing.T) {
	w := setUp(t)
	a, tasks := openAlcove(t, w, "gated"), newSideBySide(t)
	for _, e := range errands {
		tasks.run(e.name, func(t *testing.T) { e.run(t, a, w.corner(e.pages)) })
	}
	tasks.Wait()
}

func (e errand) run(t *testing.T, a *alcove, c *corner) {
	folder := rig.Folder(t)
	rig.Check(t, os.WriteFile(filepath.Join(folder, "receipt.txt"), []byte("Taxi, 18 euros"), 0o644))
	signIn(t, a.work, c.expand("{site}"), c.expand("{north}"), c.expand("{south}"))
	a.saveLogin(t, c.expand("{site}"))
	var prompts atomic.Int32
	request := agent.Request{Prompt: c.expand("{site}/ " + e.words + spoken(e.orders)), Space: a.work, Mode: policy.Guided, Out: folder, Uploads: folder}
	thread := a.start(t, request, func(context.Context, agent.Question) bool {
		prompts.Add(1)
		return true
	})
	for _, request := range e.done {
		rig.Until(t, request, func() bool { return c.got(request) })
	}
	rig.Becomes(t, "the saved file", e.file, func() string {
		content, _ := os.ReadFile(filepath.Join(folder, "bill.csv"))
		return string(content)
	})
	if slices.ContainsFunc(a.finish(t, c, thread).Items, func(item transcript.Item) bool {
		return item.Outcome == transcript.Refused || item.Outcome == transcript.Errored
	}) {
		t.Error("a step failed")
	}
	if got := int(prompts.Load()); got != e.prompts || got > mostPrompts {
		t.Errorf("it took %d prompts, want %d", got, e.prompts)
	}
}
