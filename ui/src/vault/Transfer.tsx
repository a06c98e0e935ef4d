import "./vault.css";
import { useSignal } from "@preact/signals";
import { CircleCheck, TriangleAlert } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ExportedLogins, Remark, Report } from "../api.gen";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { Field } from "../controls/Field";
import { openPopover } from "../controls/popover";
import { Spinner } from "../controls/Spinner";
import { useSubmit } from "../library/useSubmit";
import { pathOf } from "../link/pickedFile";
import { call } from "../link/socket";
import { activeSpace, vault } from "../link/state";
import { resultOf } from "../link/useAnswer";
import { finish } from "../window/focus";
import { focusFirst } from "./focusFirst";
import { Gate } from "./Gate";

const mostRemarks = 200;

interface Props {
  space: string;
  done: () => void;
}

function opening(Form: typeof ImportLogins) {
  return () => {
    const space = activeSpace.value;
    openPopover(
      <Dialog label="Passwords" title={`Passwords of ${space?.name}`}>
        <Gate>
          <Form space={space?.id ?? ""} done={() => finish()} />
        </Gate>
      </Dialog>,
    );
  };
}

export const openLoginImport = opening(ImportLogins);
export const openLoginExport = opening(ExportLogins);

export function ImportLogins({ space, done }: Props) {
  const chooser = useRef<HTMLInputElement>(null);
  const report = useSignal<Report>();
  const { form, problem, busy, submit } = useSubmit(() => {});

  async function bring(file: File) {
    report.value = undefined;
    const picked = await pathOf(file);
    const outcome = picked.problem ? picked : await call("vault.import", { space, path: picked.result.path });
    report.value = resultOf(outcome);
    return outcome;
  }

  function onChosen({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const file = input.files?.[0];
    input.value = ""; // or the same file could not be chosen again
    if (file) void submit(() => bring(file));
  }

  return (
    <form ref={form} class="library-form">
      <h3>Import</h3>
      <p class="dialog-text">
        Export a CSV file from Chrome, Firefox, Safari, Bitwarden, 1Password, LastPass, KeePassXC, Dashlane or
        Proton Pass, or Bitwarden’s JSON. Delete it afterwards: its passwords are in the clear.
      </p>
      <input ref={chooser} type="file" hidden onChange={onChosen} />
      <div class="import-report" role="status">
        {busy.value && <Spinner label="Importing" />}
        {report.value && <CircleCheck />}
        {report.value && <p>{report.value.summary}</p>}
      </div>
      <Remarks label="Skipped" remarks={report.value?.skipped} />
      <Remarks label="To check" remarks={report.value?.warnings} />
      <Failure problem={problem.value} />
      <div class="dialog-actions">
        <Button tone={report.value ? "plain" : "primary"} data-first onClick={() => chooser.current?.click()}>
          Choose a file…
        </Button>
        <Button tone={report.value ? "primary" : "plain"} onClick={done}>
          {report.value ? "Done" : "Cancel"}
        </Button>
      </div>
    </form>
  );
}

function Remarks({ label, remarks = [] }: { label: string; remarks?: Remark[] }) {
  if (remarks.length === 0) return null;
  return (
    <section class="remarks" aria-label={label}>
      <small>{label}</small>
      <ul>
        {remarks.slice(0, mostRemarks).map(({ place, name, reason }) => (
          <li key={place + reason}>
            {place.replace(/^./, (first) => first.toUpperCase())}
            {name && <bdi> ({name})</bdi>}: {reason}.
          </li>
        ))}
      </ul>
      {remarks.length > mostRemarks && <small>`alcove vault import` lists all {remarks.length}.</small>}
    </section>
  );
}

export function ExportLogins({ space, done }: Props) {
  const passphrase = useSignal("");
  const written = useSignal<ExportedLogins>();
  const { problem, sending } = useSubmit(() => {});
  useLayoutEffect(focusFirst, [written.value]);

  async function write() {
    const outcome = await call("vault.export", { space, passphrase: passphrase.value });
    written.value = resultOf(outcome);
    return outcome;
  }

  const asks = vault.value.passphrase && !written.value;
  return (
    <form class="library-form" {...sending(write)}>
      <h3>Export</h3>
      <p class="dialog-text">
        {written.value
          ? `Logins written: ${written.value.logins}, to ${written.value.path}`
          : vault.value.passphrase
            ? "This writes the Space’s logins to a CSV file in its download folder, without earlier passwords."
            : "An export asks for the passphrase, and this vault has none. Set one in the vault’s options first."}
      </p>
      <p class="vault-warning">
        <TriangleAlert />
        {written.value?.warning ?? "Whoever has the file has the passwords."}
      </p>
      {asks && <Field label="Passphrase" type="password" text={passphrase} first />}
      <Failure problem={problem.value ?? written.value?.damage} />
      <div class="dialog-actions">
        <Button data-first onClick={done}>
          {written.value ? "Done" : "Cancel"}
        </Button>
        {asks && (
          <Button type="submit" tone="primary">
            Export
          </Button>
        )}
      </div>
    </form>
  );
}
