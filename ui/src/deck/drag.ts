// Dragging rows of the deck. It goes by pointer events: the chrome allows no native drag, which
// would be free to end in the page.
import type { PlaceTabs, Tab } from "../api.gen";
import { run } from "../link/run";
import { tabs } from "../link/state";
import { idsOf, withSelection } from "./selection";

const startDistance = 5;
const scrollEdge = 28;
const scrollStep = 10;

/** What is being dragged: tabs, or a folder with all of its own. */
interface Load {
  tabs: Tab[];
  folder?: string;
}

interface Drop {
  over: HTMLElement;
  mark: "before" | "after" | "into";
  does: () => void;
}

export function onDeckPointerDown(down: PointerEvent & { currentTarget: HTMLElement }) {
  const list = down.currentTarget;
  const load = down.button === 0 && loadAt(down.target as Element);
  if (!load) return;
  const listening = new AbortController();
  const { signal } = listening;
  let at = down as PointerEvent;
  let drop: Drop | undefined;
  let dragging = false;

  const follow = () => {
    if (signal.aborted) return;
    const { top, bottom, left } = list.getBoundingClientRect();
    if (at.clientX > left && at.clientY < top + scrollEdge) list.scrollTop -= scrollStep;
    if (at.clientX > left && at.clientY > bottom - scrollEdge) list.scrollTop += scrollStep;
    const next = dropAt(at, load);
    if (next?.over !== drop?.over || next?.mark !== drop?.mark) {
      drop?.over.removeAttribute("data-drop");
      next?.over.setAttribute("data-drop", next.mark);
    }
    drop = next;
    requestAnimationFrame(follow);
  };
  const end = () => {
    listening.abort();
    drop?.over.removeAttribute("data-drop");
    markDragged(list, load, false);
  };
  const move = (event: PointerEvent) => {
    at = event;
    if (dragging || Math.hypot(at.clientX - down.clientX, at.clientY - down.clientY) < startDistance) return;
    dragging = true;
    list.setPointerCapture(down.pointerId); // so that letting go is no click on a row
    markDragged(list, load, true);
    follow();
  };
  const release = (event: PointerEvent) => {
    if (dragging) dropAt(event, load)?.does();
    end();
  };
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", end, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && end(), { signal });
}

function markDragged(list: HTMLElement, load: Load, dragged: boolean) {
  for (const { id } of load.tabs)
    list.querySelector(`[data-tab="${id}"]`)?.toggleAttribute("data-dragged", dragged);
}

function rowOf(element: Element | null) {
  const over = element?.closest<HTMLElement>(".tab-row, .folder-row");
  const { tab, folder } = over?.querySelector<HTMLElement>("[data-tab], [data-folder]")?.dataset ?? {};
  const own = tabs.value.filter((each) => (folder ? each.folder === folder : each.id === tab));
  return { over, folder, own };
}

function loadAt(element: Element): Load | undefined {
  if (!element.closest("[data-tab], [data-folder]")) return undefined;
  const { folder, own } = rowOf(element);
  return own[0] && { tabs: folder ? own : withSelection(own[0]), folder };
}

function dropAt({ clientX, clientY }: PointerEvent, load: Load): Drop | undefined {
  const under = document.elementFromPoint(clientX, clientY);
  const home = load.tabs[0]?.spaceId;
  const space = under?.closest<HTMLElement>("[data-space]");
  if (space?.dataset.space && space.dataset.space !== home) return toSpace(space, space.dataset.space, load);

  const put = (place: PlaceTabs) => () =>
    void run("tab.place", { ...place, tabs: idsOf(load.tabs), folder: load.folder ?? place.folder });
  const { over, folder, own } = rowOf(under);
  const [first, last] = [own[0], own.at(-1)];
  if (!over || !first || !last) {
    const end = under?.closest<HTMLElement>(".deck-end");
    return end ? { over: end, mark: "before", does: put({}) } : undefined;
  }
  if (first.spaceId !== home) return toSpace(over, first.spaceId, load);

  const { top, height } = over.getBoundingClientRect();
  const depth = (clientY - top) / height;
  const following = tabs.value[tabs.value.indexOf(last) + 1];
  const next = following?.spaceId === home ? following?.id : undefined;
  if (folder && !load.folder && depth > 0.3)
    return { over, mark: "into", does: put({ folder, before: next }) };
  if (load.folder && (first.pinned || first.folder === load.folder || (first.folder && !folder)))
    return undefined;
  const among = folder ? {} : { folder: first.folder, pinned: first.pinned };
  return depth < 0.5
    ? { over, mark: "before", does: put({ ...among, before: first.id }) }
    : { over, mark: "after", does: put({ ...among, before: next }) };
}

function toSpace(over: HTMLElement, space: string, load: Load): Drop {
  return { over, mark: "into", does: () => run("tab.move", { tabs: idsOf(load.tabs), space }) };
}
