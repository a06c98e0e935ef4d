import "./vault.css";
import { useComputed } from "@preact/signals";
import { KeyRound } from "lucide-preact";
import { IconButton } from "../controls/Button";
import { run } from "../link/run";
import { call } from "../link/socket";
import { offer, vault } from "../link/state";
import { resultOf, useAnswer } from "../link/useAnswer";
import { activeOrigin } from "../site/SiteDrawer";

/** Leads to what is likeliest: an offer that waits, this site's logins, or all of them. */
export function VaultButton() {
  const site = useComputed(activeOrigin);
  const answer = useAnswer(() => {
    void vault.value.edits;
    const url = site.value ?? "";
    return (space) => call("login.count", { space, url });
  });
  const saved = resultOf(answer.value) ?? 0;
  const waits = offer.value !== null;
  const elsewhere = site.value && offer.value?.origin !== site.value; // the picker leads to it
  const command = waits && !elsewhere ? "login.offer" : site.value ? "login.picker" : "vault.show";
  return (
    <IconButton
      icon={KeyRound}
      class="vault-button"
      label="Passwords"
      keysOf={command === "login.picker" ? "login.fill" : command}
      aria-haspopup="dialog"
      aria-description={waits ? "A password can be saved" : saved ? "This site has a saved login" : undefined}
      data-marked={saved > 0}
      onClick={() => run(command, {})}
    >
      {waits && <span class="vault-waiting" />}
    </IconButton>
  );
}
