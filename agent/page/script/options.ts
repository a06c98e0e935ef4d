// The options of lists that pages draw themselves.

import { census, contains, parentOf, queryAll } from "../../../assets/sight/census";
import { boxShows, type Scene, sceneOf } from "../../../assets/sight/sight";
import { elementFor, handleFor, resolve } from "./handles";
import { nameOf } from "./names";
import { noSuchOption, sameLabel } from "./picking";
import { isScroller, roleOf } from "./roles";
import { eachPart } from "./tree";
import { noteFields } from "./typing";

const options =
  "[role=option], [role^=menuitem], [role=treeitem], [role=radio], [role=listbox] li, [role=listbox] [role=gridcell]";

/** The options that showed before the list was opened, which are some other list's. */
let foreign = new WeakSet<Element>();
let offered = new Set<string>();

export interface List {
  native: boolean;
  editable: boolean;
  /** Whether it is a text field with a datalist. */
  suggests: boolean;
}

export function inspectList(handle: string, labels: string[]): List {
  const { element } = resolve(handle);
  const candidates = [shown(queryAll(`${options}, li`)), shown(labels.flatMap(saying))];
  foreign = new WeakSet(candidates.flat().map((scene) => scene.element));
  noteFields();
  offered = new Set();
  const editable = element.matches("input:read-write") || element.querySelector("input:read-write") !== null;
  return { suggests: element.matches("input[list]"), native: element instanceof HTMLSelectElement, editable };
}

/** The innermost elements that say a label and no more. A list with no roles gives no other sign. */
function saying(label: string): Element[] {
  return census().elements.filter(
    (element) => !element.firstElementChild && sameLabel(element.textContent ?? "", label),
  );
}

function shown(elements: Element[]): Scene[] {
  const drawn = elements.filter((element) => element.checkVisibility()).slice(0, 3000);
  return drawn.map(sceneOf).filter((scene): scene is Scene => scene !== null && boxShows(scene));
}

function listsOf(element: Element): Element[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  const ids = `${element.getAttribute("aria-controls")} ${element.getAttribute("aria-owns")}`.split(/\s+/);
  return ids.flatMap((id) => root.getElementById(id) ?? []);
}

function optionsOf(handle: string): Scene[] {
  const element = elementFor(handle);
  // What a closed list shows as an option is its present value.
  const lists = element.ariaExpanded === "false" ? listsOf(element) : [element, ...listsOf(element)];
  const all = queryAll(options);
  const own = shown(all.filter((option) => lists.some((list) => contains(list, option))));
  if (own.length > 0) return own;
  const appeared = (among: Element[]) => shown(among.filter((option) => !foreign.has(option)));
  const marked = appeared(all);
  return marked.length > 0 ? marked : appeared(queryAll("li"));
}

export interface Found {
  open: boolean;
  handle?: string;
  selected?: boolean;
}

export function findOption(handle: string, label: string): Found {
  const all = optionsOf(handle).map((scene) => ({ scene, name: nameOf(scene, "option") }));
  for (const { name } of all) offered.add(name);
  const titled = all.filter(({ scene }) => hasLine(scene, label));
  const found =
    all.find(({ name }) => name === label) ??
    all.find(({ name }) => sameLabel(name, label)) ??
    (titled.length === 1 ? titled[0] : undefined);
  if (!found) {
    const plain = all.length > 0 ? [] : shown(saying(label).filter((element) => !foreign.has(element)));
    return plain[0]
      ? { open: true, handle: handleFor(plain[0]) }
      : { open: all.length > 0 || elementFor(handle).ariaExpanded === "true" };
  }
  const { element } = found.scene;
  const multiple = element.closest("[aria-multiselectable=true]") !== null;
  const selected = element.ariaChecked === "true" || (multiple && element.ariaSelected === "true");
  return { open: true, handle: handleFor(found.scene, roleOf(found.scene)), selected };
}

/** An option may have a second line that describes it. */
function hasLine(scene: Scene, label: string): boolean {
  return !eachPart(scene, (part) =>
    typeof part === "string" || !part.block
      ? true
      : !sameLabel(part.element.textContent ?? "", label) && !hasLine(part, label),
  );
}

/** Moves a list that draws only the options in view. Reports whether it moved. */
export function scrollOptions(handle: string, rewind: boolean): boolean {
  const scroller = scrollerOf(handle);
  if (!scroller) return false;
  const before = scroller.scrollTop;
  scroller.scrollTo({ top: rewind ? 0 : before + scroller.clientHeight * 0.9, behavior: "instant" });
  return rewind || scroller.scrollTop !== before;
}

function scrollerOf(handle: string): Element | undefined {
  for (let at = optionsOf(handle)[0]?.element ?? null; at && at !== document.body; at = parentOf(at)) {
    if (isScroller(at, getComputedStyle(at))) return at;
  }
  // Ant Design keeps a list for screen readers, and beside it draws one with a scrollbar of its own.
  const beside = listsOf(elementFor(handle))[0]?.parentElement;
  if (!beside || beside === document.body) return;
  return [...beside.querySelectorAll("div")].find(
    (box) =>
      box.clientHeight > 20 &&
      box.scrollHeight > box.clientHeight + 20 &&
      getComputedStyle(box).overflowY !== "visible",
  );
}

export function refuseOption(_handle: string, label: string): never {
  throw noSuchOption(label, [...offered]);
}
