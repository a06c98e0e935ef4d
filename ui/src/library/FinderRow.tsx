import type { LucideIcon } from "lucide-preact";
import { IconButton } from "../controls/Button";
import { dragRow } from "./dragRow";

export const rowHeight = 44;

export interface RowAction {
  label: string;
  icon: LucideIcon;
  /** Does it while the row has the focus: Delete, Shift+Delete, F2 or Ctrl+C. */
  chord: string;
  run: () => void;
}

/** A link, a folder or, with no icon, a heading. */
export interface Row {
  /** Lets the focus follow a row that moves. */
  id?: string;
  icon?: LucideIcon;
  title: string;
  detail?: string;
  /** Shown at the end, while the actions are not. */
  note?: string;
  open?: (newTab: boolean) => void;
  /** Moves it down by some rows, or up. */
  move?: (by: number) => void;
  actions: RowAction[];
}

interface Props {
  row: Row;
  at: number;
  of: number;
  current: boolean;
  onFocus: () => void;
  onMove: () => void;
}

const middleButton = 1;
const steps: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

function chordOf({ ctrlKey, shiftKey, key, code }: KeyboardEvent): string {
  const name = !ctrlKey ? key : /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "");
  return (ctrlKey ? "Ctrl+" : "") + (shiftKey ? "Shift+" : "") + name;
}

export function FinderRow({ row, at, of, current, onFocus, onMove }: Props) {
  const { icon: Icon, title, detail, note, open, actions } = row;
  const tabIndex = current ? 0 : -1;

  function move(by: number) {
    onMove();
    row.move?.(by);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = event.altKey && row.move && steps[event.key];
    const action = actions.find(({ chord }) => chord === chordOf(event));
    if (action && !event.repeat) action.run();
    else if (step) move(step);
    else if (event.key === "Enter" && (event.altKey || event.ctrlKey)) open?.(true);
    else return;
    event.preventDefault();
  }

  return (
    <li
      class={Icon ? "finder-row" : "finder-row heading"}
      style={{ top: `${at * rowHeight}px`, height: `${rowHeight}px` }}
      aria-posinset={at + 1}
      aria-setsize={of}
      onFocusIn={onFocus}
      onKeyDown={onKeyDown}
    >
      {Icon ? (
        <button
          type="button"
          data-row={at}
          tabIndex={tabIndex}
          title={detail}
          aria-keyshortcuts={row.move && "Alt+ArrowUp Alt+ArrowDown"}
          onPointerDown={(event) => row.move && dragRow(event, move)}
          onClick={(event) => open?.(event.ctrlKey)}
          onAuxClick={(event) => event.button === middleButton && open?.(true)}
        >
          <Icon />
          <span class="finder-text">
            <span class="clipped">{title}</span>
            {detail && <small class="clipped">{detail}</small>}
          </span>
          {note && <small class="finder-note clipped">{note}</small>}
        </button>
      ) : (
        <h3 class="clipped" data-row={at} tabIndex={tabIndex}>
          {title}
        </h3>
      )}
      {actions.map(({ label, icon, chord, run }) => (
        <IconButton
          key={chord}
          icon={icon}
          label={label}
          title={`${label} (${chord})`}
          aria-keyshortcuts={chord}
          tabIndex={tabIndex}
          onClick={run}
        />
      ))}
    </li>
  );
}
