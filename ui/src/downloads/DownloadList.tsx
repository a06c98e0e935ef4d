import "../controls/ItemList.css";
import "./Downloads.css";
import { ArrowDownToLine, File, FileX, FolderOpen, RotateCw, ShieldAlert, Trash2, X } from "lucide-preact";
import type { Download } from "../api.gen";
import { arrowThrough } from "../controls/arrows";
import { Button, IconButton } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { openPopover } from "../controls/popover";
import { run } from "../link/run";
import { activeSpace, downloads } from "../link/state";
import { finish } from "../window/focus";
import { lookedAt } from "./DownloadIndicator";
import { isHeld, isRunning, status } from "./status";

export function openDownloads() {
  lookedAt.value = Date.now();
  openPopover(<DownloadList />);
}

function DownloadList() {
  const all = downloads.value;
  return (
    <Dialog label="Downloads" title={`Downloads in ${activeSpace.value?.name}`}>
      {all.length === 0 ? (
        <p class="dialog-text">Files that you download in this Space are listed here.</p>
      ) : (
        <ul class="item-list" onKeyDown={arrowThrough(".item-main")}>
          {all.map((download, place) => (
            <Row key={download.id} download={download} first={place === 0} />
          ))}
        </ul>
      )}
      {!all.every(isRunning) && (
        <div class="dialog-actions">
          <Button onClick={() => finish(() => run("download.clear", {}))}>Clear list</Button>
        </div>
      )}
    </Dialog>
  );
}

function Row({ download, first }: { download: Download; first: boolean }) {
  const { name, state, received, total } = download;
  const ref = { download: download.id };
  const running = isRunning(download);
  const done = state === "done";
  const Icon = running ? ArrowDownToLine : done ? File : FileX;

  function forget(event: MouseEvent & { currentTarget: HTMLElement }) {
    event.currentTarget.closest<HTMLElement>("[role=dialog]")?.focus();
    void run("download.forget", ref);
  }

  return (
    <li>
      <button
        type="button"
        class="item-main"
        title={download.path ?? name}
        aria-disabled={!done}
        data-first={first || undefined}
        onClick={() => done && finish(() => run("download.open", ref))}
      >
        <Icon />
        <span>
          <span class="clipped">{name}</span>
          {running && total > 0 && <progress class="download-bar" aria-hidden value={received} max={total} />}
          <small class={state === "failed" ? "clipped download-failed" : "clipped"}>{status(download)}</small>
        </span>
      </button>
      {isHeld(download) && (
        <IconButton
          icon={ShieldAlert}
          label={`Review ${name}`}
          onClick={() => finish(() => run("download.review", {}))}
        />
      )}
      {done && (
        <IconButton
          icon={FolderOpen}
          label={`Show ${name} in its folder`}
          onClick={() => finish(() => run("download.reveal", ref))}
        />
      )}
      {!running && !done && download.url && (
        <IconButton icon={RotateCw} label={`Retry ${name}`} onClick={() => run("download.retry", ref)} />
      )}
      {/* One button, so that it keeps the focus when the download ends. */}
      <IconButton
        key="last"
        icon={running ? X : Trash2}
        label={running ? `Cancel ${name}` : `Take ${name} off the list`}
        onClick={running ? () => run("download.cancel", ref) : forget}
      />
    </li>
  );
}
