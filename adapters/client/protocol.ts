// Generated from the pydantic models by `python -m tools.protocol_types`. Do not edit.

/**
 * Its fields are sent as the `account` of `connect-<platform>`.
 */
export interface AccountForm {
  title: string;
  text: string;
  fields: FormField[];
}

/**
 * A button. Pressing it sends `call`, with a value for any of the keys that it `asks`.
 */
export interface Action {
  id: string;
  label: string;
  call: Call;
  asks: string[];
  needs_answer: boolean;
  owner: string | null;
  more: boolean;
  among: "allies" | "foes" | "foes-craft" | "anyone";
  tokens: string[];
}

export interface Addon {
  platform: string;
  version: string;
  world: string;
  world_name?: string;
  system?: string | null;
}

/**
 * In its sentences, backticks mark what is typed.
 */
export interface AddonGuide {
  install: string;
  enter_code: string;
  first_tokens: string;
  first_hit: {
    [k: string]: string;
  };
  manifest: string | null;
  archive: string | null;
}

export interface AssignTokens {
  id: string | number;
  type: "assign-tokens";
  key: string;
  tokens: string[];
}

/**
 * Each list is of the keys of `attack`. Any key in none of them waits under Options.
 */
export interface AttackLayout {
  symbols: boolean;
  to_hit: ToHitLayout | null;
  gunner: string | null;
  with_weapon: string[];
  without_weapon: string[];
  gm_only: string[];
  kept: string[];
  preview: string | null;
  declared: string[];
  omitted: string[];
  targets_weapons: string[];
  adjusted: string[];
  labels: {
    [k: string]: string;
  };
}

export interface Bar {
  id: string;
  label: string;
  value: number;
  limit: number;
  text: string;
}

export type BridgeMessage =
  | Welcome
  | Result
  | Update
  | Setup
  | Notice
  | Pong
  | Malformed
  | Paired
  | Writing
  | Write;

/**
 * What a line says, before any game has checked it. Offers and history store these.
 */
export interface Call {
  verb: string;
  targets?: string[];
  values?: {
    [k: string]: JsonValue;
  };
}

export interface Campaign {
  id: string;
  name: string;
}

export interface CampaignsReply {
  kind: "campaigns";
  campaigns: ListedCampaign[];
  created: ListedCampaign | null;
}

export interface Catalog {
  system: string;
  title: string;
  verbs: VerbInfo[];
  kinds: KindInfo[];
  statuses: Icon[];
  skills: {
    [k: string]: string;
  };
  terms: {
    [k: string]: Term[];
  };
  tables: {
    [k: string]: RowInfo[];
  };
  shipped_packs: PackInfo[];
  settings_schema: {
    [k: string]: JsonValue;
  };
  settings: {
    [k: string]: JsonValue;
  };
  presentation: Presentation;
}

/**
 * Asks how long a code of this campaign's still works. One that is used or lost has 0 left.
 */
export interface CheckPairing {
  id: string | number;
  type: "check-pairing";
  code: string;
}

export type ClientMessage =
  | Hello
  | CommandMessage
  | Select
  | Follow
  | Ping
  | Pair
  | TokenReport
  | TabletopEvent
  | MissedEvents
  | GetRules
  | GetLog
  | SaveMacros
  | ImportFiles
  | SearchLibrary
  | ForgetStatBlock
  | ListCampaigns
  | CreateCampaign
  | RenameCampaign
  | DeleteCampaign
  | ExportCampaign
  | ImportCampaign
  | ListKeys
  | MakeKey
  | AssignTokens
  | RevokeKey
  | StartPairing
  | CheckPairing
  | ListPlatforms
  | Unpair
  | Quit
  | OpenConsole
  | ConnectPlanarally;

export interface CommandMessage {
  id: string | number;
  type: "command";
  line?: string | null;
  calls?: Call[] | null;
  title?: string;
  selected?: string[] | null;
  targeted?: string[] | null;
  relay?: Relay | null;
  dialog?: JsonValue;
}

export interface ConnectPlanarally {
  id: string | number;
  type: "connect-planarally";
  account: PlanarAllyInvitation | PlanarAllyAccount;
}

export interface ConsoleReply {
  kind: "console";
  key: string;
  ticket: string;
}

export interface CounterButton {
  label: string;
  hint: string;
  call: Call;
  for_players: boolean;
}

/**
 * The points that the whole table shares, which stand beside the round.
 */
export interface CountersLayout {
  label: string;
  verb: string;
  sides: Side[];
  buttons: CounterButton[];
}

export interface CreateCampaign {
  id: string | number;
  type: "create-campaign";
  name: string;
  system?: string;
  sample?: boolean;
}

/**
 * Any but the one that this socket has open. A backup of it is made first.
 */
export interface DeleteCampaign {
  id: string | number;
  type: "delete-campaign";
  campaign: string;
}

export interface DeletedReply {
  kind: "deleted";
  backup: string;
}

export interface Die {
  letter: string;
  label: string;
  shape: "square" | "diamond" | "hexagon";
  colour: string;
}

export interface EntryView {
  number: number;
  undone: boolean;
  lines: Line[];
  actions: Action[];
  title: string;
  verb: string;
  author: string;
  kind: string;
  hit: number | null;
  amends: number | null;
  attack: Call | null;
  offers: string[];
}

/**
 * Asks for a piece of the campaign's file. Offset 0 starts a new export.
 */
export interface ExportCampaign {
  id: string | number;
  type: "export-campaign";
  campaign: string;
  offset?: number;
}

export interface ExportReply {
  kind: "export";
  data: string;
  size: number;
}

/**
 * A value of a token or a weapon, shown unless it is empty, 0, false or `usual`.
 */
export interface Figure {
  key: string;
  label: string;
  unit: string;
  usual: string;
  shown: "if-any" | "always" | "if-changed";
}

export interface File {
  name: string;
  data: Uint8Array | string;
}

/**
 * With `changes`, an update's `offers` is always None, so that one offer resends no other.
 */
export interface Follow {
  type: "follow";
  offers: "all" | "changes";
}

export interface ForgetStatBlock {
  id: string | number;
  type: "forget-stat-block";
  name: string;
}

export interface FormField {
  key: string;
  label: string;
  hint: string;
  example: string;
  required: boolean;
  secret: boolean;
}

/**
 * Open to every role.
 */
export interface GetLog {
  id: string | number;
  type: "get-log";
  before: number;
}

/**
 * Open to every role. Only the GM is sent the table's own packs.
 */
export interface GetRules {
  id: string | number;
  type: "get-rules";
}

export interface Hello {
  type: "hello";
  key: string;
  campaign?: string | null;
  addon?: Addon | null;
  scratch?: boolean;
}

export interface Icon {
  id: string;
  name: string;
  icon: string;
  summary: string;
  ends: string;
}

/**
 * Sends a piece of an exported file. The last adds it as a new campaign.
 */
export interface ImportCampaign {
  id: string | number;
  type: "import-campaign";
  data: string;
  offset?: number;
  more?: boolean;
}

/**
 * Reads stat blocks into the table's library, replacing those of the same name.
 */
export interface ImportFiles {
  id: string | number;
  type: "import";
  files: File[];
  preview?: boolean;
}

export interface ImportReply {
  kind: "import";
  names: string[];
  problems: string[];
  warnings: string[];
  passed_over: string[];
  replaced: string[];
  previewed: Previewed[];
}

/**
 * Each list is of the keys of `initiative`.
 */
export interface InitiativeLayout {
  for_all: string[];
  for_one: string[];
  labels: {
    [k: string]: string;
  };
}

export interface Injury {
  id: string;
  row: string;
  name: string;
  severity: number;
  summary: string;
  active: boolean;
  ends: string;
  rolls: number[];
}

export type JsonValue = unknown;

export interface KeyInfo {
  id: string;
  role: "gm" | "player" | "viewer";
  label: string;
  use: string;
  tokens: string[];
  connected: boolean;
  yours: boolean;
  made_by: string | null;
  used_at: number | null;
  revocable: boolean;
}

export interface KeysReply {
  kind: "keys";
  keys: KeyInfo[];
  creators: KeyInfo[];
  secret: string | null;
  address: string | null;
}

export interface KindInfo {
  id: string;
  statistics: {
    [k: string]: JsonValue;
  };
  tracks: string[];
  track_schema: {
    [k: string]: JsonValue;
  };
  references: string[];
}

/**
 * A track that is a row of boxes, not a count.
 */
export interface LevelTrack {
  key: string;
  short_labels: {
    [k: string]: string;
  };
  optional: string[];
}

export interface LibraryReply {
  kind: "library";
  blocks: StatBlock[];
  matches: number;
  size: number;
}

export interface Line {
  kind: "outcome" | "arithmetic" | "reminder" | "clock" | "unspent";
  text: string;
  token: string | null;
  unapplied: boolean;
}

export interface ListCampaigns {
  id: string | number;
  type: "list-campaigns";
}

export interface ListKeys {
  id: string | number;
  type: "list-keys";
}

export interface ListPlatforms {
  id: string | number;
  type: "list-platforms";
}

export interface ListedCampaign {
  id: string;
  name: string;
  guest: boolean;
}

export interface LogReply {
  kind: "log";
  entries: EntryView[];
  next_before: number | null;
}

export interface Macro {
  id: string;
  label: string;
  icon?: string;
  shortcut?: string;
  lines: string[];
  asks?: string;
  system?: string | null;
  stock?: boolean;
}

export interface MakeKey {
  id: string | number;
  type: "make-key";
  role: "gm" | "player" | "viewer";
  label: string;
  tokens?: string[];
}

export interface Malformed {
  type: "error";
  error: string;
  id: string | number | null;
}

/**
 * What happened while the bridge was off. Rolls become one offer to the GM.
 */
export interface MissedEvents {
  id: string | number;
  type: "missed";
  events: TabletopEvent[];
}

/**
 * For the GM: something from the tabletop was refused, or a stored row cannot be read.
 */
export interface Notice {
  type: "notice";
  text: string;
  remedy: Action | null;
}

export interface OfferView {
  id: string;
  prompt: string;
  token: string | null;
  owner: string | null;
  skills: string[];
  options: Action[];
}

/**
 * Makes a new link for the host. Only the command line may.
 */
export interface OpenConsole {
  id: string | number;
  type: "open-console";
}

export interface PackInfo {
  id: string;
  name: string;
  summary: string;
}

/**
 * In place of `hello`, trades a pairing code for a key.
 */
export interface Pair {
  type: "pair";
  code: string;
  addon: Addon;
}

export interface Paired {
  type: "paired";
  key: string;
}

export interface PairingReply {
  kind: "pairing";
  code: string;
  seconds: number;
}

/**
 * Answered by `pong`. It keeps a browser extension's worker alive.
 */
export interface Ping {
  type: "ping";
}

/**
 * For a server that lets nobody register. Get an account for the bridge, open the invitation
 * link with it, and give it the DM role. Choose a password that you use nowhere else.
 */
export interface PlanarAllyAccount {
  address: string;
  campaign: string;
  /**
   * Needed if two campaigns have that name.
   */
  creator?: string;
  username: string;
  password: string;
}

/**
 * Copy the invitation link from your campaign's DM Settings. The bridge registers an account
 * of its own and accepts it. Then, in the same place, change that account's role to DM.
 */
export interface PlanarAllyInvitation {
  invitation: string;
  /**
   * Needed if the link does not begin with it.
   */
  address?: string;
}

export interface PlatformInfo {
  id: string;
  title: string;
  addon: AddonGuide | null;
  forms: AccountForm[];
}

export interface PlatformsReply {
  kind: "platforms";
  platforms: PlatformInfo[];
}

export interface Pong {
  type: "pong";
}

/**
 * What is added to one skill's checks. Each further key is one of the game's figures.
 */
export interface PoolView {
  text: string;
  [k: string]: boolean | number | string;
}

export interface Presentation {
  labels: {
    [k: string]: string;
  };
  verb_labels: {
    [k: string]: string;
  };
  verbs_with_object: string[];
  token_keys: string[];
  unlisted_verbs: string[];
  figures: Figure[];
  thresholds: Figure[];
  common_statuses: string[];
  injury_status: string;
  rare_statistics: string[];
  group_kind: string | null;
  group_label: string;
  party_key: string | null;
  levels: LevelTrack | null;
  suggested: {
    [k: string]: string;
  };
  traits: TraitLayout | null;
  weapons: WeaponLayout;
  attack: AttackLayout;
  roll: RollLayout;
  macros_for: {
    [k: string]: {
      [k: string]: boolean;
    }[];
  };
  verbs_for: {
    [k: string]: {
      [k: string]: boolean;
    }[];
  };
  rare_actions: string[];
  counters: CountersLayout | null;
  initiative: InitiativeLayout;
}

export interface Previewed {
  block: StatBlock;
  replaces: StatBlock | null;
}

/**
 * Stops the whole bridge, once all that it has taken is answered. Only the host may.
 */
export interface Quit {
  id: string | number;
  type: "quit";
}

/**
 * The person for whom an add-on, which holds a GM's key, is speaking.
 */
export interface Relay {
  role: "gm" | "player" | "unverified";
  name?: string;
  tokens?: string[];
}

/**
 * Each of its clients gets a new `welcome`.
 */
export interface RenameCampaign {
  id: string | number;
  type: "rename-campaign";
  campaign: string;
  name: string;
}

export interface Result {
  ok: boolean;
  error: string | null;
  remedy: Action | null;
  lines: Line[];
  result: {
    [k: string]: JsonValue;
  };
  entry: number | null;
  reply:
    | RulesReply
    | LogReply
    | ImportReply
    | LibraryReply
    | CampaignsReply
    | DeletedReply
    | ExportReply
    | KeysReply
    | PairingReply
    | ConsoleReply
    | PlatformsReply
    | null;
  type: "result";
  id: string | number;
}

/**
 * Also ends the keys and pairing codes that it made, unless it is a link of the host's.
 */
export interface RevokeKey {
  id: string | number;
  type: "revoke-key";
  key: string;
}

export interface RollLayout {
  pool_example: string;
  dice: Die[];
  asked: string[];
  tucked: string[];
  counted_in: {
    [k: string]: string;
  };
  skill_groups: {
    [k: string]: string[];
  };
}

export interface RollView {
  entry: number;
  rolled: string;
  left: string;
  owner: string | null;
  actions: Action[];
}

export interface RowInfo {
  id: string;
  name: string;
  rolls: number[];
  severity: number;
  summary: string;
}

export interface RulesReply {
  kind: "rules";
  catalog: Catalog;
  packs: string[];
  own_settings: {
    [k: string]: JsonValue;
  };
  house_packs: {
    [k: string]: string;
  };
}

/**
 * Replaces the GM's own macros.
 */
export interface SaveMacros {
  id: string | number;
  type: "save-macros";
  macros: Macro[];
}

export interface SearchLibrary {
  id: string | number;
  type: "search-library";
  text?: string;
}

/**
 * What the GM has selected, so that a button outside the page can act on it.
 */
export interface Select {
  type: "select";
  selected?: string[];
  targeted?: string[];
}

/**
 * The macros or the tabletop's state have changed.
 */
export interface Setup {
  type: "setup";
  macros: Macro[];
  tabletop: TabletopStatus | null;
}

export interface Side {
  key: string;
  party: boolean;
}

export interface SlotView {
  id: string;
  side: "pc" | "npc";
  score: string;
  state: "done" | "open" | "waiting" | "skipped";
  owner: string | null;
  taken_by: string | null;
  candidates: string[];
}

export interface StartPairing {
  id: string | number;
  type: "start-pairing";
  campaign?: string | null;
}

/**
 * An entry of a table's library.
 */
export interface StatBlock {
  name: string;
  system: string;
  statistics: {
    [k: string]: JsonValue;
  };
  source?: string;
}

/**
 * It also has each of its game's counters under its own name.
 */
export interface TableView {
  system: string;
  minute: number;
  encounter: number;
  round: number;
  between_encounters: boolean;
  turn: string | null;
  acted: string[];
  slots: SlotView[];
  requests: number[];
  unslotted: string[];
  [k: string]: JsonValue | string | number | boolean | null | string[] | SlotView[] | number[];
}

/**
 * Its id is the platform's own, so that a second GM's copy is known for a repeat.
 */
export interface TabletopEvent {
  id: string | number;
  type: "event";
  payload: JsonValue;
}

export interface TabletopStatus {
  platform: string;
  title: string;
  world_name: string;
  connected: boolean;
  message: string;
  problems: string[];
}

/**
 * A name that the rulebook knows, for a form to suggest.
 */
export interface Term {
  name: string;
  spellings: string[];
  summary: string;
  rated: boolean;
}

/**
 * A verb that rolls to hit and then does all of `attack`. Each list is of its keys.
 */
export interface ToHitLayout {
  verb: string;
  chips: string[];
  fields: string[];
  skipped_by: string;
}

/**
 * One of those with which the query `actions` answers.
 */
export interface TokenAction {
  id: string;
  label: string;
  call: Call;
  asks: string[];
  needs_answer: boolean;
  owner: string | null;
  more: boolean;
  among: "allies" | "foes" | "foes-craft" | "anyone";
  tokens: string[];
  icon: string;
  group: string;
  summary: string;
  active: boolean;
}

export interface TokenReport {
  type: "report";
  serial: number;
  tokens?: {
    [k: string]: JsonValue;
  };
  gone?: string[];
  present?: string[] | null;
}

/**
 * Where `full`, it also has each statistic and track under its own key, at effective value.
 */
export interface TokenView {
  id: string;
  name: string;
  party: boolean;
  with_party: boolean;
  craft: boolean;
  health: "unknown" | "unhurt" | "hurt" | "badly-hurt" | "down";
  standing: number | null;
  position: [number, number] | null;
  on_map: boolean;
  statuses: string[];
  icons: Icon[];
  bars: Bar[];
  full: boolean;
  hidden: boolean;
  fogged: boolean;
  players: string[];
  kind: string;
  criticals: string[];
  injuries: Injury[];
  pools: {
    [k: string]: PoolView;
  };
  rolls: RollView[];
  base: {
    [k: string]: JsonValue;
  };
  [k: string]:
    | JsonValue
    | string
    | boolean
    | "unknown"
    | "unhurt"
    | "hurt"
    | "badly-hurt"
    | "down"
    | number
    | null
    | [number, number]
    | string[]
    | Icon[]
    | Bar[]
    | Injury[]
    | {
      [k: string]: PoolView;
    }
    | RollView[]
    | {
      [k: string]: JsonValue;
    };
}

export interface TokenWrite {
  id: string;
  basis: number;
  payload: JsonValue;
}

export interface TraitLayout {
  statistic: string;
  key: string;
  verb: string;
  verb_key: string;
  handlings: {
    [k: string]: string;
  };
  marked: string[];
}

/**
 * Frees the table of its tabletop and revokes the add-ons' keys. Its tokens stay.
 */
export interface Unpair {
  id: string | number;
  type: "unpair";
}

export interface Update {
  type: "update";
  revision: number;
  table: TableView;
  tokens: TokenView[];
  removed: string[];
  removed_ids: string[];
  offers: OfferView[] | null;
  changed_offers: OfferView[];
  removed_offers: string[];
  entries: EntryView[];
  reconfigured: boolean;
}

export interface VerbInfo {
  id: string;
  summary: string;
  example: string;
  keys: {
    [k: string]: JsonValue;
  };
}

export interface WeaponLayout {
  key: string;
  damage_prefixes: {
    [k: string]: string;
  };
  facts: Figure[];
  states: string | null;
}

export interface Welcome {
  type: "welcome";
  version: string;
  role: "gm" | "player" | "viewer";
  is_host: boolean;
  campaign: Campaign;
  revision: number;
  table: TableView;
  tokens: TokenView[];
  offers: OfferView[];
  entries: EntryView[];
  macros: Macro[];
  tabletop: TabletopStatus | null;
}

export interface Write {
  type: "write";
  revision: number;
  tokens: TokenWrite[];
  cards: JsonValue[];
}

/**
 * Whether this connection is the table's one writer. On becoming it, report every token.
 */
export interface Writing {
  type: "writing";
  active: boolean;
}
