import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { activeTab } from "../link/state";
import { SpaceMark } from "../rail/SpaceMark";
import { holdFocus } from "./deckKeys";
import { FolderRow } from "./FolderRow";
import { cursor, rowPitch, type Section, tabStop } from "./rows";
import { TabRow } from "./TabRow";

/** Rows are drawn this far beyond the window, and again once the list has scrolled half as far. */
const reach = 8 * rowPitch;

/** One Space's rows: its pinned tabs, then its folders and other tabs. */
export function TabList({ section, headed }: { section: Section; headed: boolean }) {
  const { space, rows, height, tabCount } = section;
  const list = useRef<HTMLUListElement>(null);
  const above = useSignal(0);
  const room = useSignal(innerHeight);

  function measure() {
    const now = -(list.current?.getBoundingClientRect().top ?? 0);
    if (Math.abs(now - above.peek()) > reach / 2) above.value = now;
    room.value = innerHeight;
  }
  useLayoutEffect(measure);
  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const type of ["scroll", "resize"])
      addEventListener(type, measure, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
  useLayoutEffect(holdFocus());

  const active = activeTab.value;
  const [from, to] = [above.value - reach, above.value + room.value + reach];
  const always = [tabStop.value, cursor.value];
  return (
    <>
      {headed && (
        <h2 class="deck-group" aria-label={space.name} style={{ "--color": space.color }}>
          <SpaceMark space={space} />
          <span class="clipped">{space.name}</span>
          <small>{tabCount}</small>
        </h2>
      )}
      <ul ref={list} class="deck-rows" aria-label={`Tabs in ${space.name}`} style={{ height: `${height}px` }}>
        {rows.flatMap((row, index) => {
          if ((row.top < from || row.top > to) && !always.includes(row.id)) return [];
          const stop = row.id === tabStop.value;
          return (
            <li
              key={row.id}
              style={{ top: `${row.top}px` }}
              aria-posinset={index + 1}
              aria-setsize={rows.length}
            >
              {"tab" in row ? (
                <TabRow
                  tab={row.tab}
                  current={row.id === active?.id}
                  beside={row.id === active?.beside}
                  tabStop={stop}
                />
              ) : (
                <FolderRow folder={row.folder} count={row.inside.length} tabStop={stop} />
              )}
            </li>
          );
        })}
      </ul>
    </>
  );
}
