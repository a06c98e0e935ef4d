import "./CommandDock.css";
import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { Command, Plus, Search } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { askInNewThread } from "../agent/draft";
import { Keys } from "../controls/Keys";
import { openPopover } from "../controls/popover";
import { activeSpace, activeTab } from "../link/state";
import { finish } from "../window/focus";
import { withoutCredentials } from "./addressText";
import { SuggestionRow } from "./SuggestionRow";
import { askAgent } from "./sources/askAgent";
import { destination, go, previewDestination } from "./sources/destination";
import { openTabs } from "./sources/openTabs";
import { otherSpaces } from "./sources/otherSpaces";
import { paletteCommands } from "./sources/paletteCommands";
import type { Query } from "./suggestion";

/** In the order of their rows. The first is what Enter does. */
const sources = [destination, openTabs, otherSpaces, paletteCommands, askAgent];
const palettePrefix = ">";

export function openAddressDock() {
  const tab = activeTab.value;
  openPopover(<CommandDock address={withoutCredentials(tab?.url ?? "")} newTab={!tab} />);
}

export function openNewTabDock(typed = "") {
  openPopover(<CommandDock typed={typed} newTab />);
}

export function openPalette() {
  openPopover(<CommandDock typed={palettePrefix} newTab={!activeTab.value} />);
}

interface Props {
  /** Starts selected, so that typing replaces it. */
  address?: string;
  typed?: string;
  newTab: boolean;
}

function CommandDock({ address, typed = "", newTab }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const text = useSignal(address ?? typed);
  const pickedId = useSignal<string>();

  // Signals, not render-time values: Enter may come before the last letter has been drawn.
  const query = useComputed<Query>(() => {
    const commandsOnly = text.value.startsWith(palettePrefix);
    const words = text.value.slice(commandsOnly ? palettePrefix.length : 0).trim();
    return { text: words, untouched: text.value === address, newTab, commandsOnly };
  });
  const rows = useComputed(() => sources.flatMap((source) => source(query.value)));
  const selected = useComputed(() => {
    const picked = rows.value.find((row) => row.id === pickedId.value);
    return picked ?? (text.value.trim() ? rows.value[0] : undefined);
  });

  useSignalEffect(() => {
    if (query.value.text && !query.value.commandsOnly) void previewDestination(query.value.text);
  });
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(typed.length, text.value.length, "backward");
  }, []);

  function step(by: 1 | -1) {
    const at = selected.value ? rows.value.indexOf(selected.value) : Math.min(-by, 0);
    pickedId.value = rows.value.at((at + by) % rows.value.length)?.id;
  }

  function enter({ ctrlKey, altKey }: KeyboardEvent) {
    const words = query.value.commandsOnly ? "" : query.value.text;
    if (words && ctrlKey) finish(() => askInNewThread(words));
    else if (words && altKey) finish(() => go(words, true));
    else if (selected.value) finish(selected.value.choose);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "Enter") enter(event);
    else if (event.key === "Tab") step(event.shiftKey ? -1 : 1);
    else if (event.key === "ArrowDown") step(1);
    else if (event.key === "ArrowUp") step(-1);
    else return;
    event.preventDefault();
  }

  const { commandsOnly } = query.value;
  const Icon = commandsOnly ? Command : newTab ? Plus : Search;
  return (
    <div
      class="command-dock"
      role="dialog"
      aria-label="Command dock"
      data-overlay
      onMouseDown={(event) => event.target !== input.current && event.preventDefault()}
    >
      <div class="command-field">
        <Icon />
        <input
          ref={input}
          type="text"
          role="combobox"
          aria-label="Address, search or command"
          aria-autocomplete="list"
          aria-controls="suggestions"
          aria-expanded={rows.value.length > 0}
          aria-activedescendant={selected.value && `suggestion-${selected.value.id}`}
          placeholder="Search or enter an address"
          autocomplete="off"
          spellcheck={false}
          value={text.value}
          onInput={(event) => {
            text.value = event.currentTarget.value;
            pickedId.value = undefined;
          }}
          onKeyDown={onKeyDown}
        />
        <span class="address-space clipped">{activeSpace.value?.name}</span>
      </div>
      <div id="suggestions" class="suggestions" role="listbox" aria-label="Suggestions" tabIndex={-1}>
        {rows.value.map((row) => (
          <SuggestionRow key={row.id} suggestion={row} selected={row.id === selected.value?.id} />
        ))}
      </div>
      {commandsOnly && rows.value.length === 0 && <p class="command-none">No command matches.</p>}
      <div class="command-hints">
        <Hint chord="↑+↓" does="Select" />
        {!commandsOnly && !newTab && <Hint chord="Alt+Enter" does="New tab" />}
        {!commandsOnly && <Hint chord={palettePrefix} does="Commands" />}
        <Hint chord="Esc" does="Close" />
      </div>
    </div>
  );
}

function Hint({ chord, does }: { chord: string; does: string }) {
  return (
    <span>
      <Keys chord={chord} /> {does}
    </span>
  );
}
