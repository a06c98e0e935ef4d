// A handle names one element for as long as it lives and keeps its meaning.

import { nameOf, roleOf } from "./roles";
import { type Branch, look } from "./tree";

/** Tells this document from every other, so that an old handle never names a new element. */
export const documentId = crypto.getRandomValues(new Uint32Array(2)).join("");

interface Entry {
  handle: string;
  meaning: string;
}

const entries = new WeakMap<Element, Entry>();
const elements = new Map<string, WeakRef<Element>>();

/** An error that is the model's to act on. */
export class Refusal extends Error {
  override name = "Refusal";
}

export function handleFor(element: Element, role: string, name: string): string {
  const meaning = meaningOf(role, name);
  let entry = entries.get(element);
  if (entry?.meaning !== meaning) {
    entry = { handle: `${documentId}:${elements.size}`, meaning };
    entries.set(element, entry);
    elements.set(entry.handle, new WeakRef(element));
  }
  return entry.handle;
}

function meaningOf(role: string, name: string): string {
  return `${role} ${JSON.stringify(name)}`;
}

export function elementFor(handle: string): Element {
  const element = elements.get(handle)?.deref();
  if (!element?.isConnected) throw new Refusal("it is no longer on the page");
  return element;
}

/** The element, provided that it can be seen and still means what it did. */
export function resolve(handle: string): Branch {
  const element = elementFor(handle);
  const branch = look(element);
  if (branch?.style.visibility !== "visible") throw new Refusal("it is not visible now");
  const role = roleOf(branch);
  const meaning = meaningOf(role, nameOf(branch, role));
  const entry = entries.get(element);
  if (entry?.handle !== handle || entry.meaning !== meaning)
    throw new Refusal(`it has changed, and is now ${meaning}`);
  return branch;
}
