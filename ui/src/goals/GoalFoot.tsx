import { useSignal } from "@preact/signals";
import { ArrowUp } from "lucide-preact";
import { isOrder, MessageBox } from "../agent/Composer";
import { ModePicker } from "../agent/ModePicker";
import { ScopeLine } from "../agent/ScopeLine";
import { showGoal } from "../agent/showing";
import type { Goal, Problem } from "../api.gen";
import { IconButton } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { run } from "../link/run";
import { call } from "../link/socket";

/** Stands in the composer's place for a Goal. A message starts its next turn. */
export function GoalFoot({ goal }: { goal: Goal }) {
  const { id, scope, spaceId, mode, state } = goal;
  const text = useSignal("");
  const problem = useSignal<Problem>();

  async function send() {
    const message = text.value.trim();
    if (!message) return;
    text.value = "";
    const sending = isOrder(message)
      ? call("agent.scope", { task: id, order: message })
      : call("goal.resume", { goal: id, message });
    problem.value = (await sending).problem;
    if (problem.value) text.value = message + text.value;
    else showGoal(id);
  }

  return (
    <div class="composer">
      <ScopeLine scope={scope} homeId={spaceId} />
      <Failure problem={problem.value} />
      <MessageBox
        placeholder={state === "waiting" ? "Answer the agent" : "Tell the Goal something, and run it now"}
        text={text.value}
        edit={(edited) => {
          text.value = edited;
        }}
        send={send}
      />
      <div class="composer-foot">
        <ModePicker shown={mode} onPick={(picked) => run("goal.edit", { goal: id, mode: picked })} />
        <span class="composer-model" />
        <IconButton
          icon={ArrowUp}
          label="Send"
          class="composer-send"
          disabled={!text.value.trim()}
          onClick={send}
        />
      </div>
    </div>
  );
}
