import { Hand } from "lucide-preact";
import type { Approval } from "../api.gen";
import { Button } from "../controls/Button";
import { run } from "../link/run";
import { activeTabId } from "../link/state";

/** The card on which a task waits while the person signs in, or answers a challenge. */
export function Handoff({ approval, armed }: { approval: Approval; armed: boolean }) {
  const { id, title, space, target, details, yes, tab } = approval;
  const answer = (allow: boolean) => run("approval.answer", { id, allow });
  return (
    <section class="approval" aria-label="Handoff" data-approval={id}>
      <div class="approval-head">
        <Hand />
        <h3>{title}</h3>
        <span class="approval-space clipped">{space}</span>
      </div>
      <p>{details.join(" ")}</p>
      <p class="approval-facts approval-target">{target}</p>
      {activeTabId.value !== tab && (
        <Button aria-label="Show the page" onClick={() => run("tab.activate", { tab })}>
          Show the page
        </Button>
      )}
      <div class="approval-answers">
        <Button aria-label="Not now" data-refuse onClick={() => answer(false)}>
          Not now
        </Button>
        <Button aria-label={yes} tone="primary" disabled={!armed} onClick={() => answer(true)}>
          {yes}
        </Button>
      </div>
    </section>
  );
}
