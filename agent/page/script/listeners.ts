// What an element's event listeners say about it. Only DevTools can list them, so Go passes them in.

import { census } from "../../../assets/sight/census";

const heard = new WeakMap<Node, string[]>();

export function addListeners(nodes: (Node | undefined)[], types: string[][]): void {
  for (const [i, node] of nodes.entries()) if (node) heard.set(node, types[i] ?? []);
}

let numbered: Element[] = [];

/** Every element, or none if there are more than is worth listing. */
export function numberElements(most: number): Element[] {
  numbered = census().elements.length > most ? [] : census().elements;
  return numbered;
}

export function addNumberedListeners(types: Record<number, string[]>): void {
  addListeners(
    Object.keys(types).map((number) => numbered[Number(number)]),
    Object.values(types),
  );
  numbered = [];
}

/** A framework's root listens for everything, on behalf of the whole page. */
const mostTypes = 12;

function listens(element: Element, kind: RegExp): boolean {
  const types = heard.get(element);
  if (!types || types.length > mostTypes || element === document.body || element === document.documentElement)
    return false;
  return types.some((type) => kind.test(type));
}

const presses = /^(click|dblclick|contextmenu|(mouse|pointer)(down|up))$/;

export const takesHover = (element: Element) => listens(element, /^(mouse|pointer)(enter|over)$/);
export const takesDrop = (element: Element) => listens(element, /^(drop|dragover)$/);

export const controls =
  "a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=option]";

/** Whether a listener is there for this element: its own, or that of the list around it. */
export function takesPress(element: Element): boolean {
  if (listens(element, presses)) return !holdsItems(element);
  const parent = element.parentElement;
  if (!parent) return false;
  if (listens(parent, presses) && holdsItems(parent)) return !element.querySelector(controls);
  if (element.localName !== "li" && element.localName !== "td") return false;
  let list: Element | null = parent;
  for (let up = 0; up < 3 && list && !listens(list, presses); up++) list = list.parentElement;
  if (!list || !listens(list, presses) || list.localName === "tr") return false;
  return !(element.localName === "td" ? parent : element).querySelector(controls);
}

function holdsItems(element: Element): boolean {
  const first = element.firstElementChild;
  const second = first?.nextElementSibling;
  if (/^(ul|ol|table|tbody)$/.test(element.localName)) return true;
  if (!first || second?.localName !== first.localName || second.classList[0] !== first.classList[0])
    return false;
  const marked = first.getAttributeNames().some((name) => /^(data-(?!v-)|class$)/.test(name));
  return marked || second.nextElementSibling?.localName === first.localName;
}
