package policy

import "slices"

// program rules on another program's window. No mode lets an agent into one unasked, since nothing
// that it does there can be held.
func program(t Task, a Action) Verdict {
	granted := func(class Class) bool { return slices.Contains(t.Standing, Approval{Class: class, Address: a.Program}) }
	switch {
	case a.Class == UseProgram && t.Mode != Guided && t.Mode != Full:
		return Verdict{Reason: "Observe mode only reads"}
	case granted(a.Class) || granted(UseProgram):
		return allowed
	case a.Class == ReadProgram:
		return Verdict{Decision: Ask, Reason: "all that its windows show goes to the model"}
	}
	return Verdict{Decision: Ask, Reason: "the agent can then see and do there all that you can, and Alcove cannot hold any of it"}
}

func (c Class) isProgram() bool { return c == ReadProgram || c == UseProgram }
