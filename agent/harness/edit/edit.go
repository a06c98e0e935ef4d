// Package edit makes changes in other programs' settings files, and takes them out again. It
// touches no disk. All that it does not change stays byte for byte: layout, order and comments.
package edit

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Format is a kind of file.
type Format int

// The formats.
const (
	Whole  Format = iota // a file of Alcove's own
	JSON                 // with comments and trailing commas, if the person likes
	TOML                 // an entry is a table
	Cordis               // YAML: a list of patches, in which an entry is an MCP plugin's row
)

// Edit is one thing to put in a file: an entry under Key, an item in the list at Key, or a Whole file.
type Edit struct {
	Key []string `json:"key,omitempty"`
	// Value is JSON, or a Whole file's text. An entry is an object, and is ours while its "command" is.
	Value string `json:"value"`
	// Mark makes this an item, which is known by holding this string.
	Mark string `json:"mark,omitempty"`
	// Was is what the person had in its place.
	Was *string `json:"was,omitempty"`
}

func (e Edit) samePlace(other Edit) bool {
	return slices.Equal(e.Key, other.Key) && e.Mark == other.Mark
}

// Memo is what it takes to undo a file's edits.
type Memo struct {
	Edits   []Edit   `json:"edits"`
	Hollows []Hollow `json:"hollows,omitempty"`
	Created bool     `json:"created,omitempty"`
}

// Hollow is an object or list that was empty or missing until an edit needed it. With no Key,
// it is a file that held no value.
type Hollow struct {
	Key []string `json:"key,omitempty"`
	Was string   `json:"was,omitempty"`
}

// Outcome is a file as it should be. Content is nil if there should be none.
type Outcome struct {
	Content []byte
	Memo    Memo
	// Steps say what changes. Unlike a diff, they show nothing of the person's, which may be secret.
	Steps []string
	// Kept says that the person has made an edit their own, so it was left alone.
	Kept bool
	// Lacks are the arguments that an entry should have had, where the person's own were kept.
	Lacks []string
	// Homeless is what the person had before an edit, whose place they have since filled otherwise.
	Homeless []byte
}

// tenant is who has an edit's place.
type tenant int

const (
	nobody tenant = iota
	alcove
	person
)

// document is a parsed file.
type document interface {
	// launch gives the entry as it stands.
	launch(Edit) launch
	tenant(Edit) tenant
	// add gives what it has displaced.
	add(Edit) (was *string, err error)
	// update changes only these fields, so that the person's other changes stay.
	update(to Edit, changed []field) error
	// remove takes out what is there, and puts Was back.
	remove(Edit) error
	finish() (text string, hollows []Hollow, err error)
}

const (
	bom = "\ufeff"
	// largestFile leaves room for a harness that keeps its history among its settings.
	largestFile = 100_000_000
)

// Converge gives a file with the wanted edits, and without the others in memo. content is nil if
// there is no file. An error says why the file cannot be edited.
func Converge(format Format, content []byte, memo Memo, wanted []Edit) (Outcome, error) {
	if format == Whole {
		return convergeWhole(content, memo, wanted), nil
	}
	if content == nil {
		memo = Memo{Created: true}
	}
	if len(content) > largestFile {
		return Outcome{}, errors.New("it is over the limit of 100 MB")
	}
	if !utf8.Valid(content) {
		return Outcome{}, errors.New("it is not UTF-8 text")
	}
	text, marked := strings.CutPrefix(string(content), bom)
	doc, err := parse(format, text, memo.Hollows)
	if err != nil {
		return Outcome{}, err
	}
	out := Outcome{Memo: Memo{Created: memo.Created}}
	for _, old := range memo.Edits {
		switch {
		case len(old.Key) == 0, slices.ContainsFunc(wanted, old.samePlace):
		case doc.tenant(old) == person:
			out.Kept = true
			out.evict(old)
		default:
			if doc.tenant(old) == alcove {
				out.Steps = append(out.Steps, removal(old))
			}
			if err := doc.remove(old); err != nil {
				return Outcome{}, err
			}
		}
	}
	for _, e := range wanted {
		if err := out.place(doc, memo.Edits, e); err != nil {
			return Outcome{}, err
		}
	}
	if text, out.Memo.Hollows, err = doc.finish(); err != nil {
		return Outcome{}, err
	}
	out.Steps = gathered(out.Steps)
	if marked {
		text = bom + text
	}
	if out.Content = []byte(text); memo.Created && len(bytes.TrimSpace(out.Content)) == 0 {
		out.Content = nil
	}
	return out, nil
}

func parse(format Format, text string, hollows []Hollow) (document, error) {
	switch format {
	case JSON:
		return parseJSON(text, hollows)
	case TOML:
		return parseLines(text, tomlDialect{})
	case Cordis:
		return parseLines(text, cordisDialect{})
	default:
		return nil, fmt.Errorf("there is no format %d", format)
	}
}

// place makes one edit, unless it has been made.
func (o *Outcome) place(doc document, earlier []Edit, e Edit) error {
	i := slices.IndexFunc(earlier, e.samePlace)
	if i >= 0 {
		e.Was = earlier[i].Was
	}
	switch {
	case i < 0 && e.Mark != "" && doc.tenant(e) != nobody:
		return nil // the person had this item first, so it stays theirs
	case i < 0 || doc.tenant(earlier[i]) != alcove:
		o.Steps = append(o.Steps, addition(e, doc.tenant(e) != nobody))
		was, err := doc.add(e)
		if err != nil {
			return err
		}
		if was != nil {
			o.evict(e)
			e.Was = was
		}
	case earlier[i].Value != e.Value:
		changed := changedFields(earlier[i].Value, e.Value)
		args := slices.IndexFunc(changed, func(f field) bool { return f.name == "args" })
		// The person's own arguments may narrow the agent, as --mode observe does.
		if args >= 0 && !slices.Equal(doc.launch(e).Args, launchOf(earlier[i]).Args) {
			changed, o.Kept, o.Lacks = slices.Delete(changed, args, args+1), true, launchOf(e).Args
		}
		o.Steps = append(o.Steps, updates(e, changed)...)
		if err := doc.update(e, changed); err != nil {
			return err
		}
	}
	o.Memo.Edits = append(o.Memo.Edits, e)
	return nil
}

func (o *Outcome) evict(e Edit) {
	if e.Was != nil {
		o.Homeless = append(o.Homeless, *e.Was...)
	}
}

// lineEnding is that of the first line.
func lineEnding(text string) string {
	if first, _, found := strings.Cut(text, "\n"); found && strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}
