import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Problem, TabFolder } from "../api.gen";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { openPopover } from "../controls/popover";
import { call, type Outcome } from "../link/socket";
import { activeTab, folders } from "../link/state";
import { finish } from "../window/focus";

/** With no tabs named, the folder is for the selected ones, or else the active one. */
export function openNewFolderForm(tabs?: string[]) {
  openPopover(
    <Dialog label="New folder">
      <FolderForm name="" verb="Create folder" save={(name) => call("folder.new", { name, tabs })} />
    </Dialog>,
  );
}

export function openRenameFolderForm(
  folder = folders.value.find(({ id }) => id === activeTab.value?.folder),
) {
  if (!folder) return;
  const save = (name: string) => call("folder.rename", { name, folder: folder.id });
  openPopover(
    <Dialog label="Rename folder">
      <FolderForm name={folder.name} verb="Save" save={save} />
    </Dialog>,
  );
}

interface Props {
  name: string;
  verb: string;
  save: (name: string) => Promise<Outcome<TabFolder>>;
}

function FolderForm({ name, verb, save }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const problem = useSignal<Problem>();

  async function submit() {
    problem.value = (await save(input.current?.value ?? "")).problem;
    if (!problem.value && input.current?.isConnected) finish();
  }

  return (
    <form class="space-form" onSubmit={submit}>
      <div class="space-form-name">
        <input
          ref={input}
          type="text"
          aria-label="Name"
          placeholder="Name"
          autocomplete="off"
          spellcheck={false}
          dir="auto"
          data-first
          defaultValue={name}
        />
      </div>
      <Failure problem={problem.value} />
      <div class="dialog-actions">
        <Button aria-label="Cancel" onClick={() => finish()}>
          Cancel
        </Button>
        <Button type="submit" tone="primary" aria-label={verb}>
          {verb}
        </Button>
      </div>
    </form>
  );
}
