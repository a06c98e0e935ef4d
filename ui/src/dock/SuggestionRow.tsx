import { useLayoutEffect, useRef } from "preact/hooks";
import { Keys } from "../controls/Keys";
import { finish } from "../window/focus";
import type { Suggestion } from "./suggestion";

export function SuggestionRow({ suggestion, selected }: { suggestion: Suggestion; selected: boolean }) {
  const { id, icon, title, detail, verb, keys, choose } = suggestion;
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
