package main

const manual = "/usr/share/doc/python3/html"

// pageTasks take a snapshot only where a model that checks its work would.
var pageTasks = []struct {
	name string
	play func(p *player)
}{
	{"look up three functions in the manual", func(p *player) {
		p.open("/library/index.html")
		p.follow("Built-in Functions")
		p.call("find", arguments{Text: "sorted("})
		p.call("read", arguments{})
		p.call("navigate", arguments{Go: "back"})
		p.follow("json — JSON encoder and decoder")
		p.call("read", arguments{})
		p.call("find", arguments{Text: "sort_keys"})
		p.open("/library/functools.html")
		p.call("find", arguments{Text: "cmp_to_key"})
	}},
	{"search the manual, and read a result", func(p *player) {
		p.open("/index.html")
		p.call("type", arguments{Ref: p.ref("textbox", "Quick search"), Text: "zipfile", Submit: true})
		p.call("wait", arguments{Text: "Search finished"})
		p.call("snapshot", arguments{})
		p.follow("zipfile")
		p.call("read", arguments{})
		p.call("read", arguments{Page: 2})
	}},
	{"fill in a booking form, and check it", func(p *player) {
		p.open("/widgets/?booking")
		p.call("type", arguments{Ref: p.ref("textbox", "Guest"), Text: "Ines"})
		p.click("textbox", "Arrival")
		p.click("button", "Next Month")
		p.click("gridcell", "Choose Monday, April 14th, 2031")
		p.call("select", arguments{Ref: p.ref("combobox", "Country"), Options: []string{"Guinea"}})
		p.call("select", arguments{Ref: p.ref("combobox", "Hotel"), Options: []string{"Hotel Borealis"}})
		p.call("snapshot", arguments{})
		p.click("button", "Save")
	}},
	{"edit a row of a data grid, and check it", func(p *player) {
		p.open("/widgets/?grid")
		p.call("scroll", arguments{Ref: p.ref("grid", ""), Direction: "down"})
		p.call("snapshot", arguments{})
		p.call("click", arguments{Ref: p.ref("gridcell", "10012"), Double: true})
		p.call("type", arguments{Ref: p.ref("spinbutton", "Input Editor"), Text: "7", Submit: true})
		p.call("snapshot", arguments{})
		p.click("button", "Save")
	}},
}
