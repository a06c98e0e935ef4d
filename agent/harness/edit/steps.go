package edit

import "strings"

func (e Edit) place() string { return strings.Join(e.Key, ".") }

func addition(e Edit, displaces bool) string {
	switch {
	case e.Mark != "":
		return "add to " + e.place() + ": " + e.Value
	case displaces:
		return "set your own " + e.place() + " aside until uninstall, and add: " + e.Value
	}
	return "add " + e.place() + ": " + e.Value
}

func updates(to Edit, changed []field) (steps []string) {
	if to.Mark != "" {
		return []string{"change in " + to.place() + ": " + to.Value}
	}
	for _, f := range changed {
		if f.value == "" {
			steps = append(steps, "remove "+to.place()+"."+f.name)
		} else {
			steps = append(steps, "set "+to.place()+"."+f.name+": "+f.value)
		}
	}
	return steps
}

func removal(e Edit) string {
	switch {
	case e.Mark != "":
		return "remove from " + e.place() + ": " + e.Mark
	case e.Was != nil:
		return "remove " + e.place() + ", and put back what was there"
	}
	return "remove " + e.place()
}

// gathered puts the items that one list gains, or loses, in one step.
func gathered(steps []string) (fewer []string) {
	for _, step := range steps {
		head, item, hasItem := strings.Cut(step, ": ")
		if last := len(fewer) - 1; hasItem && last >= 0 && strings.HasPrefix(fewer[last], head+": ") {
			fewer[last] += ", " + item
		} else {
			fewer = append(fewer, step)
		}
	}
	return fewer
}
