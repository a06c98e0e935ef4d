import "./CommandDock.css";
import { batch, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { Command, Plus, Search } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { askInNewThread } from "../agent/draft";
import { Keys } from "../controls/Keys";
import { Picker } from "../controls/Picker";
import { openPopover } from "../controls/popover";
import { activeSpace, activeTab } from "../link/state";
import { finish } from "../window/focus";
import { inEscapes, inOwnScript, withoutCredentials } from "./addressText";
import { askAgent } from "./sources/askAgent";
import { asSearch, destination, go, previewDestination } from "./sources/destination";
import { completionOf, knownPages, useKnownPages } from "./sources/knownPages";
import { openTabs } from "./sources/openTabs";
import { otherSpaces } from "./sources/otherSpaces";
import { paletteCommands } from "./sources/paletteCommands";
import type { Query, Suggestion } from "./suggestion";

/** In the order of their rows. The first is what Enter does. */
const sources = [destination, openTabs, knownPages, otherSpaces, paletteCommands, askAgent];
const palettePrefix = ">";
const caretKeys = /^(ArrowLeft|ArrowRight|Home|End)$/;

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
  const readable = address && inOwnScript(address);
  const text = useSignal(readable ?? typed);
  const completes = useSignal(typed !== "");

  // Signals, not render-time values: Enter may come before the last letter has been drawn.
  const query = useComputed<Query>(() => {
    const commandsOnly = text.value.startsWith(palettePrefix);
    const words = text.value.slice(commandsOnly ? palettePrefix.length : 0).trim();
    const completion = completes.value ? completionOf(text.value) : undefined;
    const untouched = text.value === readable;
    return { text: untouched ? (address ?? "") : words, untouched, newTab, commandsOnly, completion };
  });
  const shown = useComputed(() => text.value + (query.value.completion?.name.slice(text.value.length) ?? ""));
  const rows = useComputed(() => distinct(sources.flatMap((source) => source(query.value))));
  const hasText = useComputed(() => text.value.trim() !== "");

  useSignalEffect(() => {
    const { text, commandsOnly, completion } = query.value;
    if (text && !commandsOnly) void previewDestination(completion ? asSearch(text) : text);
  });
  useKnownPages(() =>
    text.value === readable || text.value.startsWith(palettePrefix) ? "" : text.value.trim(),
  );
  useLayoutEffect(() => {
    input.current?.setSelectionRange(typed.length, text.value.length, "backward");
  }, []);
  // The completed part is selected, so that the next letter replaces it.
  useLayoutEffect(() => {
    if (query.value.completion)
      input.current?.setSelectionRange(text.value.length, shown.value.length, "backward");
  }, [text.value, shown.value]);

  function onInput({ currentTarget: field, inputType }: InputEvent & { currentTarget: HTMLInputElement }) {
    batch(() => {
      // Not after deleting or pasting, nor in the middle of an input method's word.
      completes.value = inputType === "insertText" && field.selectionStart === field.value.length;
      text.value = field.value;
    });
  }

  function acceptCompletion() {
    batch(() => {
      text.value = shown.value;
      completes.value = false;
    });
  }

  function enter(selected: Suggestion | undefined, { ctrlKey, altKey }: KeyboardEvent) {
    const words = query.value.commandsOnly ? "" : query.value.text;
    const target = selected?.url ?? words;
    if (words && ctrlKey) finish(() => askInNewThread(words));
    else if (altKey && target) finish(() => go(target, true));
    else if (selected) finish(selected.choose);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!event.isComposing && caretKeys.test(event.key)) acceptCompletion();
  }

  /** What is copied is the address itself, not its readable form. */
  function onCopy(event: ClipboardEvent & { currentTarget: HTMLInputElement }) {
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    const selected = value.slice(selectionStart ?? 0, selectionEnd ?? 0);
    const exact = address && selected === readable ? address : inEscapes(selected);
    if (exact === selected) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", exact);
    if (event.type === "cut") document.execCommand("delete"); // which keeps the field's undo
  }

  const { commandsOnly } = query.value;
  return (
    <Picker
      class="command-dock"
      label="Command dock"
      listLabel="Suggestions"
      icon={commandsOnly ? Command : newTab ? Plus : Search}
      rows={rows}
      preselects={hasText}
      onEnter={enter}
      field={{
        ref: input,
        "aria-label": "Address, search or command",
        "aria-autocomplete": "both",
        placeholder: "Search or enter an address",
        value: shown.value,
        onInput,
        onPointerDown: acceptCompletion,
        onKeyDown,
        onCopy,
        onCut: onCopy,
      }}
      aside={<span class="address-space clipped">{activeSpace.value?.name}</span>}
    >
      {commandsOnly && rows.value.length === 0 && <p class="command-none">No command matches.</p>}
      <div class="command-hints">
        <Hint chord="↑+↓" does="Select" />
        {!commandsOnly && !newTab && <Hint chord="Alt+Enter" does="New tab" />}
        {!commandsOnly && <Hint chord={palettePrefix} does="Commands" />}
        <Hint chord="Esc" does="Close" />
      </div>
    </Picker>
  );
}

/** A tab's row always stays: switching to a page is not the same as loading it. */
function distinct(rows: Suggestion[]): Suggestion[] {
  return rows.filter(
    ({ id, url }, at) => !url || id.startsWith("tab-") || rows.findIndex((row) => row.url === url) === at,
  );
}

function Hint({ chord, does }: { chord: string; does: string }) {
  return (
    <span>
      <Keys chord={chord} /> {does}
    </span>
  );
}
