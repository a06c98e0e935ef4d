import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Problem } from "../api.gen";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { openPopover } from "../controls/popover";
import { pathOf } from "../link/pickedFile";
import { call } from "../link/socket";
import { finish } from "../window/focus";

export function openSpaceImport() {
  openPopover(
    <Dialog label="Import a Space">
      <SpaceImport />
    </Dialog>,
  );
}

function SpaceImport() {
  const chooser = useRef<HTMLInputElement>(null);
  const problem = useSignal<Problem>();
  const working = useSignal(false);

  async function take(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    input.value = "";
    working.value = true;
    const picked = await pathOf(file);
    problem.value = picked.problem ?? (await call("space.import", { path: picked.result.path })).problem;
    working.value = false;
    if (!problem.value && input.isConnected) finish();
  }

  return (
    <form class="setting-list">
      <p class="dialog-text">
        An exported Space becomes a new one, with its tabs, bookmarks, sign-ins and extensions. Import only a
        file that you trust.
      </p>
      <Failure problem={problem.value} />
      <input ref={chooser} type="file" hidden onChange={(event) => take(event.currentTarget)} />
      <div class="dialog-actions">
        <Button
          aria-label="Choose a file"
          tone="primary"
          data-first
          aria-busy={working.value}
          onClick={() => working.value || chooser.current?.click()}
        >
          {working.value ? "Importing…" : "Choose a file…"}
        </Button>
      </div>
    </form>
  );
}
