import "./forms.css";
import { useSignal } from "@preact/signals";
import { AppWindow, CircleCheck, FileUp } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { Imported, Profile } from "../api.gen";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { openPopover } from "../controls/popover";
import { Spinner } from "../controls/Spinner";
import { pathOf } from "../link/pickedFile";
import { showFailure } from "../link/run";
import { call, type Outcome } from "../link/socket";
import { activeSpace } from "../link/state";
import { resultOf } from "../link/useAnswer";
import { finish } from "../window/focus";

export async function openImportForm() {
  const space = activeSpace.value;
  const profiles = resultOf(await call("import.list", {})) ?? [];
  openPopover(
    <Dialog label="Import" title={`Import into ${space?.name}`}>
      <ImportForm space={space?.id ?? ""} profiles={profiles} />
    </Dialog>,
  );
}

function ImportForm({ space, profiles }: { space: string; profiles: Profile[] }) {
  const chooser = useRef<HTMLInputElement>(null);
  const reading = useSignal("");
  const outcome = useSignal<Outcome<Imported>>();

  async function bring(name: string, send: () => Promise<Outcome<Imported>>) {
    if (reading.value) return;
    reading.value = name;
    outcome.value = undefined;
    outcome.value = await send();
    reading.value = "";
    if (outcome.value.problem && !chooser.current?.isConnected) showFailure(outcome.value.problem);
  }

  async function importFile(file: File): Promise<Outcome<Imported>> {
    const picked = await pathOf(file);
    return picked.problem ? picked : call("bookmark.import", { space, path: picked.result.path });
  }

  function onChosen({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const file = input.files?.[0];
    input.value = ""; // or the same file could not be chosen again
    if (file) void bring(file.name, () => importFile(file));
  }

  const report = resultOf(outcome.value);
  return (
    <form class="library-form">
      <p class="dialog-text">
        {profiles.length > 0
          ? "Bring a browser’s bookmarks and history. It can stay open, and nothing in it changes."
          : "No Chrome, Edge, Brave or Firefox profile was found. Export your bookmarks, and choose the file."}
      </p>
      <div class="import-sources">
        {profiles.map(({ browser, name, path }) => (
          <button
            key={path}
            type="button"
            class="suggestion"
            title={path}
            data-first
            onClick={() => bring(browser, () => call("import.profile", { space, path }))}
          >
            <AppWindow />
            <span>{browser}</span>
            <span class="suggestion-detail clipped">{name}</span>
          </button>
        ))}
        <button type="button" class="suggestion" data-first onClick={() => chooser.current?.click()}>
          <FileUp />
          <span>Choose a file…</span>
          <span class="suggestion-detail clipped">HTML, Chromium or Arc</span>
        </button>
        <input ref={chooser} type="file" hidden onChange={onChosen} />
      </div>
      <div class="import-report" role="status">
        {reading.value && (
          <>
            <Spinner label="Importing" />
            <p class="clipped">Reading {reading.value}…</p>
          </>
        )}
        {report && (
          <>
            <CircleCheck />
            <p>{report.summary}</p>
          </>
        )}
      </div>
      <Failure problem={outcome.value?.problem} />
      <div class="dialog-actions">
        <Button tone={report ? "primary" : "plain"} onClick={() => finish()}>
          {report ? "Done" : "Close"}
        </Button>
      </div>
    </form>
  );
}
