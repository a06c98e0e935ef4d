// Finds text in a huge page without working out how all of it looks: the raw text says where to look.

import { census, isLarge, parentOf, queryAll } from "../../../assets/sight/census";
import { labellers } from "./names";
import type { Scope } from "./outline";
import { markedRole } from "./roles";
import { rows } from "./rows";

const mostCandidates = 300;
const mostInRow = 150;

export function searchScope(text: string, role: string): Scope {
  const letters = [...text.replace(/\s/g, "")].map(patternFor);
  const sought = new RegExp(letters.join("[\\s\\u00ad\\u200b]*"), "iu");
  const room = Number.POSITIVE_INFINITY;
  if (!isLarge()) return { room, sought };

  const whole = new RegExp(`^\\s*${sought.source}\\s*$`, "iu");
  const all = candidates(sought).filter((element) => !role || isWithin(element, role));
  const { exact = [], loose = [] } = Object.groupBy(all, (element) =>
    whole.test(element.ariaLabel ?? element.textContent ?? "") ? "exact" : "loose",
  );
  const chosen: Element[] = [];
  for (const element of [...exact, ...loose]) {
    if (chosen.length >= mostCandidates) break;
    if (element.checkVisibility() || !element.matches(":not(option, slot, input)")) chosen.push(element);
  }
  const shown = chosen.map(surroundings);
  const headings = queryAll("h1, h2, h3, h4, [role=heading]").slice(0, 1000);
  return { room, sought, keep: keeping([...shown, ...headings, ...queryAll("iframe, frame")]) };
}

/** Typographers' quotes and dashes match the plain ones, as they do in Go. */
function patternFor(letter: string): string {
  const kin = ["-‐‑–—", "'‘’", '"“”'].find((letters) => letters.includes(letter));
  return kin ? `[${kin}]` : letter.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&");
}

/** The innermost elements whose text, label or value matches. */
function candidates(sought: RegExp): Element[] {
  const found: Element[] = [];
  const descend = (parent: Element | ShadowRoot) => {
    let deeper = false;
    for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
      if (!sought.test(child.textContent ?? "")) continue;
      deeper = true;
      descend(child);
    }
    const own =
      !deeper || [...parent.childNodes].some((node) => node instanceof Text && sought.test(node.data));
    if (own) found.push(parent instanceof ShadowRoot ? parent.host : parent);
  };
  for (const root of census().roots) {
    const top = root instanceof Document ? root.documentElement : root;
    if (sought.test(top.textContent ?? "")) descend(top);
  }
  for (const element of queryAll("[aria-label], [aria-labelledby], [title], [alt], input, textarea")) {
    const texts = ["aria-label", "title", "alt", "placeholder"].map((name) => element.getAttribute(name));
    texts.push((element as HTMLInputElement).value, ...labellers(element).map((label) => label.textContent));
    if (texts.some((text) => text && sought.test(text))) found.push(element);
  }
  return found.flatMap((element) => [element, element.closest("label")?.control ?? []].flat());
}

function isWithin(element: Element, role: string): boolean {
  if (/^(text|option|.*able|dropzone)$/.test(role)) return true;
  for (let at: Element | null = element; at; at = parentOf(at)) if (markedRole(at) === role) return true;
  return false;
}

/** An element's row, or failing that the most around it that is still small. */
function surroundings(element: Element): Element {
  let around = element;
  for (let at = parentOf(element), up = 0; at && up < 5 && !around.matches(rows); at = parentOf(at), up++) {
    if (at.childElementCount > mostInRow || at.getElementsByTagName("*").length > mostInRow) break;
    around = at;
  }
  return around;
}

/** Lets a walk reach these elements, and all that is in them. */
export function keeping(elements: Iterable<Element>): (element: Element) => boolean {
  const whole = new Set(elements);
  const paths = pathsTo(whole);
  return (element) => {
    const parent = parentOf(element);
    if (parent && whole.has(parent)) whole.add(element);
    return whole.has(element) || paths.has(element);
  };
}

export function pathsTo(elements: Iterable<Element>): Set<Element> {
  const paths = new Set<Element>();
  for (const element of elements) {
    for (let at = parentOf(element); at && !paths.has(at); at = parentOf(at)) paths.add(at);
  }
  return paths;
}
