import "./Reins.css";
import { Eye, Hand, Pause, Play } from "lucide-preact";
import type { Activity } from "../api.gen";
import { Button } from "../controls/Button";
import { run } from "../link/run";
import { approvals } from "../link/state";
import { watch, watched } from "./activity";

export const holdNames: Record<string, string> = {
  paused: "Paused",
  taken: "You took over",
  stopped: "Stopped",
};

const holdNotes: Record<string, string> = {
  paused: "Paused. Its next step waits for you.",
  taken: "The page is yours. The agent neither sees nor acts.",
  stopped: "Stopped. Its calls fail until you let it go on.",
};

/** Watch, pause, take over and hand back. */
export function Reins({ activity }: { activity: Activity }) {
  const { id: task, hold, tab, headless } = activity;
  const canShow = Boolean(tab) && !headless;
  const lent = approvals.value.some((approval) => approval.tab && approval.thread === task);
  if (lent) return null; // the handoff's card has the buttons
  const resume = hold === "taken" ? "Hand back" : "Resume";
  return (
    <section class="reins" aria-label="Task controls" data-hold={hold}>
      <p role="status">{holdNotes[hold ?? ""]}</p>
      <div>
        <Button
          aria-label="Watch"
          aria-pressed={watched.value === task}
          disabled={!canShow}
          onClick={() => {
            if (watched.value === task) watched.value = "";
            else void watch(task);
          }}
        >
          <Eye /> Watch
        </Button>
        {hold !== "taken" && hold !== "stopped" && (
          <Button aria-label="Take over" disabled={!canShow} onClick={() => run("agent.take-over", { task })}>
            <Hand /> Take over
          </Button>
        )}
        <Button
          aria-label={hold ? resume : "Pause"}
          tone={hold ? "primary" : "plain"}
          onClick={() => run(hold ? "agent.resume" : "agent.pause", { task })}
        >
          {hold ? <Play /> : <Pause />} {hold ? resume : "Pause"}
        </Button>
      </div>
    </section>
  );
}
