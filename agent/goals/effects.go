package goals

import (
	"slices"
	"time"

	"alcove/agent/gate"
	"alcove/agent/policy"
	"alcove/problem"
)

// This file is the ledger of effects, by which a turn that carries on from another does not repeat it.

// Of one stint's effects, so many are kept in all, and so many to one address, such as a socket's.
const mostSent, mostAlike = 1000, 50

// stint is what a Goal has done since it last chose to sleep, which a later turn must not do again.
type stint struct {
	Began time.Time   `json:"began,omitzero"` // by the machine's clock, as files are dated
	Sent  []gate.Sent `json:"sent,omitempty"`
	Files []string    `json:"files,omitempty"`
	// Interrupted says that a turn of it was cut short, InDoubt what had been sent by then, and Doubted to which sites.
	Interrupted bool         `json:"interrupted,omitempty"`
	InDoubt     []gate.Sent  `json:"inDoubt,omitempty"`
	Doubted     policy.Sites `json:"doubted,omitempty"`
}

func (s *stint) interrupt() {
	s.Interrupted, s.InDoubt = true, s.Sent
	for _, effect := range s.Sent {
		s.Doubted = s.Doubted.With(effect.Site)
	}
}

// afterSleep is what outlasts a sleep in the middle of a run: what the checkpoint may have missed.
func (s stint) afterSleep() stint {
	if !s.Interrupted {
		return stint{}
	}
	s.Sent = s.InDoubt
	return s
}

// Sending must have returned nil before an effect leaves the machine. Unlike other changes it holds
// only once it is saved, or a retry would find the effect known and leave unrecorded.
func (t *Turn) Sending(effect gate.Sent) error {
	k, e := t.keeper, t.entry
	defer k.Changed()
	e.saving.Lock()
	defer e.saving.Unlock()
	r := k.read(e)
	r.Updated = k.Clock.Now()
	c := change{record: &r}
	if changed, err := c.send(effect); !changed {
		return err
	}
	if err := c.write(e); err != nil {
		return err
	}
	k.publish(e, r)
	return nil
}

func (c *change) send(effect gate.Sent) (changed bool, err error) {
	s, alike := &c.Stint, 0
	for _, other := range s.Sent {
		if effect.IsAlike(other) {
			alike++
		}
	}
	// Only the person can have let it go in spite of a doubt.
	if changed = s.Doubted.Has(effect.Site) || slices.ContainsFunc(s.InDoubt, effect.IsAlike); changed {
		s.InDoubt = slices.DeleteFunc(slices.Clone(s.InDoubt), effect.IsAlike)
		s.Doubted = slices.DeleteFunc(slices.Clone(s.Doubted), func(site policy.Site) bool { return site == effect.Site })
	}
	switch full := len(s.Sent) >= mostSent; {
	case slices.Contains(s.Sent, effect), alike >= mostAlike, full && alike > 0: // its address is guarded
		return changed, nil
	case full:
		return false, problem.New("the Goal has sent %d requests since it last slept", mostSent)
	case alike == 0:
		c.note(SentEvent, effect.Request)
	}
	s.Sent = append(slices.Clip(s.Sent), effect)
	return true, nil
}
