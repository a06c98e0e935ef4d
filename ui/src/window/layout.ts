// The page is another window, laid over the stage. Go needs to know where that is, and where the
// chrome has drawn over it.
import { effect } from "@preact/signals";
import type { Box, Layout } from "../api.gen";
import { call, connected } from "../link/socket";

let reported = "";
const resizes = new ResizeObserver(report);
let observed: Element[] = [];

export function reportLayout() {
  new MutationObserver(report).observe(document.body, { subtree: true, childList: true, attributes: true });
  addEventListener("resize", report);
  watchScale();
  effect(() => {
    reported = "";
    if (connected.value) report();
  });
}

function watchScale() {
  const changed = () => {
    report();
    watchScale();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}

function report() {
  const stage = document.querySelector("[data-stage]");
  if (!stage) return;
  const overlays = [...document.querySelectorAll("[data-overlay]")];
  const grips = [...document.querySelectorAll<HTMLElement>("[data-grip]")];
  const sides = [...document.querySelectorAll("[data-side]")];
  observe([stage, ...sides, ...overlays, ...grips]);

  const covered = overlays.map(boxOf);
  const layout: Layout = {
    scale: devicePixelRatio,
    width: innerWidth,
    height: innerHeight,
    page: boxOf(stage),
    sides: sides.map(boxOf),
    overlays: covered,
    // A grip under an overlay would take the presses that are meant for the overlay.
    grips: grips
      .map((grip) => ({ ...boxOf(grip), action: grip.dataset.grip ?? "" }))
      .filter((grip) => grip.width > 0 && grip.height > 0 && !covered.some((box) => overlap(box, grip))),
  };
  const json = JSON.stringify(layout);
  if (json === reported) return;
  reported = json;
  void call("chrome.layout", layout);
}

// Observing an element fires the observer once, so only newcomers are added.
function observe(elements: Element[]) {
  for (const element of observed) if (!elements.includes(element)) resizes.unobserve(element);
  for (const element of elements) if (!observed.includes(element)) resizes.observe(element);
  observed = elements;
}

function boxOf(element: Element): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height, radius: Number.parseFloat(getComputedStyle(element).borderTopLeftRadius) };
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
