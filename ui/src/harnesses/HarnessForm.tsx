import { useSignal } from "@preact/signals";
import type { Harness, Harnesses, HarnessWish, Problem } from "../api.gen";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { call } from "../link/socket";
import { answering, resultOf, useAnswer } from "../link/useAnswer";
import { PlanView } from "./PlanView";

interface Props {
  list: Harnesses;
  harness: Harness;
  scope: string;
  applied: () => void;
}

/** What one harness is to have in one scope, and the plan for that. Only a plan that is on show can be applied. */
export function HarnessForm({ list, harness, scope, applied }: Props) {
  const install = harness.installs.find((candidate) => candidate.scope === scope);
  const offered = list.capabilities.filter(({ name }) => harness.capabilities.includes(name));
  const wish = useSignal<HarnessWish>({
    project: list.project,
    harness: harness.name,
    scope,
    capabilities: install?.capabilities ?? offered.filter(({ usual }) => usual).map(({ name }) => name),
    autoApprove: install?.autoApprove ?? false,
  });
  const attempt = useSignal<{ problem?: Problem }>();
  const answer = useAnswer(() => {
    const asked = wish.value;
    return () => answering(asked, call("harness.plan", asked));
  });
  const shown = resultOf(answer.value);
  const { capabilities, autoApprove } = wish.value;
  const canApply = shown?.asked === wish.value && shown.found.changes.length > 0;

  function change(part: Partial<HarnessWish>) {
    attempt.value = undefined;
    wish.value = { ...wish.value, ...part };
  }

  async function apply() {
    if (!canApply) return;
    const { problem } = await call("harness.apply", { ...shown.asked, digest: shown.found.digest });
    change({}); // plans again, from the files as they now are
    attempt.value = { problem };
    applied();
  }

  return (
    <>
      {shown && <Failure problem={install?.problem} />}
      {offered.map(({ name, about }) => (
        <Tick
          key={name}
          name={name}
          about={about}
          on={capabilities.includes(name)}
          set={(on) =>
            change({
              capabilities: on ? [...capabilities, name] : capabilities.filter((other) => other !== name),
            })
          }
        />
      ))}
      {harness.asks && capabilities.includes("browser") && (
        <Tick
          name="auto-approve"
          about={`${harness.title} runs the browser’s tools without asking`}
          on={autoApprove}
          set={(on) => change({ autoApprove: on })}
        />
      )}
      {shown && <PlanView plan={shown.found} />}
      <div class="dialog-actions harness-actions">
        <Failure problem={attempt.value?.problem ?? answer.value?.problem} />
        <p role="status">
          {attempt.value && !attempt.value.problem && `Done. It holds from ${harness.title}’s next start.`}
        </p>
        {install && capabilities.length > 0 && (
          <Button aria-label="Plan to uninstall" onClick={() => change({ capabilities: [] })}>
            Uninstall…
          </Button>
        )}
        <Button tone="primary" aria-label="Apply this plan" disabled={!canApply} onClick={apply}>
          Apply this plan
        </Button>
      </div>
    </>
  );
}

function Tick({
  name,
  about,
  on,
  set,
}: {
  name: string;
  about: string;
  on: boolean;
  set: (on: boolean) => void;
}) {
  return (
    <label class="harness-tick">
      <input
        type="checkbox"
        aria-label={name}
        checked={on}
        onChange={(event) => set(event.currentTarget.checked)}
      />
      {name}
      <small>{about}</small>
    </label>
  );
}
