package lean

const shortestValue = 24 // bytes

// nameValues names the long values that come most often. Each is spelt out just before its first
// use, so that a page's words stay inside their fence.
func (d *document) nameValues() {
	uses := map[string]int{}
	var repeated []string
	for _, l := range d.lines {
		for _, field := range l.split().fields {
			if len(field) < shortestValue {
				continue
			}
			if uses[field]++; uses[field] == 2 {
				repeated = append(repeated, field)
			}
		}
	}
	names := map[string]string{}
	for _, value := range mostGainful(repeated, func(v string) int { return (uses[v]-1)*len(v) - (uses[v]+2)*nameSize }) {
		names[value] = ""
	}
	if len(names) == 0 {
		return
	}
	lines, given := []line{d.note("{A} stands for the value after {A} =")}, 0
	for _, l := range d.lines {
		s := l.split()
		for i, field := range s.fields {
			if called, chosen := names[field]; chosen && called == "" {
				names[field], given = nthName('A', given), given+1
				lines = append(lines, line{text: names[field] + " = " + field})
			} else if !chosen {
				continue
			}
			s.fields[i] = names[field]
		}
		if s.fields != nil {
			l.text = s.String()
		}
		lines = append(lines, l)
	}
	d.lines = lines
}
