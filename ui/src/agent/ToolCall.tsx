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
import { useState } from "preact/hooks";
import type { Item } from "../api.gen";
import { Button } from "../controls/Button";
import { Spinner } from "../controls/Spinner";
import { sentence } from "../controls/sentence";
import { run } from "../link/run";
import { tabs } from "../link/state";
import { Evidence } from "./Evidence";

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

export function ToolCall({ task, item }: { task: string; item: Item }) {
  const [open, setOpen] = useState(false);
  const Icon = toolIcons[item.tool ?? ""] ?? Wrench;
  const Outcome = outcomeIcons[item.outcome ?? ""];
  return (
    <>
      <button
        type="button"
        class="tool-call"
        title={item.text}
        data-tool={item.tool}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon />
        <span class={open ? "tool-text" : "tool-text clipped"}>{item.text}</span>
        {Outcome ? (
          <Outcome class="tool-outcome" role="img" aria-label={item.outcome} />
        ) : (
          <Spinner label="pending" />
        )}
      </button>
      {item.detail && <p class={`tool-detail ${sentence(item.detail)}`}>{item.detail}</p>}
      {open && (
        <div class="evidence">
          <Evidence task={task} item={item} />
          {tabs.value.some((tab) => tab.id === item.tab) && (
            <Button aria-label="Show its tab" onClick={() => run("tab.activate", { tab: item.tab })}>
              Show its tab
            </Button>
          )}
        </div>
      )}
    </>
  );
}
