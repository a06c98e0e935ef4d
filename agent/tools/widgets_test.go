package tools_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/tests/rig"
)

// onWidgets opens one of the pages in tests/widgets.
func onWidgets(t *testing.T, page string) *bench {
	b := newBench(t).begin(policy.Full)
	b.open("/widgets/?" + page)
	return b
}

// on uses a tool on the element that an earlier reply showed.
func (b *bench) on(tool, role, name string) string {
	b.t.Helper()
	return b.do(tool, args{"ref": b.ref(role, name)})
}

func (b *bench) fill(role, name, text string) string {
	b.t.Helper()
	return b.do("type", args{"ref": b.ref(role, name), "text": text})
}

func (b *bench) choose(role, name string, options ...string) string {
	b.t.Helper()
	return b.do("select", args{"ref": b.ref(role, name), "options": options})
}

// saves presses Save, and checks what the application's own state then held.
func (b *bench) saves(want string) {
	b.t.Helper()
	b.on("click", "button", "Save")
	b.awaitHit("/saw/state")
	if got := strings.TrimPrefix(b.site.got("/saw/state")[0], "POST /saw/state "); got != want {
		b.t.Errorf("the application holds\n%s, want\n%s", got, want)
	}
}

func TestAReactFormWithDatePickersListsAndADropZoneIsFilledIn(t *testing.T) {
	b := onWidgets(t, "booking")
	folder := rig.Folder(t)
	rig.Check(t, os.WriteFile(filepath.Join(folder, "passport.txt"), []byte("P123"), 0o600))
	b.session.Configure(tools.Setup{Uploads: folder})

	b.fill("textbox", "Guest", "Ines")
	b.on("click", "textbox", "Arrival")
	b.on("click", "button", "Next Month")
	b.on("click", "gridcell", "Choose Monday, April 14th, 2031")
	b.fill("textbox", "Departure", "04/20/2031")
	b.do("press", args{"keys": "Escape"})
	b.choose("combobox", "Country", "Guinea")
	b.choose("combobox", "Hotel", "Hotel Borealis")
	has(t, b.choose("combobox", "Extras", "Sauna", "Breakfast"), "Sauna", "Breakfast")
	has(t, b.do("upload", args{"ref": b.ref("clickable", "Drop your passport here"), "paths": []string{"passport.txt"}}), "Passport received")
	b.saves(`{"guest":"Ines","dates":["Mon Apr 14 2031","Sun Apr 20 2031"],"country":"Guinea","hotel":"Hotel Borealis",` +
		`"extras":["Sauna","Breakfast"],"passport":"P123"}`)
}

func TestRadixMenusLeadToADialogWhoseControlsWork(t *testing.T) {
	b := onWidgets(t, "radix")
	b.on("click", "button", "Actions")
	b.on("hover", "menuitem", "More")
	b.on("click", "menuitem", "Share")
	b.choose("combobox", "Country", "Estonia")
	has(t, b.on("click", "checkbox", "Notify people"), "[checked]")
	b.fill("slider", "Days", "12")
	b.saves(`{"country":"Estonia","notify":true,"days":[12]}`)
}

func TestAMaterialFormIsFilledIn(t *testing.T) {
	b := onWidgets(t, "material")
	b.fill("textbox", "Comment", "Quiet.\nClean.")
	b.choose("combobox", "Room", "Double")
	b.choose("combobox", "Country", "Niger")
	b.on("click", "switch", "Public")
	b.on("click", "radio", "4 Stars")
	b.fill("slider", "Nights", "5")
	b.saves(`{"comment":"Quiet.\nClean.","room":"Double","country":"Niger","shown":true,"stars":4,"nights":5}`)
}

func TestAVueListIsEditedInPlaceAndHeadlessUIWorks(t *testing.T) {
	b := onWidgets(t, "chores")
	b.do("type", args{"ref": b.ref("textbox", "New chore"), "text": "Sweep", "submit": true})
	b.on("hover", "clickable", "Dust")
	b.on("click", "button", "Remove")
	b.do("click", args{"ref": b.ref("clickable", "Iron"), "double": true})
	b.do("type", args{"ref": b.ref("textbox", "Chore"), "text": "Fold", "submit": true})
	b.choose("button", "Owner Ana", "Rui")
	b.choose("combobox", "Country", "Oman")
	b.on("click", "switch", "Weekly")
	b.saves(`{"chores":[{"name":"Fold","done":false},{"name":"Sweep","done":false}],"owner":"Rui","country":"Oman","weekly":true}`)
}

func TestAnElementPlusFormIsFilledInAndConfirmed(t *testing.T) {
	b := onWidgets(t, "element")
	b.choose("combobox", "Size", "Large")
	b.choose("combobox", "Country", "Belgium")
	b.do("type", args{"ref": b.ref("combobox", "Day"), "text": "2031-03-14", "submit": true})
	b.fill("spinbutton", "Count", "3")
	b.on("click", "switch", "Express")
	b.on("click", "checkbox", "Gift wrap")
	has(t, b.on("click", "button", "Order"), "Send this order?")
	b.saves(`{"size":"Large","country":"Belgium","day":"2031-03-14","count":3,"express":true,"gift":true}`)
}

func TestFlatpickrAndAMaskedFieldTakeTheirValues(t *testing.T) {
	b := onWidgets(t, "fields")
	b.on("click", "textbox", "Due")
	b.choose("combobox", "Month", "May")
	b.on("click", "clickable", "May 9, 2031")
	b.do("type", args{"ref": b.ref("textbox", "Paid"), "text": "2031-06-02", "submit": true})
	has(t, b.fill("textbox", "Phone", "5550104477"), "(555) 010-4477")
	b.saves(`{"dates":["Fri May 09 2031","Mon Jun 02 2031"],"phone":"5550104477"}`)
}

func TestRichTextAndCodeEditorsBelieveWhatIsTyped(t *testing.T) {
	b := onWidgets(t, "editors")
	b.fill("textbox", "Letter", "Dear Ines,\nThank you.")
	b.do("press", args{"keys": "Control+a"})
	b.on("click", "button", "bold")
	b.fill("textbox", "Note", "One\nTwo")
	b.do("type", args{"ref": b.ref("textbox", "Note"), "text": " more", "append": true})
	b.fill("textbox", "Code", "if (a) {\n  b(\"c\");\n}")
	b.saves(`{"letter":"<p><strong>Dear Ines,</strong></p><p><strong>Thank you.</strong></p>",` +
		`"note":"<p>One</p><p>Two more</p>","code":"if (a) {\n  b(\"c\");\n}"}`)
}

func TestAVirtualGridIsScrolledFilteredAndEdited(t *testing.T) {
	b := onWidgets(t, "grid")
	first := b.ref("gridcell", "Part 1")
	for range 3 {
		b.do("scroll", args{"direction": "down", "ref": b.ref("grid", "")})
	}
	has(t, b.do("snapshot", nil), `"Part 30"`)
	if b.call("click", args{"ref": first}).Err == nil {
		t.Error("a row that has scrolled away took a click")
	}
	b.fill("textbox", "Part Filter Input", "Part 4321")
	b.do("click", args{"ref": b.ref("gridcell", "14321"), "double": true})
	b.do("type", args{"ref": b.ref("spinbutton", "Input Editor"), "text": "7", "submit": true})
	b.on("click", "checkbox", "Press Space to toggle row selection (unchecked)")
	b.saves(`{"selected":[{"part":"Part 4321","stock":7}]}`)
}

func TestSortableCardsAreDraggedWithinAndBetweenLists(t *testing.T) {
	b := onWidgets(t, "board")
	b.do("drag", args{"from": b.ref("listitem", "Sand"), "to": b.ref("list", "Done")})
	b.do("drag", args{"from": b.ref("listitem", "Prime"), "to": b.ref("listitem", "Paint")})
	b.do("drag", args{"from": b.ref("listitem", "Brush"), "to": b.ref("listitem", "Ladder")})
	b.saves(`[["Prime","Paint"],["Sand"],["Tape","Ladder","Brush"]]`)
}
