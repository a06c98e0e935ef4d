import "./vault.css";
import { useSignal } from "@preact/signals";
import { KeyRound, List, Save, TriangleAlert, WandSparkles } from "lucide-preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Choice, Choices, FillLogin } from "../api.gen";
import { arrowThrough } from "../controls/arrows";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { openPopover } from "../controls/popover";
import { Spinner } from "../controls/Spinner";
import { run } from "../link/run";
import { call, type Outcome } from "../link/socket";
import { offer, vault } from "../link/state";
import { resultOf } from "../link/useAnswer";
import { finish } from "../window/focus";
import { focusFirst } from "./focusFirst";
import { Gate } from "./Gate";
import { accountName, siteName } from "./names";
import { openVaultDrawer } from "./VaultDrawer";

/** Keys wait for this, so that Enter typed at once finds the first login. It may open the vault by the keyring. */
export async function openLoginPicker() {
  const first = await call("login.choices", {});
  openPopover(
    <Dialog label="Fill a login" corner>
      <Gate>
        <Picker first={vault.value.state === "unlocked" ? first : undefined} />
      </Gate>
    </Dialog>,
  );
}

const fill = (what: FillLogin) => finish(() => run("login.use", what));

function Picker({ first }: { first?: Outcome<Choices> }) {
  const answer = useSignal(first);
  const doubted = useSignal<Choice>();
  useEffect(() => {
    if (first) return;
    void call("login.choices", {}).then((outcome) => {
      answer.value = outcome;
    });
  }, []);
  useLayoutEffect(focusFirst, [answer.value, doubted.value]);
  if (!answer.value) return <Spinner label="Looking at the page" />;

  const { tab = "", origin = "", hasForm, logins = [], fresh, wantsFresh } = resultOf(answer.value) ?? {};
  if (doubted.value) return <SiblingQuestion tab={tab} choice={doubted.value} />;

  function choose(choice: Choice) {
    if (!hasForm) finish(() => run("login.copy", { id: choice.id, part: "password" }));
    else if (choice.origin === choice.into) fill({ tab, id: choice.id, into: choice.into });
    else doubted.value = choice;
  }

  const shown = logins.filter((choice) => hasForm || choice.origin === choice.into);
  const placeOf = (choice: Choice) =>
    !hasForm
      ? "Copy its password"
      : choice.origin !== choice.into
        ? `Saved for ${siteName(choice.origin)}`
        : choice.into === origin
          ? siteName(origin)
          : `${siteName(choice.into)}, in a frame of ${siteName(origin)}`;
  return (
    <>
      <Failure problem={answer.value.problem} />
      {tab && !hasForm && <p class="dialog-text">This page shows no sign-in form.</p>}
      {hasForm && logins.length === 0 && (
        <p class="dialog-text">No login is saved for this site in this Space.</p>
      )}
      <ul class="item-list" onKeyDown={arrowThrough("button")}>
        {shown.map((choice) => (
          <li key={choice.id + choice.into}>
            <button
              type="button"
              class="item-main"
              data-first={!wantsFresh || undefined}
              onClick={() => choose(choice)}
            >
              {choice.origin === choice.into ? <KeyRound /> : <TriangleAlert />}
              <span>
                <span class="clipped">{accountName(choice)}</span>
                <small class="vault-site">{placeOf(choice)}</small>
              </span>
            </button>
          </li>
        ))}
        {fresh && (
          <li>
            <button
              type="button"
              class="item-main"
              data-first={wantsFresh}
              onClick={() => fill({ tab, into: fresh })}
            >
              <WandSparkles />
              <span>
                Use a new, strong password
                <small class="vault-site">For {siteName(fresh)}. The vault keeps it at once</small>
              </span>
            </button>
          </li>
        )}
        {offer.value && (
          <li>
            <button type="button" class="item-main" onClick={() => run("login.offer", {})}>
              <Save />
              <span>
                Save the password that you sent
                <small class="vault-site">To {siteName(offer.value.origin)}</small>
              </span>
            </button>
          </li>
        )}
        <li>
          <button type="button" class="item-main" data-first onClick={openVaultDrawer}>
            <List />
            <span>All passwords</span>
          </button>
        </li>
      </ul>
    </>
  );
}

/** Enter alone cancels. */
function SiblingQuestion({ tab, choice }: { tab: string; choice: Choice }) {
  return (
    <>
      <p class="dialog-text vault-site">
        This login is for <b>{choice.origin}</b>, and the form is on <b>{choice.into}</b>. Fill it only if the
        same people run both.
      </p>
      <div class="dialog-actions">
        <Button data-first onClick={() => finish()}>
          Cancel
        </Button>
        <Button
          tone="primary"
          aria-label="Fill anyway"
          onClick={() => fill({ tab, id: choice.id, into: choice.into, confirmed: true })}
        >
          Fill anyway
        </Button>
      </div>
    </>
  );
}
