import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { Button, IconButton } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Field } from "../controls/Field";
import { useSubmit } from "../library/useSubmit";
import { run } from "../link/run";
import { call } from "../link/socket";
import { vault } from "../link/state";
import { resultOf, useAnswer } from "../link/useAnswer";
import { focusFirst } from "./focusFirst";
import { mismatch, WayChoices, warnOf } from "./Gate";
import { siteName } from "./names";
import { ExportLogins } from "./Transfer";

export function VaultOptions({ space, done }: { space: string; done: () => void }) {
  const step = useSignal("");
  const never = resultOf(useAnswer(() => () => call("login.never", { space })).value) ?? [];
  useLayoutEffect(focusFirst, [step.value, never.length]);
  const goTo = (next: string) => () => {
    step.value = next;
  };
  if (step.value === "ways") return <Ways done={goTo("")} />;
  if (step.value === "export") return <ExportLogins space={space} done={goTo("")} />;

  const { passphrase, keyring } = vault.value;
  const ways = [passphrase && "its passphrase", keyring && "the desktop’s keyring"].filter(Boolean);
  return (
    <div class="library-form">
      <h3>Vault options</h3>
      <div class="vault-option">
        <p>It is opened by {ways.join(" or ")}.</p>
        <Button aria-label="Change what opens the vault" data-first onClick={goTo("ways")}>
          Change…
        </Button>
      </div>
      <div class="vault-option">
        <p>This Space’s logins, as a file</p>
        <Button onClick={goTo("export")}>Export…</Button>
      </div>
      <div class="vault-option">
        <p>When it locks, and offers to save</p>
        <Button onClick={() => run("settings.show", {})}>Settings…</Button>
      </div>
      {never.length > 0 && <small>Never offered for</small>}
      {never.map((origin) => (
        <div key={origin} class="vault-option">
          <p class="clipped">{siteName(origin)}</p>
          <IconButton
            icon={X}
            label={`Offer again for ${siteName(origin)}`}
            onClick={() => run("login.ask-again", { space, origin })}
          />
        </div>
      ))}
      <div class="dialog-actions">
        <Button onClick={done}>Back</Button>
      </div>
    </div>
  );
}

function Ways({ done }: { done: () => void }) {
  const now = vault.value;
  const way = useSignal(now.keyring ? (now.passphrase ? "both" : "keyring") : "passphrase");
  const current = useSignal("");
  const chosen = useSignal("");
  const again = useSignal("");
  const { problem, sending } = useSubmit(done);
  const asks = way.value !== "keyring";

  async function change() {
    if (asks && chosen.value !== again.value) return { problem: mismatch };
    if (asks && !chosen.value && !now.passphrase)
      return { problem: { ...mismatch, message: "type a passphrase" } };
    const outcome = await call("vault.protect", {
      passphrase: current.value,
      newPassphrase: asks ? chosen.value || undefined : "",
      // Asked for again, the keyring gets a new entry if its old one has vanished.
      keyring: way.value !== "passphrase",
    });
    warnOf(resultOf(outcome)?.warning);
    return outcome;
  }

  return (
    <form class="library-form" {...sending(change)}>
      <h3>What opens the vault</h3>
      <WayChoices way={way} />
      {now.passphrase && <Field label="Present passphrase" type="password" text={current} first />}
      {asks && (
        <Field
          label="New passphrase"
          type="password"
          text={chosen}
          placeholder={now.passphrase ? "Unchanged" : ""}
        />
      )}
      {asks && <Field label="New passphrase again" type="password" text={again} />}
      <Failure problem={problem.value} />
      <div class="dialog-actions">
        <Button data-first onClick={done}>
          Cancel
        </Button>
        <Button type="submit" tone="primary">
          Change
        </Button>
      </div>
    </form>
  );
}
