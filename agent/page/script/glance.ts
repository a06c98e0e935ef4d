// The parts of a large page that a reply is about.

import { contains } from "../../../assets/sight/census";
import type { Changes } from "./changes";
import type { Scope } from "./outline";
import { keeping, pathsTo } from "./search";

const room = 400_000;
let glanced = new WeakSet<Element>();

function isNear(element: Element): boolean {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height === 0 || (bottom > -innerHeight / 4 && top < innerHeight * 1.25);
}

/** Before an action: all of a small page, and of a large one what is near the view. */
export function before(large: boolean): Scope {
  glanced = new WeakSet();
  const keep = (element: Element) => isNear(element) && glanced.add(element) !== undefined;
  return large ? { room, keep } : { room };
}

/** After it: that again, with what is near the view now and what the action added. */
export function after(large: boolean, changes: Changes): Scope {
  const isNew = keeping(changes.added);
  const paths = new Set([...pathsTo([...changes.altered, ...changes.reworded]), ...changes.reworded]);
  const keep = (element: Element) =>
    isNew(element) || glanced.has(element) || paths.has(element) || isNear(element);
  return large ? { room, keep } : { room };
}

/** What the address's fragment points at, and what follows it; undefined if that is at the top anyway. */
export function fromFragment(): Scope["keep"] {
  const target = document.querySelector(":target");
  if (!target || scrollY < innerHeight) return undefined;
  return (element) =>
    contains(element, target) ||
    element.getRootNode() !== document ||
    (target.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING) > 0;
}
