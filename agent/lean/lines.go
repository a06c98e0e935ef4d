package lean

// fewestAlarms is how often an error must come before a name stands for its repeats.
const fewestAlarms = 5

// nameLines names the lines that come again and again among others. The first of each stays as it is.
func (d *document) nameLines() {
	older := len(d.lines) - newest
	nameable := func(i int) bool { return i < older && !d.lines[i].row && (!d.lines[i].fixed || d.lines[i].alarm) }
	var texts tally
	for i, l := range d.lines {
		if nameable(i) {
			texts.add(l.text)
		}
	}
	names := newNamer('L', texts.repeated, texts.gain)
	if len(names.names) == 0 {
		return
	}
	var lines []line
	for i, l := range d.lines {
		if !nameable(i) || l.alarm && texts.uses[l.text] < fewestAlarms {
			lines = append(lines, l)
			continue
		}
		switch called, first := names.of(l.text); {
		case first:
			l.fixed = true
			lines = append(lines, l, d.note("is %s", called))
		case called != "":
			lines = append(lines, line{text: called, fixed: true})
		default:
			lines = append(lines, l)
		}
	}
	if names.given > 0 {
		d.lines = append([]line{d.note("{L1} stands for the line above the note \"is {L1}\"")}, lines...)
	}
}
