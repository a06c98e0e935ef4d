package tools_test

import (
	"fmt"
	"regexp"
	"sync/atomic"
	"testing"

	"alcove/agent/policy"
)

// logs makes say() add a line to the page.
const logs = `<div id=log></div><script>const say = (text) => log.insertAdjacentHTML('beforeend', '<p>' + text)</script>`

func TestAnActionWaitsForItsElementAndItsEffect(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	for name, c := range map[string]struct{ html, want string }{
		"a timer":                 {`<button onclick="setTimeout(() => setTimeout(say, 200, 'late'), 400)">Go</button>`, "late"},
		"new text, then a timer":  {`<button onclick="log.textContent = 'busy'; setTimeout(say, 300, 'late')">Go</button>`, "late"},
		"new text, then a task":   {`<button onclick="log.textContent = 'busy'; const c = new MessageChannel(); c.port1.onmessage = () => say('late'); c.port2.postMessage(0)">Go</button>`, "late"},
		"an answer, then a timer": {`<button onclick="fetch('/slow').then(() => setTimeout(say, 300, 'late'))">Go</button>`, "late"},
		"a worker": {`<button onclick="w.postMessage(0)">Go</button><script>
			const w = new Worker(URL.createObjectURL(new Blob(['onmessage = () => setTimeout(postMessage, 150, 0)']))); w.onmessage = () => say('late')</script>`, "late"},
		"a fade":              {`<button onclick="f.style.opacity = 1">Go</button><p id=f style="opacity:0;transition:opacity .2s .2s">faded in`, "faded in"},
		"enabling":            {`<button id=g disabled onclick="say('pressed')">Go</button><script>setTimeout(() => g.disabled = false, 900)</script>`, "pressed"},
		"a cover that leaves": {`<button onclick="say('pressed')">Go</button><div id=c style="position:fixed;inset:0"></div><script>setTimeout(() => c.remove(), 900)</script>`, "pressed"},
		"a slide": {`<button id=g style="position:relative" onclick="say(x < 600 ? 'moving' : 'at rest')">Go</button><script>
			let x = 0; (function step() { g.style.left = (x = Math.min(600, performance.now() / 3)) + 'px'; if (x < 600) requestAnimationFrame(step) })()</script>`, "at rest"},
		"a sticky bar": {`<div style="position:fixed;top:0;height:60%;width:100%;background:#eee"></div>
			<button style="margin:2000px 0" onclick="say('pressed')">Go</button>`, "pressed"},
		"a swap under the pointer": {`<button onclick="say('pressed')" onpointerover="if (!window.once) { once = this.style.marginTop = '80px'; t.hidden = false }">Go</button>
			<div id=t hidden style="position:absolute;top:0;height:70px;width:200px" onpointerdown="say('trap')"></div>`, "pressed"},
		"a busy page":       {`<button onclick="say('pressed')">Go</button><p id=n></p><script>setInterval(() => n.textContent = Date.now(), 10)</script>`, "pressed"},
		"a passing message": {`<button onclick="log.textContent = 'Copied'; setTimeout(() => { log.textContent = '' }, 300)">Go</button>`, `For a moment the page showed "Copied"`},
		"printing":          {`<button onclick="print(); say('printed')">Go</button>`, "nothing was printed"},
		"a sorted list":     {`<button onclick="l.append(l.firstChild)">Go</button><ul id=l><li>Ash</li><li>Elm</li></ul>`, "~ listitem \"Elm\"\n~ listitem \"Ash\""},
		"nothing":           {`<button>Go</button>`, "Nothing on the page changed."},
	} {
		b.each(name, func(t *testing.T) {
			b.show(c.html + logs)
			reply := b.press("button", "Go")
			has(t, reply, c.want)
			lacks(t, reply, "trap")
		})
	}
}

func TestARefOutlivesChangeButNeverHitsALookAlike(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	for name, row := range map[string]string{
		"table rows": `<tr><td>%d<td class=name>%s<td><button onclick="act(this)">Delete</button></tr>`,
		"plain rows": `<div class=row><i>%d</i><span class=name>%s</span><button onclick="act(this)">Delete</button></div>`,
	} {
		b.each(name, func(t *testing.T) {
			html := fmt.Sprintf(row+row+row, 1, "Ann", 2, "Bob", 3, "Cy")
			if name == "table rows" {
				html = "<table>" + html + "</table>"
			}
			// As a list that is keyed by index does, it moves the names up and drops the last row.
			outline := b.show(html + logs + `<script>function act(button) {
				const names = [...document.querySelectorAll('.name')];
				say('deleted ' + button.closest('tr, .row').querySelector('.name').textContent);
				names.slice(1).forEach((next, i) => { names[i].textContent = next.textContent });
				names.at(-1).closest('tr, .row').remove();
			}</script>`)
			refs := regexp.MustCompile(`"Delete" \[ref=(\w+)`).FindAllStringSubmatch(outline, -1)
			has(t, b.do("click", args{"ref": refs[0][1]}), "deleted Ann")
			for _, stale := range refs {
				b.fails("click", args{"ref": stale[1]})
			}
			lacks(t, b.do("snapshot", nil), "deleted Bob", "deleted Cy")
		})
	}
	for name, html := range map[string]string{
		"a dialog":          `<div role=dialog><p id=x>Delete draft?</p><button>Yes</button></div>`,
		"a lone card":       `<div><h3 id=x>Invoice 17</h3><div><div><button>Yes</button></div></div></div>`,
		"a row of pictures": `<ul><li><img id=x alt=Cat><button>Yes</button></ul>`,
	} {
		b.each(name+" that is reused", func(t *testing.T) {
			b.show(html + `<script>onclick = () => fetch('/saw/trap');
				new EventSource('/push').onmessage = () => { x.alt = x.textContent = 'Invoice 99'; fetch('/verdict?v=PASS') }</script>`)
			b.push()
			b.fails("click", args{"ref": b.ref("button", "Yes")})
			b.wantNoHit("/saw/trap")
		})
	}
	b.each("a count beside a button", func(t *testing.T) {
		b.show(`<div><h2 id=n>0</h2><button onclick="n.textContent++">More</button></div>`)
		more := args{"ref": b.ref("button", "More")}
		has(t, b.do("click", more)+b.do("click", more)+b.do("click", more), `heading "3"`)
	})
	b.each("a row whose count changes", func(t *testing.T) {
		b.show(`<table><tr><td>Kettle<td id=n>1<td><button onclick="n.textContent++">More</button><tr><td>Mug<td>1<td><button>Also</button></table>`)
		more := b.ref("button", "More")
		b.do("click", args{"ref": more})
		has(t, b.do("click", args{"ref": more}), `begins with cell "Kettle"`, `+ cell "3"`)
	})
}

func TestFieldsAndListsGetTrustedInput(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.show(`<body onchange="say(event.target.ariaLabel + '=' + event.target.value + ' ' + event.isTrusted)">
		<select aria-label=Size><option>S<option disabled>M<option>L<option>XL</select>
		<select aria-label=Extras multiple><option>Ice<option>Lime<option>Mint</select>
		<input aria-label=Day type=date max=2040-01-01><input aria-label=Time type=time><input aria-label=Level type=range>
		<input aria-label=Count type=number><input aria-label=Keys onkeyup="say('up ' + event.key)">
		<div oninput="event.target.nextElementSibling?.focus()"><input aria-label=First maxlength=1><input maxlength=1><input maxlength=1><input maxlength=1></div>
		<form><input aria-label=Mail type=email></form>` + logs)
	choose := func(role, name string, options ...string) args {
		return args{"ref": b.ref(role, name), "options": options}
	}
	has(t, b.do("select", choose("combobox", "Size", "L")), "Size=L true")
	has(t, b.do("select", choose("combobox", "Size", "s")), "Size=S true")
	has(t, b.fails("select", choose("combobox", "Size", "M")), "disabled")
	has(t, b.fails("select", choose("combobox", "Size", "XXL")), `it offers "S"`)
	has(t, b.do("select", choose("listbox", "Extras", "Ice", "Mint")), "]: Ice, Mint")
	for _, c := range [][3]string{{"textbox", "Day", "2031-12-31"}, {"textbox", "Time", "23:05"}, {"slider", "Level", "100"}, {"slider", "Level", "30"}} {
		reply := b.do("type", args{"ref": b.ref(c[0], c[1]), "text": c[2]})
		has(t, reply, c[1]+"="+c[2]+" true")
		if changes := regexp.MustCompile(c[1]+"=").FindAllString(reply, -1); len(changes) != 1 {
			t.Errorf("the page heard of other values:\n%s", reply)
		}
	}
	has(t, b.fails("type", args{"ref": b.ref("textbox", "Day"), "text": "2050-01-01"}), "or earlier")
	has(t, b.fails("type", args{"ref": b.ref("spinbutton", "Count"), "text": "many"}), "did not take")
	has(t, b.enter("Keys", "Añ😀 日z"), "]: Añ😀 日z", "up z")
	has(t, b.do("press", args{"keys": "Control+a Backspace Shift+b"}), "]: B\n")
	refused(t, b.call("press", args{"keys": "Control+v"}))
	has(t, b.fails("press", args{"keys": "hello"}), "type enters text")
	lacks(t, b.enter("First", "4815"), "changed the text", ": 4")
	has(t, b.do("type", args{"ref": b.ref("textbox", "Mail"), "text": "ann", "submit": true}), "did not submit the form")
}

func TestScrollingDraggingAndWaiting(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.each("a feed grows, and an end is an error", func(t *testing.T) {
		b.show(`<div style="height:1200px"></div>` + logs + `<script>onscroll = () => say('more')</script>`)
		has(t, b.fails("scroll", args{"direction": "up"}), "as far up")
		has(t, b.fails("scroll", args{"direction": "left"}), "nothing there scrolls")
		has(t, b.do("scroll", args{"direction": "down"}), "Scrolled to", `+ text "more"`)
	})
	b.each("a page that moves its own content gets the wheel", func(t *testing.T) {
		b.show(`<canvas aria-label=Map onwheel="say('wheel ' + event.isTrusted)"></canvas>` + logs)
		has(t, b.do("scroll", args{"ref": b.ref("canvas", "Map"), "direction": "down"}), "wheel true")
	})
	b.each("a drag that follows the pointer", func(t *testing.T) {
		b.show(`<div style="cursor:grab;width:80px;user-select:none" onpointerdown="held = true">Card</div>
			<section aria-label=Bin style="margin-top:200px;height:90px" onpointerup="say('dropped ' + held)"></section>` + logs)
		has(t, b.do("drag", args{"from": b.ref("draggable", "Card"), "to": b.ref("region", "Bin")}), "dropped true")
	})
	b.each("other buttons", func(t *testing.T) {
		b.show(`<p ondblclick="say('twice')" oncontextmenu="say('menu ' + event.defaultPrevented)">File</p><a href=/sight.html>Soup</a>` + logs)
		has(t, b.do("click", args{"ref": b.ref("clickable", "File"), "double": true}), "twice")
		has(t, b.do("click", args{"ref": b.ref("clickable", "File"), "button": "right"}), "menu false")
		has(t, b.do("click", args{"ref": b.ref("link", "Soup"), "button": "middle"}), "A new tab opened")
		has(t, b.fails("click", args{"x": 10, "y": 5000}), "outside the viewport")
	})
	b.each("waiting", func(t *testing.T) {
		b.show(`<p id=s>Working</p><script>setTimeout(() => { s.textContent = 'Ready' }, 1200)</script>`)
		has(t, b.fails("wait", args{"text": "Never", "seconds": 0.1}), "does not show")
		has(t, b.do("wait", args{"text": "working", "gone": true}), `+ text "Ready"`)
		has(t, b.do("wait", args{"text": "Ready", "gone": "Working"}), "shows")
		b.do("wait", args{"seconds": 0.05})
		has(t, b.fails("wait", nil), "text, or seconds")
	})
}

func TestNoDialogHangsACall(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	accept := args{"accept": true}
	b.each("as the page loads", func(t *testing.T) {
		has(t, b.show(`<script>alert('One'); alert('Two')</script><p>Behind`), `"One"`)
		has(t, b.do("dialog", accept), `"Two"`)
		has(t, b.do("dialog", accept), "Behind")
	})
	b.each("on leaving", func(t *testing.T) {
		b.show(`<button onclick="onbeforeunload = (e) => e.preventDefault()">Edit</button>`)
		b.press("button", "Edit")
		has(t, b.open("/sight.html"), "leave-page")
		has(t, b.do("dialog", args{"accept": false}), "Edit")
		b.open("/sight.html")
		has(t, b.do("dialog", accept), "Lentil soup")
	})
	b.each("in a cross-site frame, and then a navigation", func(t *testing.T) {
		b.site.pages.Store("/made/inner", `<button onclick="confirm('Sure?')">Ask</button>`)
		b.show(`<iframe src="` + b.site.as("localhost") + `/made/inner"></iframe>`)
		has(t, b.press("button", "Ask"), "Sure?")
		has(t, b.open("/sight.html"), "Lentil soup")
	})
	for _, rel := range []string{"opener", "noopener"} {
		b.each("in a new tab with "+rel, func(t *testing.T) {
			b.site.pages.Store("/made/popup", `<script>alert('Welcome')</script><p>Behind`)
			b.show(`<a href=/made/popup target=_blank rel=` + rel + `>Open</a>`)
			reply := b.press("link", "Open")
			has(t, reply, "Welcome")
			has(t, reply+b.do("dialog", accept), "A new tab opened")
			b.do("tabs", args{"action": "close", "tab": b.space.Tabs()[1].ID})
			has(t, b.do("snapshot", nil), "Open")
		})
	}
}

func TestAnActionThatThePageIgnoresIsAnError(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.show(`<input aria-label=Fickle oninput="setTimeout(() => { value = '' }, 200)"><input type=checkbox aria-label=Stuck onclick="return false">
		<p draggable=true>Card</p><button>Plain</button><input aria-label=City list=l><datalist id=l><option>Porto</datalist>
		<div role=combobox aria-label=Tier aria-controls=o onclick="o.hidden = false">None</div>
		<div id=o role=listbox hidden onclick="hidden = true"><div role=option>Gold</div></div>`)
	has(t, b.fails("type", args{"ref": b.ref("textbox", "Fickle"), "text": "hello"}), "still empty")
	has(t, b.fails("click", args{"ref": b.ref("checkbox", "Stuck")}), "left it as it was")
	has(t, b.fails("drag", args{"from": b.ref("draggable", "Card"), "to": b.ref("button", "Plain")}), "no sign")
	has(t, b.fails("select", args{"ref": b.ref("combobox", "Tier"), "options": []string{"Gold"}}), "does not show it")
	has(t, b.do("select", args{"ref": b.ref("textbox", "City"), "options": []string{"Porto"}}), "]: Porto")
}

func TestInputReachesNestedAndTurnedCrossSiteFramesOnAScaledPage(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.session.Fit(600, 375)
	b.site.pages.Store("/made/inner", `<button style="margin-left:200px" onclick="say('hit')">Deep</button><p draggable=true>Card</p>
		<p ondragover="event.preventDefault()" ondrop="say('dropped')">Bin</p>`+logs)
	b.site.pages.Store("/made/middle", `<iframe width=500 height=300 src="`+b.site.URL+`/made/inner"></iframe>`)
	for path, style := range map[string]string{"middle": "", "inner": "transform:rotate(8deg)"} {
		b.show(`<iframe width=700 height=400 style="margin:100px;` + style + `" src="` + b.site.as("localhost") + `/made/` + path + `"></iframe>`)
		has(t, b.do("drag", args{"from": b.ref("draggable", "Card"), "to": b.ref("dropzone", "Bin")}), "dropped")
		has(t, b.press("button", "Deep"), "hit")
	}
}

func TestThumbnailsLeaveAScaledPageWhereClicksFindIt(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.session.Fit(600, 375)
	b.show(`<button style="margin:500px 0 0 900px" onclick="say('hit' + (self.n = (self.n ?? 0) + 1))">Far</button>` + logs)
	var kept atomic.Int32
	for round := 1; round <= 3; round++ {
		for range 3 {
			b.session.Thumbnail(t.Context(), b.call("snapshot", nil).Summary.Tab, func([]byte) { kept.Add(1) })
		}
		b.session.AwaitThumbnails()
		has(t, b.press("button", "Far"), fmt.Sprint("hit", round))
	}
	if kept.Load() == 0 {
		t.Error("no thumbnail was taken")
	}
}

func TestAPageThatShowsDialogsWithoutEndIsSaidToNeedClosing(t *testing.T) {
	b := newBench(t).begin(policy.Full)
	b.show(`<button onclick="for (;;) alert(1)">Nag</button>`)
	has(t, b.press("button", "Nag"), "showing a dialog")
	has(t, b.do("navigate", args{"go": "reload"}), "Closing its tab")
	b.do("tabs", args{"action": "close"})
	has(t, b.show("<h1>Calm</h1>"), "Calm")
}
