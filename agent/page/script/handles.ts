// A handle names one element for as long as it lives and keeps its meaning.

import { boxShows, type Scene, sceneOf } from "../../../assets/sight/sight";
import { nameOf } from "./names";
import { fields, inferred, markedRole, pressable, roleOf } from "./roles";
import { identityOf, keepsIdentity, topicOf } from "./rows";
import { tidy } from "./tree";

/** Tells this document from every other, so that an old handle never names a new element. */
export const documentId = crypto.getRandomValues(new Uint32Array(1))[0]?.toString(36) ?? "";

interface Entry {
  handle: string;
  role: string;
  name: string;
  /** What it leads to or says, where the name does not tell. */
  gist: string;
  identity: string[];
  /** What it was about when the model last saw it, and how often only the figures in that have changed. */
  topic: string;
  ticks: number;
}

const entries = new WeakMap<Element, Entry>();
const elements = new Map<string, WeakRef<Element>>();

/** An error that is the model's to act on. */
export class Refusal extends Error {
  override name = "Refusal";
}

/** A refusal that may not hold a moment later. */
export class NotYet extends Error {
  override name = "NotYet";
}

/** Something lies over the element, which may be there only because of where the pointer is. */
export class Covered extends NotYet {
  override name = "Covered";
}

export function handleFor(scene: Scene, role = roleOf(scene), name = nameOf(scene, role)): string {
  const { element } = scene;
  let entry = entries.get(element);
  if (!entry || changeIn(scene, entry, entry.role === role ? name : undefined)) {
    const gist = gistOf(element, role, name);
    const identity = standsAlone(role, gist) ? [] : identityOf(element, name);
    entry = { handle: `${documentId}:${elements.size}`, role, name, gist, identity, topic: "", ticks: 0 };
    entries.set(element, entry);
    elements.set(entry.handle, new WeakRef(element));
  }
  if (telling) retell(element, entry);
  return entry.handle;
}

function standsAlone(role: string, gist: string): boolean {
  return role === "heading" || (role === "link" && !/^#?$|^javascript:/.test(gist));
}

let telling = false;

/** Runs a walk whose lines the model will get. */
export function toTell<T>(walk: () => T): T {
  telling = true;
  try {
    return walk();
  } finally {
    telling = false;
  }
}

const withoutFigures = (text: string) => text.replace(/\d+/g, "#");

/** Takes in an element's topic. Reports whether it is another, and not a clock or a count that keeps changing. */
function retell(element: Element, entry: Entry): boolean {
  const bound =
    pressable.has(entry.role) && entry.identity.length === 0 && !standsAlone(entry.role, entry.gist);
  const [was, now] = [entry.topic, bound ? topicOf(element, entry.name) : ""];
  entry.topic = now;
  if (was === "" || was === now) return false;
  return withoutFigures(was) !== withoutFigures(now) || entry.ticks++ === 0;
}

/** Comes before the first input to an element. It refuses only once for each change. */
export function checkTopic(handle: string): void {
  const element = elementFor(handle);
  const entry = entries.get(element);
  if (entry?.handle === handle && retell(element, entry)) {
    throw new Refusal("the text beside it has changed since you saw it, so it may mean something else");
  }
}

/** A handle that is good for elementFor alone, and is never a ref. */
export function bareHandleFor(element: Element): string {
  const handle = entries.get(element)?.handle ?? `${documentId}:${elements.size}`;
  elements.set(handle, new WeakRef(element));
  return handle;
}

function gistOf(element: Element, role: string, name: string): string {
  if (role === "link") return element.getAttribute("href") ?? "";
  if (name || fields.has(role) || role === "scrollable") return "";
  return tidy([...element.childNodes].map((node) => (node instanceof Text ? node.data : "")).join(""));
}

/** How an element has come to mean something else, or "". */
function changeIn(scene: Scene, entry: Entry, name = nameOf(scene, entry.role)): string {
  const { element } = scene;
  const role = markedRole(element);
  if (name !== entry.name || role !== (inferred.has(entry.role) ? "" : entry.role)) {
    return `it has changed, and is now ${role || entry.role || "text"} ${JSON.stringify(name)}`;
  }
  if (gistOf(element, entry.role, name) !== entry.gist) {
    return role === "link" ? "it now leads somewhere else" : "its text has changed";
  }
  return keepsIdentity(element, name, entry.identity) ? "" : "its row now shows another item";
}

export function elementFor(handle: string): Element {
  const element = elements.get(handle)?.deref();
  if (!element?.isConnected) throw new Refusal("it is no longer on the page");
  return element;
}

/** The element, provided that it can be seen and still means what it did. */
export function resolve(handle: string): Scene {
  const element = elementFor(handle);
  const scene = sceneOf(element);
  if (!scene || !boxShows(scene)) throw new NotYet("it is not visible now");
  const entry = entries.get(element);
  const change = entry && changeIn(scene, entry);
  if (change) throw new Refusal(change);
  if (entry?.handle !== handle) {
    const now = `${entry?.role || "text"} ${JSON.stringify(entry?.name)}`;
    throw new Refusal(`it or its row has changed, and it is now ${now} with another ref`);
  }
  return scene;
}

/** The handle of an element, or of the nearest one around it that has been given one. */
export function handleAround(start: Element | null): string {
  for (let element = start; element; element = element.parentElement) {
    const entry = entries.get(element);
    if (entry) return entry.handle;
  }
  return "";
}
