import "./ToolCall.css";
import {
  Ban,
  BookOpen,
  Camera,
  Check,
  CircleX,
  Compass,
  Files,
  type LucideIcon,
  MousePointerClick,
  ScanText,
  TextCursorInput,
  Wrench,
} from "lucide-preact";
import type { Item } from "../api.gen";
import { Spinner } from "../controls/Spinner";
import { sentence } from "../controls/sentence";
import { run } from "../link/run";
import { tabs } from "../link/state";

const toolIcons: Record<string, LucideIcon> = {
  navigate: Compass,
  snapshot: ScanText,
  read: BookOpen,
  click: MousePointerClick,
  type: TextCursorInput,
  tabs: Files,
  screenshot: Camera,
};

const outcomeIcons: Record<string, LucideIcon> = { succeeded: Check, refused: Ban, errored: CircleX };

export function ToolCall({ item }: { item: Item }) {
  const Icon = toolIcons[item.tool ?? ""] ?? Wrench;
  const Outcome = outcomeIcons[item.outcome ?? ""];
  const tabIsOpen = tabs.value.some((tab) => tab.id === item.tab);
  return (
    <>
      <button
        type="button"
        class="tool-call"
        title={tabIsOpen ? `${item.text}\nShow its tab` : item.text}
        data-tool={item.tool}
        disabled={!tabIsOpen}
        onClick={() => run("tab.activate", { tab: item.tab })}
      >
        <Icon />
        <span class="clipped">{item.text}</span>
        {Outcome ? (
          <Outcome class="tool-outcome" role="img" aria-label={item.outcome} />
        ) : (
          <Spinner label="pending" />
        )}
      </button>
      {item.detail && <p class={`tool-detail ${sentence(item.detail)}`}>{item.detail}</p>}
    </>
  );
}
