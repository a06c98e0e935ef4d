import "./OtherAgents.css";
import { Plug, Sparkles, Square } from "lucide-preact";
import type { Activity } from "../api.gen";
import { IconButton } from "../controls/Button";
import { run } from "../link/run";
import { holdNames } from "./Reins";

export const guestTitle = "MCP client";

/** The agents at work beside the one that the dock shows. */
export function OtherAgents({ list, onOpen }: { list: Activity[]; onOpen: (activity: Activity) => void }) {
  if (list.length === 0) return null;
  return (
    <ul class="other-agents" aria-label="Other agents at work">
      {list.map((activity) => (
        <li key={activity.id}>
          <button type="button" data-activity={activity.id} onClick={() => onOpen(activity)}>
            {activity.guest ? <Plug /> : <Sparkles />}
            <span class="clipped">{activity.title || guestTitle}</span>
            <small class="clipped">{holdNames[activity.hold ?? ""] ?? activity.space}</small>
          </button>
          <IconButton
            icon={Square}
            label="Stop this agent"
            disabled={activity.hold === "stopped"}
            onClick={() => run("agent.stop", { task: activity.id })}
          />
        </li>
      ))}
    </ul>
  );
}
