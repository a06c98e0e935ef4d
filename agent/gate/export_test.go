package gate

import "alcove/agent/policy"

// DecideWith puts another function in the policy's place. Call it before any task begins.
func DecideWith(instead func(policy.Task, policy.Action) policy.Verdict) { decide = instead }
