import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { finish } from "../window/focus";
import { Keys } from "./Keys";

/** One row of a picker. */
export interface Choice {
  id: string;
  icon: VNode;
  title: string;
  detail?: string;
  /** What choosing it does, in a word or two. */
  verb?: string;
  keys?: string;
  choose: () => void;
}

export function PickerRow({ choice, selected }: { choice: Choice; selected: boolean }) {
  const { id, icon, title, detail, verb, keys, choose } = choice;
  const row = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (selected) row.current?.scrollIntoView({ block: "nearest" });
  }, [selected]);

  return (
    <button
      ref={row}
      type="button"
      id={`suggestion-${id}`}
      class="suggestion"
      role="option"
      aria-selected={selected}
      tabIndex={-1}
      onClick={() => finish(choose)}
    >
      {icon}
      <span class="clipped">{title}</span>
      <span class="suggestion-detail clipped">{detail}</span>
      {verb && <span class="suggestion-verb clipped">{verb}</span>}
      <Keys chord={keys} />
    </button>
  );
}
