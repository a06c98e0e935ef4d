// Whether a text that is drawn can be read: its size, its colour, and what is over it.

import { contains, parentOf } from "../../../assets/sight/census";
import { alike, type Colour, colourOf, filtered, over } from "../../../assets/sight/colour";
import { displayOf } from "../../../assets/sight/faces";
import { hasPaintBehind, isBuried, layerUnder } from "../../../assets/sight/layers";
import { forThisCall } from "../../../assets/sight/moment";
import { meets } from "../../../assets/sight/reach";
import { faint, type Scene, sceneOf } from "../../../assets/sight/sight";
import { cut } from "./cut";
import { sensitiveFields } from "./secrets";

const range = new Range();
const smallestLine = 4;
/** An ellipsis tells a person that there is more, and roughly what. */
const pastEllipsis = 120;

/** A control is walked for its name, and again for what is in it. */
const judged = new WeakMap<Scene, Map<Text, string>>();

/** As much of a text as can be read. */
export function readablePart(text: Text, scene: Scene): string {
  const known = judged.get(scene) ?? new Map<Text, string>();
  const part = known.get(text) ?? judge(text, scene);
  judged.set(scene, known.set(text, part));
  return part;
}

/** Where a page draws the digits of a PIN or a one-time code. */
const veiled = forThisCall(() => sensitiveFields().flatMap((field) => displayOf(field) ?? []));

function judge(text: Text, scene: Scene): string {
  if (!scene.visible || veiled().some((display) => contains(display, scene.element))) return " ";
  range.selectNodeContents(text);
  const box = range.getBoundingClientRect();
  const { element, style, inside } = scene;
  if (box.height < smallestLine || !meets(box, inside) || style.contentVisibility === "hidden") return " ";
  if (element instanceof HTMLDetailsElement && !element.open) return " ";
  if (style.getPropertyValue("-webkit-text-security") !== "none") return "••••••";
  // A control's name counts under a cover, so that a refusal can name both.
  const covered = isBuried(element, box, scene.sunk) || isUnderOwnLid(scene, box);
  if (covered && !element.closest("a, button, label, [role]:not([role=main])")) return " ";
  if (!standsOut(scene, box)) return " ";
  return box.right > inside.right + 1 || box.bottom > inside.bottom + smallestLine
    ? startInReach(text, scene)
    : text.data;
}

function startInReach(text: Text, scene: Scene): string {
  let [shown, hidden] = [0, text.length + 1];
  while (hidden - shown > 1) {
    const middle = (shown + hidden) >> 1;
    range.setStart(text, middle - 1);
    if (meets(range.getBoundingClientRect(), scene.inside)) shown = middle;
    else hidden = middle;
  }
  let clipper: Scene | undefined = scene;
  while (clipper && !clipper.clips) clipper = clipper.outer;
  const says = clipper && (clipper.style.textOverflow !== "clip" || clipper.style.webkitLineClamp !== "none");
  const size = shown + (says ? pastEllipsis : 0);
  return text.data.slice(size).trim() ? `${cut(text.data, size).trimEnd()}… ` : text.data.slice(0, size);
}

/** An opaque ::before or ::after that is laid over the element's own text. */
function isUnderOwnLid({ element, style }: Scene, box: DOMRect): boolean {
  return (
    style.position !== "static" &&
    ["::before", "::after"].some((pseudo) => {
      const lid = getComputedStyle(element, pseudo);
      if (lid.content === "none" || lid.position !== "absolute" || Number(lid.zIndex) < 0) return false;
      const solid = colourOf(lid.backgroundColor)[3] === 1 && lid.opacity === "1" && lid.transform === "none";
      const from = (side: string) => Math.abs(Number.parseFloat(side)) <= 1;
      const spans =
        Number.parseFloat(lid.width) >= box.width - 1 && Number.parseFloat(lid.height) >= box.height - 2;
      return (
        solid &&
        spans &&
        from(lid.left) &&
        from(lid.top) &&
        lid.visibility === "visible" &&
        lid.display !== "none"
      );
    })
  );
}

/** Whether an element's letters differ from what is behind them. */
export function standsOut(scene: Scene, box: DOMRect): boolean {
  const ink = inkOf(scene);
  if (!ink) return true;
  const backdrop = backdropAt(scene, box);
  const inked = ink[3] * scene.opacity >= faint;
  if (inked && !(backdrop && alike(over(ink, backdrop, scene.opacity), backdrop))) return true;
  return isOutlined(scene) || (inked && hasPaintBehind(scene.element, box, ink));
}

function backdropAt(scene: Scene, box: DOMRect): Colour | null {
  const [, fill, spread] = /^(\w+\([^)]*\)) 0px 0px \S+ ([\d.]+)px inset$/.exec(scene.style.boxShadow) ?? [];
  if (fill && Number(spread) >= box.height / 2) return colourOf(fill)[3] === 1 ? colourOf(fill) : null;
  const layer = layerUnder(scene.element, box);
  const around = layer && parentOf(layer);
  // Unless something between them has a background of its own, the layer is what shows behind the text.
  return layer && around && sceneOf(around)?.backdrop === scene.backdrop
    ? (sceneOf(layer)?.backdrop ?? null)
    : scene.backdrop;
}

export function inkOf({ element, style, filter }: Scene): Colour | null {
  if (!(element instanceof SVGElement)) return filtered(style.webkitTextFillColor, filter);
  if (style.fill.startsWith("url") || style.stroke !== "none") return null;
  const [r, g, b, a] = filtered(style.fill === "none" ? "rgba(0, 0, 0, 0)" : style.fill, filter);
  return [r, g, b, a * Number(style.fillOpacity)];
}

/** Whether letters are drawn by a shadow, a stroke or a background that is cut to them. */
function isOutlined(scene: Scene): boolean {
  const { style, backdrop } = scene;
  const stands = (css: string | undefined) =>
    css !== undefined && colourOf(css)[3] >= faint && !(backdrop && alike(colourOf(css), backdrop));
  if (stands(/\w+\([^)]*\)/.exec(style.textShadow)?.[0])) return true;
  if (style.webkitTextStrokeWidth !== "0px" && stands(style.webkitTextStrokeColor)) return true;
  for (let at: Scene | undefined = scene; at; at = at.outer)
    if (at.style.backgroundClip === "text") return true;
  return false;
}
