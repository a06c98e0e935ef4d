import { ChevronDown, ChevronUp, Fence } from "lucide-preact";
import type { Scope } from "../api.gen";
import { summary } from "./scopeWords";
import { scopeShown } from "./showing";

/** Sums up a scope, and opens its panel. */
export function ScopeLine({ scope, homeId }: { scope: Scope; homeId?: string }) {
  const text = summary(scope, homeId);
  return (
    <button
      type="button"
      class="scope-line"
      title={text}
      aria-description="Scope"
      aria-expanded={scopeShown.value}
      onClick={() => {
        scopeShown.value = !scopeShown.value;
      }}
    >
      <Fence />
      <span class="clipped">{text}</span>
      {scopeShown.value ? <ChevronDown /> : <ChevronUp />}
    </button>
  );
}
