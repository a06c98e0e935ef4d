import { batch, computed, signal } from "@preact/signals";
import type { CommandInfo, Message, State } from "../api.gen";
import type { CommandName } from "./socket";

const state = signal<State>({
  spaces: [],
  tabs: [],
  folders: [],
  activeTab: "",
  stage: { shows: "starting", canGoBack: false, canGoForward: false },
  view: { allSpaces: false, deckHidden: false, agentDock: false, mode: "guided" },
  window: { maximized: false, fullscreen: false },
  settings: {
    path: "",
    theme: "dark",
    engine: "",
    keywords: [],
    hibernateAfterMinutes: 0,
    openLinksIn: "",
    model: "",
    startAtLogin: false,
    headless: false,
    windowSize: "",
    timeoutSeconds: 0,
    useApiKey: false,
    desktop: false,
    rebound: [],
    lockAfterMinutes: 0,
    clearClipboardSeconds: 0,
    offerToSave: false,
  },
  vault: { state: "missing", passphrase: false, keyring: false, edits: 0 },
  offer: null,
  waitingLinks: [],
  downloads: [],
  model: "",
  threads: [],
  thread: null,
  goals: [],
  activities: [],
  scope: { tabs: {}, sites: {} },
  disclosure: "",
  approvals: [],
  notices: [],
  libraryEdits: 0,
});

/** Go sends the whole state each time. A part keeps its value until it differs, so that a streaming answer does not redraw the deck. */
function part<Key extends keyof State>(key: Key) {
  const json = computed(() => JSON.stringify(state.value[key]));
  return computed<State[Key]>(() => JSON.parse(json.value));
}

export const spaces = part("spaces");
export const tabs = part("tabs");
export const folders = part("folders");
export const stage = part("stage");
export const view = part("view");
export const frame = part("window");
export const settings = part("settings");
export const waitingLinks = part("waitingLinks");
export const vault = part("vault");
export const offer = part("offer");
export const downloads = part("downloads");
export const model = part("model");
export const threads = part("threads");
export const thread = part("thread");
export const goals = part("goals");
export const activities = part("activities");
export const scope = part("scope");
export const disclosure = part("disclosure");
export const approvals = part("approvals");
export const notices = part("notices");
export const libraryEdits = part("libraryEdits");
export const activeTabId = part("activeTab");

export const activeSpace = computed(() => spaces.value.find((space) => space.active));
export const activeTab = computed(() => tabs.value.find((tab) => tab.id === activeTabId.value));
export const waitingGoals = computed(() =>
  goals.value.flatMap(({ id, state }) => (state === "waiting" ? [id] : [])),
);
export const taskRunning = computed(() => thread.value?.state === "running");

export const commands = signal<CommandInfo[]>([]);

/** The first shortcut of a command, if it has one. */
export function shortcut(name: CommandName): string | undefined {
  return commands.value.find((command) => command.name === name)?.keys[0];
}

export function receive(message: Message) {
  batch(() => {
    if (message.commands) commands.value = message.commands;
    if (message.state) state.value = message.state;
  });
}
