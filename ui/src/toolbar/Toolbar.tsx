import "./Toolbar.css";
import {
  ArrowLeft,
  ArrowRight,
  BookMarked,
  History,
  PanelLeft,
  Puzzle,
  RotateCw,
  SlidersHorizontal,
  Sparkles,
  X,
} from "lucide-preact";
import { IconButton } from "../controls/Button";
import { AddressPill } from "../dock/AddressPill";
import { DownloadIndicator } from "../downloads/DownloadIndicator";
import { BookmarkStar } from "../library/BookmarkStar";
import { run } from "../link/run";
import { activeSpace, activeTab, approvals, stage, view, waitingGoals } from "../link/state";
import { activeOrigin } from "../site/SiteDrawer";
import { VaultButton } from "../vault/VaultButton";
import { MoveGrip } from "../window/Grips";
import { WindowButtons } from "./WindowButtons";

export function Toolbar() {
  const { canGoBack, canGoForward } = stage.value;
  const { deckHidden, agentDock } = view.value;
  const loading = activeTab.value?.loading;
  const waits =
    approvals.value.filter(({ goal }) => !goal || !waitingGoals.value.includes(goal)).length +
    waitingGoals.value.length;
  const reloadOrStop = loading ? "tab.stop" : "tab.reload";
  return (
    <header class="toolbar">
      <IconButton
        icon={PanelLeft}
        label="Tab deck"
        keysOf="view.deck"
        aria-expanded={!deckHidden}
        onClick={() => run("view.deck", {})}
      />
      <IconButton
        icon={ArrowLeft}
        label="Back"
        keysOf="tab.back"
        disabled={!canGoBack}
        onClick={() => run("tab.back", {})}
      />
      <IconButton
        icon={ArrowRight}
        label="Forward"
        keysOf="tab.forward"
        disabled={!canGoForward}
        onClick={() => run("tab.forward", {})}
      />
      <IconButton
        icon={loading ? X : RotateCw}
        label={loading ? "Stop loading" : "Reload"}
        keysOf={reloadOrStop}
        disabled={!activeTab.value}
        onClick={() => run(reloadOrStop, {})}
      />
      <MoveGrip />
      <IconButton
        icon={SlidersHorizontal}
        label="Site data and permissions"
        keysOf="site.drawer"
        aria-haspopup="dialog"
        disabled={!activeOrigin()}
        onClick={() => run("site.drawer", {})}
      />
      <AddressPill />
      <BookmarkStar />
      <MoveGrip />
      <DownloadIndicator />
      {!activeSpace.value?.private && <VaultButton />}
      {!activeSpace.value?.private && (
        <IconButton
          icon={Puzzle}
          label="Show extensions"
          keysOf="extension.show"
          aria-haspopup="dialog"
          onClick={() => run("extension.show", {})}
        />
      )}
      <IconButton
        icon={BookMarked}
        label="Show bookmarks"
        keysOf="bookmark.show"
        aria-haspopup="dialog"
        onClick={() => run("bookmark.show", {})}
      />
      <IconButton
        icon={History}
        label="Show history"
        keysOf="history.show"
        aria-haspopup="dialog"
        onClick={() => run("history.show", {})}
      />
      <IconButton
        icon={Sparkles}
        label="Agent"
        keysOf="agent.toggle"
        aria-pressed={agentDock}
        aria-description={waits > 0 ? "An agent is waiting for you" : undefined}
        onClick={() => run("agent.toggle", {})}
      >
        {waits > 0 && <span class="toolbar-badge">{waits}</span>}
      </IconButton>
      <WindowButtons />
    </header>
  );
}
