package lean

// nameValues names the long values that come most often.
func (d *document) nameValues() {
	var values tally
	for _, l := range d.lines {
		for _, field := range l.split().fields {
			values.add(field)
		}
	}
	names := newNamer('V', values.repeated, values.gain)
	if len(names.names) == 0 {
		return
	}
	lines := []line{d.note("{V1} stands for the value after {V1} =")}
	for _, l := range d.lines {
		s := l.split()
		for i, field := range s.fields {
			called, first := names.of(field)
			if first {
				lines = append(lines, line{text: called + " = " + field})
			}
			if called != "" {
				s.fields[i] = called
			}
		}
		if s.fields != nil {
			l.text = s.String()
		}
		lines = append(lines, l)
	}
	d.lines = lines
}
