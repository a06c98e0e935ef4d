package goals_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"alcove/agent/gate"
	"alcove/agent/goals"
	"alcove/tests/rig"
)

func (f *fixture) sends(effect gate.Sent, then act) act {
	return func(ctx context.Context, turn *goals.Turn) goals.Outcome {
		if err := turn.Sending(effect); err != nil {
			f.t.Error(err)
		}
		return then(ctx, turn)
	}
}

func TestNoEffectLeavesUntilItIsWrittenDown(t *testing.T) {
	withKeeper(t, func(f *fixture) {
		f.create(goals.Plan{})
		rig.Check(f.t, refusal(f.space.DB().Exec(`CREATE TRIGGER full BEFORE UPDATE ON goals BEGIN SELECT RAISE(FAIL, 'disk is full'); END`)))
		f.wantRefusal("disk is full", f.latest().Sending(anOrder))
		f.wantRefusal("disk is full", f.latest().Sending(anOrder))
		rig.Check(f.t, refusal(f.space.DB().Exec(`DROP TRIGGER full`)))
		rig.Check(f.t, f.latest().Sending(anOrder))
		if f.crash(); !slices.Equal(f.latest().Sent, []gate.Sent{anOrder}) {
			f.t.Errorf("it guards %v", f.latest().Sent)
		}
	})
}

func TestWhateverCutsATurnShortLeavesItsEffectsInDoubtThroughASleep(t *testing.T) {
	for name, cut := range map[string]act{"Codex is killed": ends(goals.Outcome{Err: errors.New("it broke")}), "a rate limit": rateLimited, "a pause": hangs} {
		t.Run(name, func(t *testing.T) {
			withKeeper(t, func(f *fixture) {
				f.create(goals.Plan{}, f.sends(anOrder, cut), f.declares(goals.Declaration{Action: "sleep", Until: "1d"}))
				f.must(f.Pause(f.id, ""))
				f.must(f.Resume(f.id, ""))
				f.pass(time.Hour)
				f.pass(day)
				if f.want("running", 3); !slices.Equal(f.latest().Sent, []gate.Sent{anOrder}) || !f.latest().Doubted.Has(anOrder.Site) {
					f.t.Errorf("it guards %v", f.latest().Sent)
				}
			})
		})
	}
}
