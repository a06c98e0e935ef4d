import { call } from "../link/socket";

const firstPaint = new Promise<void>((resolve) => {
  new PerformanceObserver((entries) => {
    if (entries.getEntriesByName("first-contentful-paint").length > 0) resolve();
  }).observe({ type: "paint", buffered: true });
});

let reported = false;

/** Follows a state's arrival. Go holds back typed keys until the first one is drawn. */
export async function reportPaint() {
  if (reported) return;
  reported = true;
  await Promise.all([firstPaint, new Promise(requestAnimationFrame)]);
  void call("chrome.painted", {});
}
