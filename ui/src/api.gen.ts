// Generated from Go's types by `make generate`. Do not edit.

export const usualTabs = 20;

export interface Activity {
  id: string;
  title: string;
  space: string;
  spaceId: string;
  guest?: boolean;
  goal?: string;
  hold?: string;
  tab?: string;
  headless?: boolean;
  mode: string;
  scope: Scope;
  standing?: Standing[];
  steps?: Item[];
}

export interface Address {
  space?: string;
  url: string;
}

export interface Answer {
  id: string;
  allow: boolean;
  reach?: string;
  skipped?: number[];
}

export interface AnswerOffer {
  id: string;
  answer: string;
  username?: string;
}

export interface Approval {
  id: string;
  thread?: string;
  space: string;
  title: string;
  yes: string;
  target: string;
  details: string[];
  tab?: string;
  agent?: string;
  goal?: string;
  cause?: string;
  parts?: ApprovalPart[];
  single?: boolean;
  note?: string;
  lasts?: boolean;
}

export interface ApprovalPart {
  target: string;
  details?: string[];
  doubtful?: boolean;
}

export interface Bookmark {
  id: string;
  title: string;
  url: string;
  folder: string;
  folderId: string;
  added: string;
}

export interface BookmarkRef {
  space?: string;
  id: string;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
  radius: number;
}

export interface Choice {
  id: string;
  origin: string;
  username: string;
  name: string;
  weak: boolean;
  reused: boolean;
  hasCode: boolean;
  draft?: boolean;
  into: string;
}

export interface Choices {
  tab: string;
  origin: string;
  hasForm: boolean;
  logins: Choice[];
  fresh?: string;
  wantsFresh?: boolean;
}

export interface CommandInfo {
  name: string;
  title: string;
  keys: string[];
  listed: boolean;
}

export interface ConfigureSpace {
  space?: string;
  rules?: string[];
  proxy?: string;
  downloads?: string;
  closedToAgents?: boolean;
}

export interface Connection {
  secure: boolean;
  fault?: string;
  protocol: string;
  subject: string;
  issuer: string;
  expires: string;
}

export interface Cookie {
  name: string;
  domain: string;
  expires: string | null;
}

export interface Copied {
  seconds: number;
}

export interface Cue {
  id: number;
  control: string;
  subject?: string;
}

export interface CueRef {
  id: number;
}

export interface Curbs {
  mode: string;
  scope: Scope;
  hold?: string;
}

export interface Download {
  id: string;
  name: string;
  url?: string;
  path?: string;
  state: string;
  received: number;
  total: number;
  started: string;
}

export interface DownloadRef {
  space?: string;
  download: string;
}

export interface EditBookmark {
  space?: string;
  id: string;
  title?: string;
  url?: string;
  folder?: string;
}

export interface EditSpace {
  space?: string;
  name?: string;
  color?: string;
}

export interface Entry {
  title: string;
  url: string;
  visited: string;
  visits: number;
}

export interface ExportLogins {
  space?: string;
  path?: string;
  passphrase: string;
}

export interface Exported {
  path: string;
  bookmarks: number;
}

export interface ExportedLogins {
  path: string;
  logins: number;
  warning: string;
  damage?: Problem;
}

export interface Extension {
  id: string;
  name: string;
  version: string;
  description?: string;
  enabled: boolean;
  folder?: string;
  options?: boolean;
  icon?: string;
}

export interface ExtensionFolder {
  folder: string;
}

export interface ExtensionRef {
  extension: string;
}

export interface FileChange {
  action: string;
  path: string;
  target?: string;
  steps: string[];
}

export interface FillLogin {
  tab: string;
  into: string;
  id?: string;
  confirmed?: boolean;
}

export interface Forget {
  space?: string;
  url?: string;
  site?: string;
  since?: string;
  until?: string;
  all?: boolean;
}

export interface Forgotten {
  pages: number;
}

export interface Go {
  space?: string;
  text: string;
  newTab?: boolean;
}

export interface Goal {
  id: string;
  objective: string;
  space: string;
  spaceId: string;
  state: string;
  reason?: string;
  wakes: string | null;
  watch?: GoalWatch;
  every?: string;
  mode: string;
  scope: Scope;
  standing?: string[];
  model?: string;
  out?: string;
  underGrant?: boolean;
  budget: GoalBudget;
  spent: GoalSpending;
  checkpoint?: string;
  result?: string;
  evidence?: string;
  thread?: string;
  created: string;
  updated: string;
  timeline?: GoalEvent[];
}

export interface GoalBudget {
  turns: number;
  tokens: number;
  until: string | null;
}

export interface GoalEdit {
  goal: string;
  objective?: string;
  mode?: string;
  every?: string;
  turns?: number;
  tokens?: number;
  until?: string;
  allow?: string[];
  revoke?: string[];
}

export interface GoalEvent {
  at: string;
  kind: string;
  text: string;
  thread?: string;
}

export interface GoalFile {
  goal: string;
  path: string;
}

export interface GoalMessage {
  goal: string;
  message?: string;
}

export interface GoalRef {
  goal: string;
}

export interface GoalSpending {
  turns: number;
  tokens: number;
}

export interface GoalWatch {
  url: string;
  text?: string;
  alone?: boolean;
  every: string;
  next: string;
  fault?: string;
}

export interface Grant {
  space?: string;
  mode?: string;
}

export interface Grip {
  x: number;
  y: number;
  width: number;
  height: number;
  radius: number;
  action: string;
}

export interface GuestOwner {
  guest: string;
  session: HarnessSession;
}

export interface GuestRef {
  guest: string;
}

export interface Harness {
  name: string;
  title: string;
  found: boolean;
  asks: boolean;
  scopes: string[];
  capabilities: string[];
  installs: HarnessInstall[];
}

export interface HarnessCapability {
  name: string;
  about: string;
  usual: boolean;
}

export interface HarnessInstall {
  scope: string;
  capabilities: string[];
  autoApprove: boolean;
  problem?: Problem;
}

export interface HarnessPlan {
  changes: FileChange[];
  notes: string[];
  digest: string;
}

export interface HarnessSession {
  pid: number;
  id?: string;
}

export interface HarnessWish {
  project?: string;
  harness: string;
  scope: string;
  capabilities: string[];
  autoApprove: boolean;
}

export interface Harnesses {
  project: string;
  harnesses: Harness[];
  capabilities: HarnessCapability[];
}

export interface Hit {
  id: string;
  thread: string;
  goal?: string;
  at: string;
  voice: string;
  title: string;
  snippet: string;
  where?: string;
}

export interface Imported {
  added: number;
  skipped: number;
  folders: number;
  pages: number;
  pagesSkipped: number;
  summary: string;
}

export interface Inside {
  space?: string;
  id: string;
  limit?: number;
}

export interface Item {
  id: string;
  kind: string;
  text: string;
  tool?: string;
  tab?: string;
  outcome?: string;
  detail?: string;
  where?: string;
  verdict?: string;
  thumbnail?: boolean;
}

export interface Keyword {
  keyword: string;
  engine: string;
}

export interface Launch {
  display?: string;
  xauthority?: string;
  urls?: string[];
  space?: string;
  private?: boolean;
  headless?: boolean;
}

export interface Layout {
  scale: number;
  width: number;
  height: number;
  page: Box;
  sides?: Box[];
  overlays: Box[];
  grips: Grip[];
}

export interface List {
  only?: boolean;
  in?: string[];
  out?: string[];
}

export interface Login {
  id: string;
  origin: string;
  username: string;
  name: string;
  weak: boolean;
  reused: boolean;
  hasCode: boolean;
  draft?: boolean;
  space: string;
}

export interface LoginDetails {
  id: string;
  origin: string;
  username: string;
  name: string;
  weak: boolean;
  reused: boolean;
  hasCode: boolean;
  draft?: boolean;
  note: string;
  hasPassword: boolean;
  changed?: string;
  earlier: Replaced[];
}

export interface LoginPart {
  space?: string;
  id: string;
  part: string;
  index?: number;
}

export interface LoginQuery {
  space?: string;
  text?: string;
  weak?: boolean;
  reused?: boolean;
  limit?: number;
}

export interface LoginRef {
  space?: string;
  id: string;
}

export interface Logins {
  logins: Login[];
  total: number;
  weak: number;
  reused: number;
  damage?: Problem;
}

export interface Loss {
  action: string;
  unsaved: string[];
  downloads: string[];
}

export interface Message {
  commands?: CommandInfo[];
  state?: State;
  cue?: Cue;
  reply?: Reply;
}

export interface Mode {
  mode: string;
}

export interface MoveLogin {
  space?: string;
  id: string;
  to: string;
}

export interface MoveTab {
  tab?: string;
  tabs?: string[];
  space: string;
}

export interface NewBookmark {
  space?: string;
  url?: string;
  title?: string;
  folder?: string;
}

export interface NewGoal {
  space?: string;
  objective?: string;
  mode?: string;
  every?: string;
  turns?: number;
  tokens?: number;
  until?: string;
  allow?: string[];
  revoke?: string[];
  model?: string;
  out?: string;
}

export interface NewSpace {
  name: string;
  color?: string;
  private?: boolean;
  activate?: boolean;
}

export interface NewTabFolder {
  tabs?: string[];
  name: string;
}

export interface NewVault {
  passphrase?: string;
  keyring?: boolean;
}

export type None = Record<string, never>;

export interface Notice {
  id: string;
  message: string;
  hint?: string;
}

export interface NoticeRef {
  id: string;
}

export interface Offer {
  id: string;
  origin: string;
  username: string;
  update: boolean;
  quiet: boolean;
}

export interface OpenHandoff {
  agent: string;
  space: string;
}

export interface OpenSetup {
  display?: string;
  xauthority?: string;
  project?: string;
}

export interface OpenTab {
  space?: string;
  url: string;
  background?: boolean;
}

export interface Order {
  task?: string;
  order: string;
}

export interface Passphrase {
  passphrase?: string;
}

export interface Path {
  space?: string;
  path?: string;
}

export interface Permission {
  name: string;
  setting: string;
}

export interface Permit {
  space?: string;
  origin: string;
  name: string;
  setting: string;
}

export interface PlaceTabs {
  tabs?: string[];
  before?: string;
  folder?: string;
  pinned?: boolean;
}

export interface Position {
  position: number;
}

export interface Problem {
  kind: string;
  message: string;
  hint?: string;
}

export interface Profile {
  browser: string;
  name: string;
  path: string;
}

export interface Progress {
  thread: string;
  told?: number;
  items?: Item[];
  asks?: string;
  ended?: boolean;
}

export interface ProjectRef {
  project?: string;
}

export interface Prompt {
  space?: string;
  prompt: string;
}

export interface ProtectVault {
  passphrase?: string;
  newPassphrase?: string;
  keyring?: boolean;
}

export interface Pruned {
  records: number;
  file?: string;
}

export interface Recipe {
  length: number;
  symbols: boolean;
}

export interface Remark {
  place: string;
  name: string;
  reason: string;
}

export interface RenameTabFolder {
  folder?: string;
  name: string;
}

export interface ReorderBookmark {
  space?: string;
  id: string;
  by: number;
}

export interface Replaced {
  until?: string;
}

export interface Reply {
  id: number;
  result?: unknown;
  error?: Problem;
}

export interface Report {
  added: number;
  updated: number;
  known: number;
  skipped: Remark[];
  warnings: Remark[];
  summary: string;
}

export interface Request {
  id: number;
  command: string;
  args?: unknown;
}

export interface Resolved {
  kind: string;
  url: string;
  engine?: string;
}

export interface SaveLogin {
  space?: string;
  id?: string;
  origin?: string;
  username?: string;
  password?: string;
  name?: string;
  note?: string;
  totp?: string;
}

export interface Scope {
  spaces?: string[];
  private?: boolean;
  tabs: List;
  sites: List;
  barred?: string[];
  noVault?: boolean;
  tabCount?: number;
}

export interface Search {
  space?: string;
  text?: string;
  limit?: number;
}

export interface Secret {
  text: string;
}

export interface Selection {
  tabs: string[];
}

export interface SetAside {
  files: string[];
}

export interface Setting {
  section: string;
  name: string;
  value?: unknown;
}

export interface Settings {
  path: string;
  problem?: Problem;
  theme: string;
  engine: string;
  keywords: Keyword[];
  hibernateAfterMinutes: number;
  openLinksIn: string;
  model: string;
  startAtLogin: boolean;
  rebound: string[];
  headless: boolean;
  windowSize: string;
  timeoutSeconds: number;
  useApiKey: boolean;
  desktop: boolean;
  lockAfterMinutes: number;
  clearClipboardSeconds: number;
  offerToSave: boolean;
}

export interface ShownPlan {
  project?: string;
  harness: string;
  scope: string;
  capabilities: string[];
  autoApprove: boolean;
  digest: string;
}

export interface Side {
  tab: string;
  shows: string;
  problem?: Problem;
}

export interface Site {
  origin: string;
  connection: Connection | null;
  cookies: Cookie[];
  storage: number;
  permissions: Permission[];
}

export interface SiteRef {
  space?: string;
  origin: string;
}

export interface Space {
  id: string;
  name: string;
  color: string;
  private: boolean;
  active: boolean;
  working?: boolean;
  grant?: string;
  closedToAgents?: boolean;
  goalWaits?: boolean;
}

export interface SpaceFile {
  space?: string;
  path?: string;
}

export interface SpaceOptions {
  rules: string[];
  proxy: string;
  downloads: string;
  closedToAgents: boolean;
}

export interface SpaceRef {
  space?: string;
}

export interface Split {
  share: number;
  sides: Side[];
}

export interface SplitShare {
  share: number;
}

export interface SplitTabs {
  with?: string;
  text?: string;
}

export interface Stage {
  shows: string;
  problem?: Problem;
  canGoBack: boolean;
  canGoForward: boolean;
  split?: Split;
}

export interface Standing {
  site: string;
  text: string;
}

export interface State {
  spaces: Space[];
  tabs: Tab[];
  folders: TabFolder[];
  activeTab: string;
  stage: Stage;
  view: View;
  window: Window;
  downloads: Download[];
  model: string;
  threads: Summary[];
  thread: Thread | null;
  goals: Goal[];
  approvals: Approval[];
  activities: Activity[];
  scope: Scope;
  disclosure: string;
  notices: Notice[];
  libraryEdits: number;
  vault: VaultStatus;
  offer: Offer | null;
  settings: Settings;
  waitingLinks: string[];
}

export interface Status {
  running: boolean;
  pid: number;
  version?: string;
  home?: string;
  window: boolean;
  headless: boolean;
}

export interface StepRef {
  task?: string;
  item: string;
}

export interface Stopped {
  stopped: number;
}

export interface Suggestions {
  bookmarks: Bookmark[];
  history: Entry[];
}

export interface Summary {
  id: string;
  space: string;
  spaceId: string;
  title: string;
  state: string;
  mode: string;
  model: string;
  goal?: string;
  created: string;
  updated: string;
}

export interface Tab {
  id: string;
  space: string;
  spaceId: string;
  url: string;
  title: string;
  state: string;
  loading: boolean;
  audible?: boolean;
  popup?: boolean;
  icon?: string;
  thread?: string;
  error?: string;
  closed?: boolean;
  pinned?: boolean;
  muted?: boolean;
  selected?: boolean;
  folder?: string;
  beside?: string;
}

export interface TabFolder {
  id: string;
  spaceId: string;
  name: string;
  collapsed: boolean;
}

export interface TabFolderRef {
  folder?: string;
}

export interface TabList {
  tabs?: string[];
}

export interface TabRef {
  tab?: string;
}

export interface TabSwitch {
  tab?: string;
  on?: boolean;
}

export interface Task {
  out?: string;
  uploads?: string;
  prompt: string;
  space?: string;
  mode?: string;
  model?: string;
  allow?: string[];
  headless?: boolean;
  thread?: string;
  typePasswords?: boolean;
  logins?: string[];
  check?: boolean;
  noRefocus?: boolean;
}

export interface TaskRef {
  task?: string;
}

export interface Text {
  text: string;
}

export interface Thread {
  id: string;
  space: string;
  spaceId: string;
  title: string;
  state: string;
  mode: string;
  model: string;
  goal?: string;
  created: string;
  updated: string;
  answer: string;
  error?: string;
  hint?: string;
  items: Item[];
  scope?: Scope;
}

export interface ThreadRef {
  thread?: string;
}

export interface Thumbnail {
  jpeg: string;
}

export interface ToolCall {
  guest: string;
  tool: string;
  arguments?: unknown;
}

export interface ToolResult {
  text: string;
  image?: string;
  failed?: boolean;
  ended?: string;
  curbs?: Curbs;
  routine?: boolean;
}

export interface Usage {
  goroutines: number;
  heapBytes: number;
}

export interface Vault {
  state: string;
  passphrase: boolean;
  keyring: boolean;
  edits: number;
  warning?: string;
}

export interface VaultCode {
  digits: string;
  seconds: number;
  period: number;
}

export interface VaultStatus {
  state: string;
  passphrase: boolean;
  keyring: boolean;
  edits: number;
}

export interface VaultSummary {
  id: string;
  origin: string;
  username: string;
  name: string;
  weak: boolean;
  reused: boolean;
  hasCode: boolean;
  draft?: boolean;
}

export interface View {
  allSpaces: boolean;
  deckHidden: boolean;
  agentDock: boolean;
  mode: string;
  offersImport?: boolean;
}

export interface Visit {
  out?: string;
  uploads?: string;
  display?: string;
  xauthority?: string;
  space?: string;
  mode?: string;
  allow?: string[];
  headless?: boolean;
  typePasswords?: boolean;
  curbs?: Curbs;
}

export interface Window {
  maximized: boolean;
  fullscreen: boolean;
  beside?: boolean;
}

export interface Commands {
  "dock.new-tab": { args: None; result: None };
  "dock.address": { args: None; result: None };
  "dock.palette": { args: None; result: None };
  "dock.go": { args: Go; result: Tab };
  "address.resolve": { args: Text; result: Resolved };
  "help.keys": { args: None; result: None };
  "tab.list": { args: SpaceRef; result: Tab[] };
  "tab.open": { args: OpenTab; result: Tab };
  "tab.activate": { args: TabRef; result: Tab };
  "tab.close": { args: TabRef; result: Tab };
  "tab.reopen": { args: None; result: None };
  "tab.next": { args: None; result: None };
  "tab.previous": { args: None; result: None };
  "tab.nth": { args: Position; result: None };
  "tab.back": { args: TabRef; result: None };
  "tab.forward": { args: TabRef; result: None };
  "tab.reload": { args: TabRef; result: None };
  "tab.reload-fresh": { args: TabRef; result: None };
  "tab.stop": { args: TabRef; result: None };
  "tab.clone": { args: TabRef; result: Tab };
  "tab.hibernate": { args: TabRef; result: Tab };
  "tab.move": { args: MoveTab; result: Tab };
  "tab.search": { args: None; result: None };
  "tab.focus-deck": { args: None; result: None };
  "tab.menu": { args: None; result: None };
  "tab.copy-address": { args: None; result: None };
  "tab.pin": { args: TabSwitch; result: Tab };
  "tab.mute": { args: TabSwitch; result: Tab };
  "tab.move-up": { args: TabList; result: None };
  "tab.move-down": { args: TabList; result: None };
  "tab.place": { args: PlaceTabs; result: None };
  "tab.select": { args: Selection; result: None };
  "tab.select-all": { args: None; result: None };
  "tab.select-none": { args: None; result: None };
  "tab.close-others": { args: TabRef; result: None };
  "folder.list": { args: SpaceRef; result: TabFolder[] };
  "folder.new-form": { args: None; result: None };
  "folder.new": { args: NewTabFolder; result: TabFolder };
  "folder.rename-form": { args: None; result: None };
  "folder.rename": { args: RenameTabFolder; result: TabFolder };
  "folder.toggle": { args: TabFolderRef; result: TabFolder };
  "folder.remove": { args: TabFolderRef; result: None };
  "folder.close": { args: TabFolderRef; result: None };
  "space.hibernate": { args: SpaceRef; result: Space };
  "split.toggle": { args: None; result: None };
  "split.open": { args: SplitTabs; result: None };
  "split.close": { args: TabRef; result: None };
  "split.other-side": { args: None; result: None };
  "split.swap": { args: None; result: None };
  "split.widen": { args: None; result: None };
  "split.narrow": { args: None; result: None };
  "split.resize": { args: SplitShare; result: None };
  "space.list": { args: None; result: Space[] };
  "space.activate": { args: SpaceRef; result: Space };
  "space.next": { args: None; result: None };
  "space.previous": { args: None; result: None };
  "space.nth": { args: Position; result: None };
  "space.new-form": { args: None; result: None };
  "space.new-private": { args: None; result: None };
  "space.edit-form": { args: None; result: None };
  "space.options-form": { args: None; result: None };
  "space.options": { args: SpaceRef; result: SpaceOptions };
  "space.configure": { args: ConfigureSpace; result: SpaceOptions };
  "space.export": { args: SpaceFile; result: SpaceFile };
  "space.import-form": { args: None; result: None };
  "space.import": { args: SpaceFile; result: Space };
  "space.plain": { args: SpaceRef; result: Space };
  "link.open": { args: SpaceRef; result: None };
  "link.choose": { args: None; result: None };
  "link.dismiss": { args: None; result: None };
  "space.new": { args: NewSpace; result: Space };
  "space.edit": { args: EditSpace; result: Space };
  "space.delete": { args: SpaceRef; result: Space };
  "space.grant": { args: Grant; result: Space };
  "space.revoke": { args: SpaceRef; result: Space };
  "bookmark.page": { args: None; result: None };
  "bookmark.show": { args: None; result: None };
  "bookmark.list": { args: Search; result: Bookmark[] };
  "bookmark.folders": { args: SpaceRef; result: Bookmark[] };
  "bookmark.inside": { args: Inside; result: Bookmark[] };
  "bookmark.of": { args: Address; result: Bookmark[] };
  "bookmark.add": { args: NewBookmark; result: Bookmark };
  "bookmark.new-folder": { args: NewBookmark; result: Bookmark };
  "bookmark.edit": { args: EditBookmark; result: Bookmark };
  "bookmark.reorder": { args: ReorderBookmark; result: Bookmark };
  "bookmark.delete": { args: BookmarkRef; result: Bookmark };
  "history.show": { args: None; result: None };
  "history.clear-form": { args: None; result: None };
  "history.search": { args: Search; result: Entry[] };
  "history.delete": { args: Forget; result: Forgotten };
  "dock.suggest": { args: Search; result: Suggestions };
  "import.form": { args: None; result: None };
  "import.list": { args: None; result: Profile[] };
  "import.profile": { args: Path; result: Imported };
  "import.decline": { args: None; result: None };
  "bookmark.import": { args: Path; result: Imported };
  "bookmark.export": { args: Path; result: Exported };
  "chrome.picked-file": { args: None; result: Path };
  "page.find": { args: None; result: None };
  "page.find-next": { args: None; result: None };
  "page.find-previous": { args: None; result: None };
  "page.zoom-in": { args: None; result: None };
  "page.zoom-out": { args: None; result: None };
  "page.zoom-reset": { args: None; result: None };
  "page.print": { args: None; result: None };
  "page.save": { args: None; result: None };
  "page.open-file": { args: None; result: None };
  "page.source": { args: None; result: None };
  "page.devtools": { args: None; result: None };
  "page.console": { args: None; result: None };
  "page.prompt": { args: None; result: None };
  "download.show": { args: None; result: None };
  "download.list": { args: SpaceRef; result: Download[] };
  "download.cancel": { args: DownloadRef; result: None };
  "download.retry": { args: DownloadRef; result: None };
  "download.open": { args: DownloadRef; result: None };
  "download.reveal": { args: DownloadRef; result: None };
  "download.review": { args: None; result: None };
  "download.forget": { args: DownloadRef; result: None };
  "download.clear": { args: SpaceRef; result: None };
  "extension.show": { args: None; result: None };
  "extension.store": { args: None; result: None };
  "extension.list": { args: SpaceRef; result: Extension[] };
  "extension.load": { args: ExtensionFolder; result: Extension };
  "extension.enable": { args: ExtensionRef; result: None };
  "extension.disable": { args: ExtensionRef; result: None };
  "extension.remove": { args: ExtensionRef; result: None };
  "extension.press": { args: ExtensionRef; result: None };
  "extension.options": { args: ExtensionRef; result: None };
  "extension.details": { args: ExtensionRef; result: None };
  "site.drawer": { args: None; result: None };
  "site.show": { args: SiteRef; result: Site };
  "site.clear": { args: SiteRef; result: Site };
  "site.forget": { args: SiteRef; result: Site };
  "site.permit": { args: Permit; result: Site };
  "vault.show": { args: None; result: None };
  "vault.status": { args: None; result: Vault };
  "vault.init": { args: NewVault; result: Vault };
  "vault.unlock": { args: Passphrase; result: Vault };
  "vault.lock": { args: None; result: Vault };
  "vault.protect": { args: ProtectVault; result: Vault };
  "vault.reset": { args: None; result: SetAside };
  "vault.list": { args: LoginQuery; result: Logins };
  "vault.prune": { args: SpaceRef; result: Pruned };
  "vault.import-form": { args: None; result: None };
  "vault.import": { args: Path; result: Report };
  "vault.export-form": { args: None; result: None };
  "vault.export": { args: ExportLogins; result: ExportedLogins };
  "login.show": { args: LoginRef; result: LoginDetails };
  "login.reveal": { args: LoginPart; result: Secret };
  "login.code": { args: LoginRef; result: VaultCode };
  "login.copy": { args: LoginPart; result: Copied };
  "login.save": { args: SaveLogin; result: VaultSummary };
  "login.delete": { args: LoginRef; result: VaultSummary };
  "login.restore": { args: SpaceRef; result: VaultSummary };
  "login.move": { args: MoveLogin; result: VaultSummary };
  "password.generator": { args: None; result: None };
  "password.generate": { args: Recipe; result: Secret };
  "password.copy": { args: Secret; result: Copied };
  "login.fill": { args: None; result: None };
  "login.picker": { args: None; result: None };
  "login.count": { args: Address; result: number };
  "login.choices": { args: TabRef; result: Choices };
  "login.use": { args: FillLogin; result: None };
  "login.offer": { args: None; result: None };
  "login.answer": { args: AnswerOffer; result: None };
  "login.never": { args: SpaceRef; result: string[] };
  "login.ask-again": { args: SiteRef; result: None };
  "agent.focus": { args: None; result: None };
  "agent.toggle": { args: None; result: None };
  "agent.new": { args: None; result: None };
  "agent.open": { args: ThreadRef; result: None };
  "agent.send": { args: Prompt; result: None };
  "agent.mode": { args: Mode; result: None };
  "agent.scope": { args: Order; result: None };
  "agent.watch": { args: TaskRef; result: None };
  "agent.pause": { args: TaskRef; result: None };
  "agent.take-over": { args: TaskRef; result: None };
  "agent.resume": { args: TaskRef; result: None };
  "agent.stop": { args: TaskRef; result: None };
  "agent.stop-all": { args: None; result: Stopped };
  "agent.thumbnail": { args: StepRef; result: Thumbnail };
  "agent.disclosure": { args: None; result: Text };
  "agent.acknowledge": { args: None; result: None };
  "approval.answer": { args: Answer; result: None };
  "task.start": { args: Task; result: Thread };
  "thread.list": { args: SpaceRef; result: Summary[] };
  "thread.show": { args: ThreadRef; result: Thread };
  "thread.follow": { args: Progress; result: Progress };
  "thread.wait": { args: ThreadRef; result: Thread };
  "thread.stop": { args: ThreadRef; result: Thread };
  "thread.delete": { args: ThreadRef; result: Thread };
  "goal.view": { args: None; result: None };
  "goal.list": { args: SpaceRef; result: Goal[] };
  "goal.new": { args: NewGoal; result: Goal };
  "goal.repeat": { args: ThreadRef; result: Goal };
  "goal.show": { args: GoalRef; result: Goal };
  "goal.edit": { args: GoalEdit; result: Goal };
  "goal.pause": { args: GoalRef; result: Goal };
  "goal.resume": { args: GoalMessage; result: Goal };
  "goal.cancel": { args: GoalRef; result: Goal };
  "goal.delete": { args: GoalRef; result: Goal };
  "goal.file": { args: GoalFile; result: None };
  "memory.search": { args: Search; result: Hit[] };
  "guest.admit": { args: Visit; result: GuestRef };
  "guest.call": { args: ToolCall; result: ToolResult };
  "guest.dismiss": { args: GuestRef; result: None };
  "guest.own": { args: GuestOwner; result: None };
  "guest.response-ended": { args: HarnessSession; result: None };
  "handoff.list": { args: None; result: OpenHandoff[] };
  "harness.page": { args: None; result: None };
  "harness.open": { args: OpenSetup; result: None };
  "harness.list": { args: ProjectRef; result: Harnesses };
  "harness.plan": { args: HarnessWish; result: HarnessPlan };
  "harness.apply": { args: ShownPlan; result: None };
  "settings.show": { args: None; result: None };
  "settings.theme": { args: None; result: None };
  "settings.set": { args: Setting; result: None };
  "view.all-spaces": { args: None; result: None };
  "view.deck": { args: None; result: None };
  "window.new": { args: None; result: None };
  "window.fullscreen": { args: None; result: None };
  "window.maximize": { args: None; result: None };
  "window.minimize": { args: None; result: None };
  "window.close": { args: None; result: None };
  "notice.list": { args: None; result: Notice[] };
  "notice.dismiss": { args: NoticeRef; result: None };
  "page.focus": { args: None; result: None };
  "chrome.layout": { args: Layout; result: None };
  "chrome.painted": { args: None; result: None };
  "chrome.ready": { args: CueRef; result: None };
  "chrome.key-handled": { args: None; result: None };
  "loss.show": { args: None; result: Loss };
  "loss.accept": { args: None; result: None };
  "app.status": { args: None; result: Status };
  "app.usage": { args: None; result: Usage };
  "app.launch": { args: Launch; result: Tab[] };
  "app.default-browser": { args: None; result: None };
  "app.quit": { args: None; result: None };
}
