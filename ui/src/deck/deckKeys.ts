import { run } from "../link/run";
import { activeSpace } from "../link/state";
import { claimKeyboard } from "../window/focus";
import { cursor, rows, tabStop, tabsOf } from "./rows";
import { idsOf, selected, selectRange, toggleSelected, withSelection } from "./selection";

const pageRows = 10;

/** A row that is to have the focus as soon as it is drawn. */
let awaited: string | undefined;

function buttonOf(id: string) {
  return document.querySelector<HTMLElement>(`[data-tab="${id}"], [data-folder="${id}"]`);
}

function focusedRow(): string | undefined {
  const { tab, folder } = (document.activeElement as HTMLElement | null)?.dataset ?? {};
  return tab ?? folder;
}

function focusRow(id: string) {
  cursor.value = id;
  const button = buttonOf(id);
  awaited = button ? undefined : id;
  button?.focus({ focusVisible: true });
}

export function focusDeck() {
  if (tabStop.value) focusRow(tabStop.value);
  else document.querySelector<HTMLElement>(".deck-new")?.focus({ focusVisible: true });
}

/** The keys that every row of the deck shares. */
export function onDeckKey(event: KeyboardEvent) {
  const { key, code, altKey, ctrlKey, shiftKey } = event;
  const at = rows.value.findIndex(({ id }) => id === focusedRow());
  const row = rows.value[at];
  if (!row) return;
  const next = rows.value[placeAfter(key, at, shiftKey)];
  if (altKey && (key === "ArrowUp" || key === "ArrowDown")) {
    const moving = "tab" in row ? withSelection(row.tab) : tabsOf(row);
    void run(key === "ArrowUp" ? "tab.move-up" : "tab.move-down", { tabs: idsOf(moving) });
  } else if (ctrlKey && key === " " && "tab" in row && row.tab.spaceId === activeSpace.value?.id) {
    toggleSelected(row.id, false);
  } else if (ctrlKey && code === "KeyA") {
    void run("tab.select-all", {});
  } else if (key === "Escape" && selected.value.length > 0) {
    void run("tab.select-none", {});
  } else if (next) {
    focusRow(next.id);
    if (shiftKey) selectRange(row.id, next.id);
  } else {
    return;
  }
  event.preventDefault();
}

/** Arrows go round the ends, unless they are selecting. Any other key gives no place. */
function placeAfter(key: string, at: number, selecting: boolean): number {
  const last = rows.value.length - 1;
  const places: Record<string, number> = {
    ArrowDown: at < last ? at + 1 : selecting ? last : 0,
    ArrowUp: at > 0 ? at - 1 : selecting ? 0 : last,
    PageDown: Math.min(at + pageRows, last),
    PageUp: Math.max(at - pageRows, 0),
    Home: 0,
    End: last,
  };
  return places[key] ?? -1;
}

/** Call before rows are drawn, and its result after. A row that moves may lose the focus. */
export function holdFocus(): () => void {
  const before = focusedRow();
  return () => {
    const id = awaited ?? (document.activeElement === document.body ? before : undefined);
    if (!id || !buttonOf(id)) return;
    claimKeyboard();
    focusRow(id);
  };
}
