import "./Finder.css";
import { type Signal, useSignal } from "@preact/signals";
import { type LucideIcon, Search } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { FinderRow, type Row, rowHeight } from "./FinderRow";

/** How many rows to ask Go for at first. The number doubles whenever the end comes into view. */
export const firstLimit = 200;

interface FinderProps {
  label: string;
  text: Signal<string>;
  limit: Signal<number>;
  /** Undefined until Go has answered. */
  rows?: Row[];
  /** Changes when the rows are of another folder or search, which starts at its top. */
  place?: string;
  /** The rows are still those of an earlier text. */
  stale: boolean;
  empty: { icon: LucideIcon; text: string; offer?: ComponentChildren };
  goUp?: () => void;
  /** Goes between the field and the rows. */
  children?: ComponentChildren;
}

const margin = 10;

/** A search field over a list, of which only the rows in view are drawn. One row is in the tab order. */
export function Finder({ label, text, limit, rows, place, stale, empty, goUp, children }: FinderProps) {
  const field = useRef<HTMLInputElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const top = useSignal(0);
  const chosen = useSignal(0);
  const entered = useSignal<{ newTab: boolean }>();
  const inRows = useRef(false);
  const moved = useRef<string | undefined>(undefined);
  const count = rows?.length ?? 0;
  const current = Math.min(chosen.value, count - 1);
  const screenful = Math.ceil(innerHeight / rowHeight);
  const end = Math.min(count, top.value + screenful + margin);

  const focusRow = (at: number) =>
    scroller.current?.querySelector<HTMLElement>(`[data-row="${at}"]`)?.focus();

  useLayoutEffect(() => {
    chosen.value = top.value = 0;
    scroller.current?.scrollTo(0, 0);
  }, [place]);
  useLayoutEffect(() => {
    if (count >= limit.value && end === count) limit.value *= 2;
  });
  // Enter may come before the rows for its text.
  const opening = stale ? undefined : entered.value;
  useLayoutEffect(() => {
    if (!opening) return;
    entered.value = undefined;
    rows?.find((row) => row.open)?.open?.(opening.newTab);
  }, [opening]);
  // Rows are drawn by their place, so the focus has to be sent after one that has moved.
  useLayoutEffect(() => {
    const at = moved.current ? (rows?.findIndex(({ id }) => id === moved.current) ?? -1) : -1;
    if (at >= 0 && at !== current) {
      chosen.value = at;
      focusRow(at);
    }
  });
  // The row with the focus may have been deleted, or the one that should have it not drawn until now.
  useLayoutEffect(() => {
    const at = Math.min(chosen.value, count - 1);
    const lost = document.activeElement === document.body;
    if (!inRows.current || !(lost || scroller.current?.contains(document.activeElement))) return;
    if (count === 0) field.current?.focus();
    else if (!document.activeElement?.closest("li")?.querySelector(`[data-row="${at}"]`)) focusRow(at);
  });

  function onFieldKey(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") focusRow(current);
    else if (event.key === "Enter" && text.value) entered.value = { newTab: event.altKey };
    else if (event.key === "Backspace" && !text.value && !event.repeat && goUp) goUp();
    else return;
    event.preventDefault();
  }

  function onRowKey(event: KeyboardEvent) {
    if (event.defaultPrevented) return;
    const at = Math.min(chosen.value, count - 1);
    const page = screenful - margin / 2;
    const to = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      PageDown: at + page,
      PageUp: Math.max(0, at - page),
      Home: 0,
      End: count,
    }[event.key];
    if (to === -1 || (/^\S$/u.test(event.key) && !event.ctrlKey && !event.altKey)) {
      field.current?.focus();
      if (to === undefined) return; // the letter goes on into the field
    } else if (to !== undefined) {
      chosen.value = Math.min(to, count - 1);
      focusRow(chosen.value);
    } else if (goUp && (event.key === "Backspace" || event.key === "ArrowLeft")) goUp();
    else return;
    event.preventDefault();
  }

  const start = Math.max(0, Math.min(top.value, count) - margin);
  const drawn = Array.from({ length: end - start }, (_, n) => start + n);
  if (count > 0 && current < start) drawn.unshift(current);
  if (current >= end) drawn.push(current);
  return (
    <>
      <label class="finder-field">
        <Search />
        <input
          ref={field}
          type="text"
          aria-label={label}
          placeholder={label}
          autocomplete="off"
          spellcheck={false}
          data-first
          value={text.value}
          onInput={(event) => {
            limit.value = firstLimit;
            text.value = event.currentTarget.value;
          }}
          onFocus={() => {
            inRows.current = false;
            moved.current = undefined;
          }}
          onKeyDown={onFieldKey}
        />
      </label>
      {children}
      <div
        ref={scroller}
        class="finder-rows"
        onScroll={(event) => {
          top.value = Math.floor(event.currentTarget.scrollTop / rowHeight);
        }}
      >
        <ul style={{ height: `${count * rowHeight}px` }} onKeyDown={onRowKey}>
          {drawn.map((at) => {
            const row = rows?.[at];
            const choose = () => {
              inRows.current = true;
              if (row?.id !== moved.current) moved.current = undefined;
              chosen.value = at;
            };
            const follow = () => {
              moved.current = row?.id;
            };
            return (
              row && (
                <FinderRow
                  key={at}
                  row={row}
                  at={at}
                  of={count}
                  current={at === current}
                  onFocus={choose}
                  onMove={follow}
                />
              )
            );
          })}
        </ul>
        {rows?.length === 0 && (
          <div class="finder-empty">
            <empty.icon />
            <p role="status">{empty.text}</p>
            {empty.offer}
          </div>
        )}
      </div>
    </>
  );
}
