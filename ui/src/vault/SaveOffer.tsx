import "./vault.css";
import { useSignal } from "@preact/signals";
import { KeyRound, X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Offer } from "../api.gen";
import { Button, IconButton } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { Field } from "../controls/Field";
import { openPopover } from "../controls/popover";
import { useSubmit } from "../library/useSubmit";
import { run } from "../link/run";
import { call } from "../link/socket";
import { activeSpace, offer, shortcut, vault } from "../link/state";
import { finish } from "../window/focus";
import { Gate } from "./Gate";
import { accountName, siteName } from "./names";

/** A card can appear under the pointer, so for a moment it takes no click. */
const settleMs = 400;

const question = ({ update }: Offer) => (update ? "Update password?" : "Save password?");

/** Shows over the page without taking the keyboard from it. */
export function OfferCard() {
  const waiting = offer.value;
  return waiting && !waiting.quiet ? <Card key={waiting.id} waiting={waiting} /> : null;
}

function Card({ waiting }: { waiting: Offer }) {
  const settled = useSignal(false);
  useEffect(() => {
    const timer = setTimeout(() => {
      settled.value = true;
    }, settleMs);
    return () => clearTimeout(timer);
  }, []);
  const answer = (given: string) => () => run("login.answer", { id: waiting.id, answer: given });
  const review = () => run("login.offer", {});
  const keys = shortcut("login.offer");
  return (
    <section class="offer-card" aria-label="Offer to save" aria-live="polite" data-overlay>
      <div class="dialog-head">
        <h2>
          <KeyRound /> {question(waiting)}
        </h2>
        <IconButton icon={X} label="Not now" onClick={answer("later")} />
      </div>
      <div>
        <p class="clipped">{accountName(waiting)}</p>
        <small class="vault-site">
          {siteName(waiting.origin)}, in {activeSpace.value?.name}
        </small>
      </div>
      <fieldset class="dialog-actions" disabled={!settled.value}>
        <button type="button" class="offer-never" aria-label="Never for this site" onClick={answer("never")}>
          Never for this site
        </button>
        <Button title={keys && `Edit (${keys})`} onClick={review}>
          Edit
        </Button>
        <Button
          tone="primary"
          aria-label={waiting.update ? "Update" : "Save"}
          onClick={vault.value.state === "unlocked" ? answer("save") : review}
        >
          {waiting.update ? "Update" : "Save"}
        </Button>
      </fieldset>
    </section>
  );
}

export function openOffer() {
  const waiting = offer.value;
  if (!waiting) return finish();
  void call("login.answer", { id: waiting.id, answer: "later" }); // the card gives way to the dialog
  openPopover(<OfferDialog />);
}

function OfferDialog() {
  const waiting = offer.value;
  return (
    <Dialog label="Save password" title={waiting ? question(waiting) : "Nothing to save"} corner>
      {waiting ? (
        <Gate>
          <OfferForm key={waiting.id} waiting={waiting} />
        </Gate>
      ) : (
        <p class="dialog-text">The vault has this password already, or the offer has run out.</p>
      )}
      {waiting && vault.value.state !== "unlocked" && <Never waiting={waiting} />}
    </Dialog>
  );
}

function Never({ waiting: { id } }: { waiting: Offer }) {
  return (
    <button
      type="button"
      class="offer-never"
      onClick={() => finish(() => run("login.answer", { id, answer: "never" }))}
    >
      Never for this site
    </button>
  );
}

function OfferForm({ waiting }: { waiting: Offer }) {
  const { id } = waiting;
  const username = useSignal(waiting.username);
  const { problem, sending } = useSubmit(() => {});

  async function save() {
    const outcome = await call("login.answer", { id, answer: "save", username: username.value });
    if (!outcome.problem) finish();
    return outcome;
  }

  return (
    <form class="library-form" {...sending(save)}>
      <p class="dialog-text vault-site">
        For {siteName(waiting.origin)}, in {activeSpace.value?.name}.
        {waiting.update && " The password that it has now is kept as an earlier one."}
      </p>
      <Field label="Username" text={username} first />
      <Failure problem={problem.value} />
      <div class="dialog-actions">
        <Never waiting={waiting} />
        <Button onClick={() => finish(() => run("login.answer", { id, answer: "no" }))}>Discard</Button>
        <Button type="submit" tone="primary">
          {waiting.update ? "Update" : "Save"}
        </Button>
      </div>
    </form>
  );
}
