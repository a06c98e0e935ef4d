import "../controls/ItemList.css";
import "./ExtensionList.css";
import { useSignal } from "@preact/signals";
import { Info, Puzzle, Settings2, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Extension, Problem } from "../api.gen";
import { arrowThrough } from "../controls/arrows";
import { Button, IconButton } from "../controls/Button";
import { confirmFirst } from "../controls/Confirm";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { openPopover } from "../controls/popover";
import { run } from "../link/run";
import { call } from "../link/socket";
import { activeSpace } from "../link/state";
import { finish } from "../window/focus";

/** Resolves once the list is in, so that the keys typed meanwhile find it. */
export function openExtensions(): Promise<void> {
  return new Promise((listed) => openPopover(<ExtensionList listed={listed} />));
}

function ExtensionList({ listed }: { listed: () => void }) {
  const all = useSignal<Extension[]>();
  const problem = useSignal<Problem>();
  const folder = useSignal("");
  const list = useRef<HTMLUListElement>(null);
  const field = useRef<HTMLInputElement>(null);

  async function refresh(after?: { problem?: Problem }) {
    const outcome = await call("extension.list", {});
    all.value = outcome.problem ? undefined : outcome.result;
    problem.value = after?.problem ?? outcome.problem;
  }

  async function load(event: SubmitEvent) {
    event.preventDefault();
    const outcome = await call("extension.load", { folder: folder.value });
    if (!outcome.problem) folder.value = "";
    await refresh(outcome);
  }

  async function toggle({ id, enabled }: Extension) {
    await refresh(await call(enabled ? "extension.disable" : "extension.enable", { extension: id }));
  }

  const answered = Boolean(all.value ?? problem.value);
  useLayoutEffect(() => {
    if (!answered) {
      void refresh();
      return listed;
    }
    (list.current?.querySelector<HTMLElement>(".item-main") ?? field.current)?.focus();
    return undefined;
  }, [answered]);

  return (
    <Dialog label="Extensions" title={`Extensions in ${activeSpace.value?.name}`} wide>
      {!answered && <p class="dialog-text">Asking Chromium…</p>}
      {all.value?.length === 0 && (
        <p class="dialog-text">This Space has no extensions. One that you add here runs in no other Space.</p>
      )}
      {Boolean(all.value?.length) && (
        <ul ref={list} class="item-list" onKeyDown={arrowThrough(".item-main")}>
          {all.value?.map((extension) => (
            <Row key={extension.id} extension={extension} toggle={() => toggle(extension)} />
          ))}
        </ul>
      )}
      {all.value && (
        <form class="extension-form" onSubmit={load}>
          <input
            ref={field}
            type="text"
            aria-label="Folder of an unpacked extension"
            placeholder="Folder of an unpacked extension, such as ~/code/my-extension"
            autocomplete="off"
            spellcheck={false}
            value={folder.value}
            onInput={(event) => {
              folder.value = event.currentTarget.value;
            }}
          />
          <Button type="submit">Load</Button>
          <Button tone="primary" onClick={() => finish(() => run("extension.store", {}))}>
            Web Store
          </Button>
        </form>
      )}
      <Failure problem={problem.value} />
    </Dialog>
  );
}

function Row({ extension, toggle }: { extension: Extension; toggle: () => void }) {
  const { name, version, description, enabled, folder, options, icon } = extension;
  const ref = { extension: extension.id };

  function remove() {
    const confirmed = () => run("extension.remove", ref);
    if (!folder) return finish(confirmed); // Chromium asks
    const consequence = "It stops running in this Space. Its folder stays as it is.";
    confirmFirst({ action: "Remove extension", title: `Remove ${name}?`, consequence, confirmed });
  }

  return (
    <li>
      <button
        type="button"
        class="item-main"
        title={folder}
        aria-disabled={!enabled}
        onClick={() => enabled && finish(() => run("extension.press", ref))}
      >
        {icon ? <img class="extension-icon" src={icon} alt="" /> : <Puzzle />}
        <span>
          <span class="clipped">{name}</span>
          <small class="clipped">{[version, description || folder].filter(Boolean).join(" · ")}</small>
        </span>
      </button>
      {options && (
        <IconButton
          icon={Settings2}
          label={`Options of ${name}`}
          onClick={() => finish(() => run("extension.options", ref))}
        />
      )}
      {(enabled || !folder) && (
        <IconButton
          icon={Info}
          label={`Details of ${name}`}
          onClick={() => finish(() => run("extension.details", ref))}
        />
      )}
      <IconButton icon={Trash2} label={`Remove ${name}`} onClick={remove} />
      <button
        type="button"
        class="extension-switch"
        role="switch"
        aria-label={`Run ${name}`}
        aria-checked={enabled}
        onClick={toggle}
      />
    </li>
  );
}
