import "./AskWindow.css";
import { useLayoutEffect } from "preact/hooks";
import { Approvals } from "../agent/Approvals";
import { approvals } from "../link/state";
import { useTheme } from "./App";

/** The small window in which a grant is asked for while no other is open. */
export function AskWindow() {
  useTheme();
  useLayoutEffect(() => document.querySelector<HTMLElement>("[data-refuse]")?.focus(), [approvals.value]);
  return (
    <main class="ask-window">
      <h2>Alcove needs your grant</h2>
      <Approvals />
    </main>
  );
}
