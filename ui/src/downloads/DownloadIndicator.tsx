import "./Downloads.css";
import { signal } from "@preact/signals";
import { Download } from "lucide-preact";
import { IconButton } from "../controls/Button";
import { run } from "../link/run";
import { downloads } from "../link/state";
import { isRunning } from "./status";

/** Downloads that began after this have not been looked at. */
export const lookedAt = signal(Date.now());

/** In the toolbar while the Space has downloads, with the progress of those that are running. */
export function DownloadIndicator() {
  if (downloads.value.length === 0) return null;
  const running = downloads.value.filter(isRunning);
  const unseen = downloads.value.filter(({ started }) => Date.parse(started) > lookedAt.value);
  const count = new Set([...running, ...unseen]).size;
  const measured = running.filter(({ total }) => total > 0);
  const sum = (field: "received" | "total") => measured.reduce((bytes, each) => bytes + each[field], 0);
  return (
    <IconButton
      icon={Download}
      label="Show downloads"
      keysOf="download.show"
      aria-haspopup="dialog"
      class={count > 0 ? "download-indicator fresh" : "download-indicator"}
      aria-description={count > 0 ? `${running.length} running, ${unseen.length} new` : undefined}
      onClick={() => run("download.show", {})}
    >
      {count > 0 && <span class="toolbar-badge">{count}</span>}
      {running.length > 0 && (
        <progress class="download-bar" aria-hidden value={sum("received")} max={sum("total") || 1} />
      )}
    </IconButton>
  );
}
