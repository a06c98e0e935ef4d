// Files that go into a page, and come out of it.

import { queryAll, rootOf } from "../../../assets/sight/census";
import type { Scene } from "../../../assets/sight/sight";
import { Refusal, resolve } from "./handles";
import { isDisabled, markedRole } from "./roles";
import { contentsOf } from "./states";
import { partsOf, textOf } from "./tree";

/** The file input that an element is, labels or holds; null if only a click can tell. */
export function fileInput(handle: string): Element | null {
  const { element } = resolve(handle);
  const inner = (rootOf(element) ?? element).querySelectorAll("input[type=file]");
  const input = [element, element.closest("label")?.control, inner.length === 1 ? inner[0] : null].find(
    (candidate) => candidate?.matches("input[type=file]"),
  );
  if (isDisabled(input ?? element)) throw new Refusal("it is disabled");
  return input ?? null;
}

export function takesMany(handle: string): boolean {
  return fileInput(handle)?.hasAttribute("multiple") === true;
}

/** The address of the PDF that an element shows, or "". */
export function pdfIn(element: Element): string {
  if (!element.matches("embed, object, iframe")) return "";
  const address = addressIn(element);
  const type = (element as HTMLIFrameElement).contentDocument?.contentType ?? element.getAttribute("type");
  const isPdf = type
    ? type === "application/pdf"
    : /^blob:|^data:application\/pdf|\.pdf($|[?#])/i.test(address);
  return isPdf && /^(https?|blob|data):/.test(address) ? address : "";
}

/** What an element links to or shows. Without one, the page itself or the one PDF in it. */
export function sourceOf(handle: string): { url: string; name?: string | undefined } {
  if (!handle) {
    const embedded = queryAll("embed, object, iframe").filter(pdfIn);
    const only = document.contentType === "text/html" && embedded.length === 1 ? embedded[0] : undefined;
    return { url: only ? addressIn(only) : location.href };
  }
  const { element } = resolve(handle);
  const address = addressIn(element.closest("a[href]") ?? element);
  if (!/^(https?|blob|data):/.test(address))
    throw new Refusal("it has no address; if it starts a download, click it");
  return { url: address, name: element.closest("a")?.download };
}

function addressIn(element: Element): string {
  if (element instanceof HTMLAnchorElement) return element.href;
  if (element instanceof HTMLObjectElement) return element.data;
  const { currentSrc, src } = element as HTMLImageElement;
  return currentSrc || src || "";
}

export interface Fetched {
  type: string;
  disposition: string;
  url: string;
  size: number;
}

let body: Blob | undefined;

/** Loads an address as the page would, with its cookies. Null if the browser keeps the answer from the page. */
export async function load(address: string): Promise<Fetched | null> {
  const answer = await fetch(address, { cache: "force-cache" }).catch(() => null);
  if (!answer) return null;
  if (!answer.ok) throw new Refusal(`its address answered ${answer.status}`);
  body = await answer.blob();
  const url = answer.url.startsWith("http") ? answer.url : "";
  return {
    type: body.type,
    disposition: answer.headers.get("content-disposition") ?? "",
    url,
    size: body.size,
  };
}

export function loaded(): Blob | undefined {
  return body;
}

/** The visible cells of a table, a grid or a list. */
export function cellsOf(handle: string): string[][] {
  const scene = resolve(handle);
  const table = within(scene, /^row$/).map((row) => within(row, /cell$|header$/).map(cellText));
  return table.length > 0 ? table : within(scene, /^(listitem|option)$/).map((item) => [textOf(item)]);
}

function cellText(cell: Scene): string {
  const field = within(cell, /^(textbox|spinbutton|combobox)$/)[0];
  return field ? contentsOf(field) : textOf(cell);
}

function within(scene: Scene, role: RegExp): Scene[] {
  return partsOf(scene).flatMap((part) => {
    if (typeof part === "string") return [];
    return role.test(markedRole(part.element)) ? [part] : within(part, role);
  });
}
