import "./AddressPill.css";
import { Globe, Lock, Search, TriangleAlert } from "lucide-preact";
import type { Tab } from "../api.gen";
import { Keys } from "../controls/Keys";
import { activeSpace, activeTab, shortcut, view } from "../link/state";
import { inOwnScript, isInsecure, splitAddress } from "./addressText";
import { openAddressDock } from "./CommandDock";

/** The command dock at rest. */
export function AddressPill() {
  const tab = activeTab.value;
  const space = activeSpace.value;
  return (
    <button
      type="button"
      class="address-pill"
      aria-description="Address"
      aria-haspopup="dialog"
      onClick={openAddressDock}
    >
      {tab ? (
        <Address tab={tab} />
      ) : (
        <>
          <Search />
          <span class="address-text clipped">Search or enter an address</span>
          <Keys chord={shortcut("dock.address")} />
        </>
      )}
      {space && (space.private || view.value.deckHidden || view.value.allSpaces) && (
        <span class="address-space clipped">{space.private ? "Private" : space.name}</span>
      )}
    </button>
  );
}

function Address({ tab }: { tab: Tab }) {
  const { host, rest } = splitAddress(inOwnScript(tab.url));
  const encrypted = tab.url.startsWith("https:") && !tab.error && !tab.loading;
  return (
    <>
      {isInsecure(tab.url) ? (
        <span class="address-warning">
          <TriangleAlert />
          Not secure
        </span>
      ) : encrypted ? (
        <Lock />
      ) : (
        <Globe />
      )}
      <span class="address-text">
        <span class="address-host">
          <bdi dir="ltr">{host}</bdi>
        </span>
        <span class="address-rest">{rest}</span>
      </span>
    </>
  );
}
