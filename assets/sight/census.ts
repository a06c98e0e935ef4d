// The document as a whole: its shadow roots, open and closed, and its size.

/** A document with more elements than this is never walked whole unless the call needs all of it. */
const mostForSmall = 3000;

const closedRoots = new WeakMap<Element, ShadowRoot>();
const asked = new WeakSet<Element>();

export function rootOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element);
}

export function parentOf(node: Element | Text): Element | null {
  const parent = node.parentElement;
  if (!parent) return node.parentNode instanceof ShadowRoot ? node.parentNode.host : null;
  const slots = closedRoots.get(parent)?.querySelectorAll("slot");
  return (
    node.assignedSlot ?? (slots && [...slots].find((slot) => slot.assignedNodes().includes(node))) ?? parent
  );
}

/** A form's `children` is its field of that name, if it has one. */
export function childrenOf(element: Element): Element[] {
  return [...Reflect.get(Element.prototype, "children", element)];
}

export function contains(outer: Element, inner: Element | null): boolean {
  for (let at = inner; at; at = parentOf(at)) if (at === outer) return true;
  return false;
}

interface Census {
  roots: (Document | ShadowRoot)[];
  elements: Element[];
}

let latest: Census | undefined;
const changes = new MutationObserver(recount);

export function recount(): void {
  latest = undefined;
  changes.disconnect();
}

/** The same object until the document changes, so that what is worked out from it can be kept. */
export function census(): Census {
  if (changes.takeRecords().length > 0) recount();
  if (latest) return latest;
  latest = { roots: [document], elements: [] };
  for (const root of latest.roots) {
    changes.observe(root, { subtree: true, childList: true, attributeFilter: ["class", "style"] });
    const all = root.querySelectorAll("*");
    // An iterator takes three times as long.
    for (let i = 0, count = all.length; i < count; i++) {
      const element = all[i] as Element;
      latest.elements.push(element);
      const inner = rootOf(element);
      if (inner) latest.roots.push(inner);
    }
  }
  return latest;
}

export function isLarge(): boolean {
  return census().elements.length > mostForSmall;
}

/** The matches in every shadow root too. */
export function queryAll<E extends Element = Element>(selector: string): E[] {
  return census().roots.flatMap((root) => [...root.querySelectorAll<E>(selector)]);
}

const mayHost = /^(div|span|p|section|article|aside|header|footer|main|nav|blockquote|body|h\d)$/;
const suspectsOf = new WeakMap<Census, Element[]>();

/** Elements that may have a closed root, which only DevTools can tell. */
export function possibleHosts(): Element[] {
  const now = census();
  const fresh: Element[] = [];
  let suspects = suspectsOf.get(now);
  if (!suspects) {
    suspects = [];
    const large = isLarge();
    for (const element of now.elements) {
      const tag = element.localName;
      if (
        tag.includes("-") ||
        (!element.firstElementChild && tag === "div" && !element.textContent?.trim())
      ) {
        suspects.push(element);
      } else if (!large && !asked.has(element) && mayHost.test(tag)) {
        fresh.push(element);
      }
    }
    suspectsOf.set(now, suspects);
  }
  // A root can be attached at any time, and no observer hears of it.
  const known = new Set<Node>(now.roots);
  if (suspects.some((element) => element.shadowRoot && !known.has(element.shadowRoot))) recount();
  const again = suspects.length <= 200;
  const hosts = [...fresh, ...suspects.filter((element) => again || !asked.has(element))];
  for (const host of hosts) asked.add(host);
  return hosts.filter((host) => !rootOf(host));
}

export function addClosedRoots(roots: (ShadowRoot | undefined)[]): void {
  for (const root of roots) if (root) closedRoots.set(root.host, root);
  recount();
}

export function focused(): Element | null {
  let element = document.activeElement;
  while (element && rootOf(element)?.activeElement) element = rootOf(element)?.activeElement ?? null;
  return element;
}
