import { focusAgentDock, focusGoals } from "../agent/AgentDock";
import type { Cue } from "../api.gen";
import { closePopover } from "../controls/popover";
import { copyChosenAddresses } from "../deck/copyAddress";
import { focusDeck } from "../deck/deckKeys";
import { openNewFolderForm, openRenameFolderForm } from "../deck/FolderForm";
import { openSplitPicker, openTabSearch } from "../deck/TabSearch";
import { openTabMenu } from "../deck/tabMenu";
import { openAddressDock, openNewTabDock, openPalette } from "../dock/CommandDock";
import { openDownloads } from "../downloads/DownloadList";
import { openExtensions } from "../extensions/ExtensionList";
import { openHarnessPage } from "../harnesses/HarnessPage";
import { openShortcutSheet } from "../help/ShortcutSheet";
import { openBookmarkDrawer } from "../library/BookmarkDrawer";
import { bookmarkPage } from "../library/BookmarkStar";
import { openClearHistoryForm } from "../library/ClearHistoryForm";
import { openHistoryDrawer } from "../library/HistoryDrawer";
import { openImportForm } from "../library/ImportForm";
import { call } from "../link/socket";
import { activeSpace } from "../link/state";
import { openLinkChooser } from "../rail/LinkChooser";
import { openSpaceForm } from "../rail/SpaceForm";
import { openSpaceImport } from "../rail/SpaceImport";
import { openSpaceOptions } from "../rail/SpaceOptions";
import { openSettings } from "../settings/Settings";
import { openSiteDrawer } from "../site/SiteDrawer";
import { openGenerator } from "../vault/Generator";
import { openLoginPicker } from "../vault/LoginPicker";
import { openOffer } from "../vault/SaveOffer";
import { openLoginExport, openLoginImport } from "../vault/Transfer";
import { openVaultDrawer } from "../vault/VaultDrawer";
import { askAboutLoss } from "./askAboutLoss";
import { claimKeyboard, tabStops } from "./focus";

const controls: Record<string, () => void | Promise<void>> = {
  address: openAddressDock,
  "new-tab": openNewTabDock,
  palette: openPalette,
  downloads: openDownloads,
  extensions: openExtensions,
  agent: focusAgentDock,
  "new-space": openSpaceForm,
  "edit-space": () => openSpaceForm(activeSpace.value),
  settings: openSettings,
  harnesses: openHarnessPage,
  "space-options": () => openSpaceOptions(activeSpace.value),
  "space-import": openSpaceImport,
  "link-space": openLinkChooser,
  loss: askAboutLoss,
  shortcuts: openShortcutSheet,
  bookmark: bookmarkPage,
  bookmarks: openBookmarkDrawer,
  history: openHistoryDrawer,
  "clear-history": openClearHistoryForm,
  import: openImportForm,
  site: openSiteDrawer,
  vault: openVaultDrawer,
  logins: openLoginPicker,
  "login-offer": openOffer,
  "login-import": openLoginImport,
  "login-export": openLoginExport,
  generator: openGenerator,
  deck: focusDeck,
  "tab-search": openTabSearch,
  "tab-menu": openTabMenu,
  "copy-address": copyChosenAddresses,
  "new-folder": openNewFolderForm,
  "rename-folder": openRenameFolderForm,
  "split-picker": openSplitPicker,
  first: () => tabStops().at(0)?.focus({ focusVisible: true }),
  last: () => tabStops().at(-1)?.focus({ focusVisible: true }),
};

/** Go holds back typed keys until chrome.ready, so it is sent only once the control has the focus. */
export async function answerCue({ id, control, subject }: Cue) {
  claimKeyboard();
  try {
    closePopover();
    await (control === "goals" ? focusGoals(subject) : controls[control]?.());
  } finally {
    claimKeyboard();
    void call("chrome.ready", { id });
  }
}
