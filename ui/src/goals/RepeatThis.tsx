import "./goals.css";
import { Repeat } from "lucide-preact";
import { showGoal } from "../agent/showing";
import { showFailure } from "../link/run";
import { call } from "../link/socket";

/** Makes a draft Goal of a finished thread, for the person to confirm. */
export function RepeatThis({ thread }: { thread: string }) {
  async function repeat() {
    const draft = await call("goal.repeat", { thread });
    if (draft.problem) showFailure(draft.problem);
    else showGoal(draft.result.id);
  }
  return (
    <button
      type="button"
      class="repeat-this"
      aria-label="Repeat this"
      title="Make a Goal of it"
      onClick={repeat}
    >
      <Repeat /> Repeat this
    </button>
  );
}
