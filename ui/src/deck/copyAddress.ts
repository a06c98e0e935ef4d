import type { Tab } from "../api.gen";
import { withoutCredentials } from "../dock/addressText";
import { showFailure } from "../link/run";
import { activeTab } from "../link/state";
import { finish } from "../window/focus";
import { selected } from "./selection";

/** Puts the tabs' addresses on the clipboard, one on each line. */
export async function copyAddresses(tabs: Tab[]) {
  try {
    await navigator.clipboard.writeText(tabs.map(({ url }) => withoutCredentials(url)).join("\n"));
  } catch {
    showFailure({
      kind: "failed",
      message: "cannot copy the address",
      hint: "click the window and try again",
    });
  }
}

/** Copies that of the selected tabs or else the active one, and gives the keyboard back. */
export async function copyChosenAddresses() {
  await copyAddresses(selected.value.length > 0 ? selected.value : activeTab.value ? [activeTab.value] : []);
  finish();
}
