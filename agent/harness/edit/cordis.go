package edit

import (
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// cordisDialect is DeepSeek Harness's list of patches. An entry's Key is its plugin and its server's
// name, and its value is the plugin's config. The file is read as nodes, since it may hold !!js tags.
type cordisDialect struct{}

// patchesOf gives nil for a file with no value.
func patchesOf(text string) (*yaml.Node, error) {
	var file yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	switch err := decoder.Decode(&file); {
	case errors.Is(err, io.EOF):
		return nil, nil
	case err != nil:
		return nil, errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
	case !errors.Is(decoder.Decode(&yaml.Node{}), io.EOF):
		return nil, errors.New("it holds more than one list")
	}
	switch root := file.Content[0]; {
	case root.Kind == yaml.SequenceNode:
		return root, nil
	case root.Tag == "!!null" && root.Value == "":
		return nil, nil
	}
	return nil, errors.New("it is not a list of patches")
}

func (cordisDialect) check(text string) error {
	// YAML counts these as line ends, so its line numbers would not be ours.
	if strings.ContainsAny(strings.ReplaceAll(text, "\r\n", ""), "\r\u0085\u2028\u2029") {
		return errors.New("it has a line end other than LF or CRLF")
	}
	_, err := patchesOf(text)
	return err
}

// child gives an empty node if there is none.
func child(mapping *yaml.Node, name string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == name {
			return mapping.Content[i+1]
		}
	}
	return &yaml.Node{}
}

func (cordisDialect) locate(lines []string, key []string) (own []int, runs launch) {
	patches, _ := patchesOf(strings.Join(lines, ""))
	if patches == nil || patches.Style == yaml.FlowStyle {
		return nil, runs
	}
	for _, patch := range patches.Content {
		rows := child(patch, "insert")
		for _, row := range rows.Content {
			config := child(row, "config")
			if child(row, "name").Value != key[0] || child(config, "serverName").Value != key[len(key)-1] {
				continue
			}
			if len(rows.Content) == 1 {
				row = patch
			} else if rows.Style == yaml.FlowStyle {
				return nil, runs // it shares its lines
			}
			runs.Command = child(config, "command").Value
			for _, arg := range child(config, "args").Content {
				runs.Args = append(runs.Args, arg.Value)
			}
			return linesOfItem(lines, row.Line-1), runs
		}
	}
	return nil, runs
}

// linesOfItem gives those of the list's item whose content begins at a line, but for comments.
func linesOfItem(lines []string, line int) []int {
	indent := func(i int) int { return len(lines[i]) - len(strings.TrimLeft(lines[i], " ")) }
	for line > 0 && !strings.HasPrefix(lines[line][indent(line):], "-") {
		line--
	}
	own := []int{line}
	for i := line + 1; i < len(lines); i++ {
		if text := strings.TrimSpace(lines[i]); text == "" || text[0] == '#' {
			continue
		}
		if indent(i) <= indent(line) {
			break
		}
		own = append(own, i)
	}
	return own
}

func (cordisDialect) obstacles(lines []string) []int {
	if patches, _ := patchesOf(strings.Join(lines, "")); patches != nil && len(patches.Content) == 0 {
		return []int{patches.Line - 1} // it is []
	}
	return nil
}

// render relies on JSON's values being YAML.
func (cordisDialect) render(lines []string, e Edit) []string {
	margin, server := "", e.Key[len(e.Key)-1]
	if patches, _ := patchesOf(strings.Join(lines, "")); patches != nil {
		margin = strings.Repeat(" ", patches.Column-1)
	}
	block := []string{"- insert:", "    - id: mcp-" + server, "      name: '" + e.Key[0] + "'", "      config:", "        serverName: " + server}
	for _, f := range fieldsOf(e.Value) {
		block = append(block, "        "+f.name+": "+f.value)
	}
	for i := range block {
		block[i] = margin + block[i]
	}
	return block
}

// update rewrites the fields' lines where they stand, at the indent of serverName.
func (c cordisDialect) update(lines []string, to Edit, changed []field) []string {
	for _, f := range changed {
		own, _ := c.locate(lines, to.Key)
		anchor := slices.IndexFunc(own, func(i int) bool { return strings.HasPrefix(strings.TrimSpace(lines[i]), "serverName:") })
		if anchor < 0 {
			return lines
		}
		margin, _, _ := strings.Cut(lines[own[anchor]], "serverName:")
		at, end := own[anchor]+1, own[anchor]+1
		for _, i := range own {
			if strings.HasPrefix(lines[i], margin+f.name+":") {
				at, end = i, i+1
			} else if i == end && (strings.HasPrefix(lines[i], margin+" ") || strings.HasPrefix(lines[i], margin+"- ")) {
				end++
			}
		}
		var written []string
		if f.value != "" {
			written = []string{margin + f.name + ": " + f.value + lineEnding(lines[0])}
		}
		lines = slices.Concat(lines[:at], written, lines[end:])
	}
	return lines
}
