import type { Download } from "../api.gen";

const units = ["B", "kB", "MB", "GB", "TB"];

function size(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length - 1);
  const amount = bytes / 1000 ** power;
  return `${amount.toFixed(power > 0 && amount < 100 ? 1 : 0)} ${units[power]}`;
}

export function isRunning({ state }: Download): boolean {
  return state === "running";
}

/** All of it has arrived, so Chromium is checking it, or wants to be told to keep it. */
export function isHeld(download: Download): boolean {
  return isRunning(download) && download.total > 0 && download.received >= download.total;
}

function progress(download: Download): string {
  const { state, received, total } = download;
  if (isHeld(download)) return "Held by Chromium: review to keep it";
  if (state === "running") return total > 0 ? `${size(received)} of ${size(total)}` : size(received);
  if (state === "done") return size(received);
  return state === "cancelled" ? "Cancelled" : "Did not finish";
}

export function status(download: Download): string {
  return [progress(download), URL.parse(download.url ?? "")?.host].filter(Boolean).join(" · ");
}
