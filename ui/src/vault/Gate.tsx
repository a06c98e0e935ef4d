import "./vault.css";
import { type Signal, useSignal } from "@preact/signals";
import { KeyRound } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Problem } from "../api.gen";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Field } from "../controls/Field";
import { Choices } from "../controls/Setting";
import { useSubmit } from "../library/useSubmit";
import { showFailure } from "../link/run";
import { call } from "../link/socket";
import { activeSpace, vault } from "../link/state";
import { focusFirst } from "./focusFirst";

/** Shows its children once the vault is unlocked, and until then the form that makes or unlocks it. */
export function Gate({ children }: { children: ComponentChildren }) {
  const { state } = vault.value;
  useLayoutEffect(focusFirst, [state]);
  if (activeSpace.value?.private) {
    return <p class="dialog-text vault-gate">A Private Space keeps no passwords, and fills none.</p>;
  }
  if (state === "unlocked") return <>{children}</>;
  return state === "missing" ? <Setup /> : <Unlock />;
}

export const mismatch: Problem = { kind: "bad-argument", message: "the two passphrases differ" };

/** A weak passphrase is the person's choice, so it is taken, with a word. */
export function warnOf(warning: string | undefined) {
  if (warning) showFailure({ kind: "failed", message: warning });
}

export function WayChoices({ way }: { way: Signal<string> }) {
  return (
    <Choices
      label="What opens the vault"
      options={[
        ["keyring", "Desktop keyring"],
        ["passphrase", "Passphrase"],
        ["both", "Either"],
      ]}
      value={way.value}
      choose={(chosen) => {
        way.value = chosen;
      }}
    />
  );
}

function Setup() {
  const way = useSignal("keyring");
  const passphrase = useSignal("");
  const again = useSignal("");
  const { form, problem, busy, sending } = useSubmit(() => {});
  const asks = way.value !== "keyring";

  async function make() {
    if (asks && !passphrase.value) return { problem: { ...mismatch, message: "type a passphrase" } };
    if (asks && passphrase.value !== again.value) return { problem: mismatch };
    const keyring = way.value !== "passphrase";
    const made = await call("vault.init", { passphrase: asks ? passphrase.value : "", keyring });
    if (made.problem?.kind === "wants-passphrase") {
      way.value = "passphrase";
      setTimeout(() => form.current?.querySelector<HTMLElement>("[type=password]")?.focus());
    }
    if (!made.problem) warnOf(made.result.warning);
    return made;
  }

  return (
    <form class="library-form vault-gate" {...sending(make)}>
      <h3>Set up your vault</h3>
      <p class="dialog-text">
        Passwords are encrypted on this computer, and go nowhere else. What should open them?
      </p>
      <WayChoices way={way} />
      {asks && <Field label="Passphrase" type="password" text={passphrase} />}
      {asks && <Field label="Passphrase again" type="password" text={again} />}
      <small>
        {way.value === "keyring" &&
          "It opens while you are signed in to your desktop. Lose the keyring, and it is lost."}
        {way.value === "passphrase" && "Nobody can recover it if you forget the passphrase."}
        {way.value === "both" &&
          "The keyring opens it day to day. The passphrase is for exports, and for when the keyring is gone."}
      </small>
      <Failure problem={problem.value} />
      <div class="dialog-actions">
        <Button type="submit" tone="primary" data-first aria-busy={busy.value}>
          Make vault
        </Button>
      </div>
    </form>
  );
}

function Unlock() {
  const { keyring, passphrase: hasPassphrase } = vault.value;
  const passphrase = useSignal("");
  const { form, problem, busy, sending } = useSubmit(() => {});

  async function unlock() {
    const outcome = await call("vault.unlock", { passphrase: passphrase.value });
    form.current?.querySelector("input")?.select();
    return outcome;
  }

  return (
    <form class="library-form vault-gate" {...sending(unlock)}>
      <h3>
        <KeyRound /> The vault is locked
      </h3>
      {hasPassphrase && <Field label="Passphrase" type="password" text={passphrase} first />}
      <Failure problem={problem.value} />
      <div class="dialog-actions">
        <Button type="submit" tone="primary" data-first aria-busy={busy.value}>
          {keyring && !passphrase.value ? "Unlock with the keyring" : "Unlock"}
        </Button>
      </div>
    </form>
  );
}
