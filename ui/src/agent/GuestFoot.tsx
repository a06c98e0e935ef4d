import type { Activity } from "../api.gen";
import { Button } from "../controls/Button";
import { run } from "../link/run";
import { ModePicker } from "./ModePicker";
import { ScopeLine } from "./ScopeLine";

/** Stands in the composer's place for an MCP client, which takes no messages from here. */
export function GuestFoot({ guest }: { guest: Activity }) {
  const { id: task, scope, spaceId, mode, hold } = guest;
  return (
    <div class="composer guest-foot">
      <ScopeLine scope={scope} homeId={spaceId} />
      <div class="composer-foot">
        <ModePicker
          shown={mode}
          onPick={(picked) => run("agent.scope", { task, order: `/scope ${picked}` })}
        />
        <Button aria-label="Stop" disabled={hold === "stopped"} onClick={() => run("agent.stop", { task })}>
          Stop
        </Button>
      </div>
    </div>
  );
}
