import "./App.css";
import "./beside.css";
import { useSignalEffect } from "@preact/signals";
import { AgentDock } from "../agent/AgentDock";
import { Deck } from "../deck/Deck";
import { activeSpace, frame, settings, view } from "../link/state";
import { Toasts } from "../notices/Toasts";
import { Rail } from "../rail/Rail";
import { Stage } from "../stage/Stage";
import { Toolbar } from "../toolbar/Toolbar";
import { OfferCard } from "../vault/SaveOffer";
import { ResizeGrips } from "./Grips";

export function useTheme() {
  useSignalEffect(() => {
    document.documentElement.style.setProperty("--space", activeSpace.value?.color ?? null);
    document.documentElement.dataset.theme = settings.value.theme;
  });
}

export function App() {
  useTheme();
  const { beside } = frame.value;
  return (
    <div class={beside ? "app beside" : "app"}>
      <Rail />
      {(beside || !view.value.deckHidden) && <Deck />}
      <Toolbar />
      <Stage>
        <OfferCard />
        <Toasts />
      </Stage>
      {view.value.agentDock && <AgentDock />}
      <ResizeGrips />
    </div>
  );
}
