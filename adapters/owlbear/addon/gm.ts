// The GM's background page: it holds the socket, and joins the room to the bridge.

import OBR, { type Item } from "@owlbear-rodeo/sdk";
import { AddonClient } from "vttbridge/client/addon.ts";
import { Features } from "vttbridge/client/features.ts";
import type { Result } from "vttbridge/client/protocol.ts";
import { SelfTest } from "vttbridge/client/self-test/self-test.ts";
import { newId } from "vttbridge/client/wire.ts";
import { announce, type PlayerAction } from "./broadcast.ts";
import type { Icons } from "./icons.ts";
import { labelOf } from "./marks.ts";
import { type Entry, Menu, MENU_ANSWER, taskEntry } from "./menus.ts";
import { Painter } from "./painter.ts";
import { failureOf } from "./retrying.ts";
import { People } from "./people.ts";
import { identity, type Person, watchPairing } from "./room.ts";
import { Scene, type Toast } from "./scene.ts";
import { Seats, tokensOwnedBy } from "./seats.ts";
import type { Health, Wish } from "./self-test/channel.ts";
import { OwlbearStage } from "./self-test/stage.ts";
import { bridgeId, isScratchToken, isToken, lackingIn, sceneItems } from "./tokens.ts";
import { Trackers } from "./trackers/trackers.ts";
import { type Roll, Trays } from "./tray.ts";
import { clearMarks, followTokens } from "./attached-marks.ts";

/** Owlbear moves attachments itself. This leaves it the time to, before we correct any. */
const FOLLOW_MS = 150;

export class GmPage {
  #items: Item[] = [];
  #following?: number;
  #badge: string | null = null;
  #lastComplaint = "";
  readonly #client: AddonClient;
  readonly #stage: OwlbearStage;
  readonly #selfTest: SelfTest;
  readonly #features = new Features((news) => {
    if (news) void OBR.notification.show(`vttbridge: ${news}`, "WARNING");
    this.#tellHealth();
  });
  readonly #menu = new Menu((taken) => this.#features.needs("The token menu", MENU_ANSWER, taken));
  readonly #people = new People();
  readonly #trackers = new Trackers(
    (id, event) => this.#isInCharge && this.#client.event(id, event),
    this.#features,
  );
  readonly #trays = new Trays({
    revision: () => this.#state?.revision ?? 0,
    changed: () => this.#refresh(),
    lacks: (field) => this.#features.needs("Reading the dice tray", `its field "${field}"`, !field),
    settled: (roll) => this.#offerToChecks(roll),
  });
  readonly #seats = new Seats({
    isInCharge: () => this.#isInCharge,
    state: () => this.#state,
    bridge: () => this.#client.bridge,
    items: () => this.#items,
    hasRoll: (player) => this.#rollOf(player) !== undefined,
    grant: (action, sender, id) => this.#grant(action, sender, id),
    onError: (error) => this.#complain(error),
  });

  constructor(private self: Person, icons: Icons, private readonly popovers: BroadcastChannel) {
    const features = this.#features;
    const show = (toast: Toast) => this.#toast(toast);
    const parts = { painter: new Painter(icons), people: this.#people, features, show };
    this.#client = new AddonClient({
      identity,
      tabletop: new Scene(parts),
      onChange: () => {
        this.#refresh();
        void this.#selfTest.refresh().then(() => this.#tellHealth());
      },
      onMessage: (message) => {
        if (message.type === "notice") void OBR.notification.show(message.text, "WARNING");
        if (message.type === "writing") this.#sendSelection();
      },
      onError: (error) => this.#complain(error),
    });
    const stage = this.#stage = new OwlbearStage(parts, this.#menu);
    const onChange = () => this.#tellHealth();
    this.#selfTest = new SelfTest({ client: this.#client, stage, features, onChange });
  }

  async start(): Promise<void> {
    this.popovers.onmessage = ({ data }) => this.#obey(data);
    OBR.scene.items.onChange((items) => this.#seeItems(items));
    OBR.scene.grid.onChange(() => this.#follow());
    OBR.scene.fog.onChange(() => this.#client.rescan());
    OBR.scene.onReadyChange((isOpen) => this.#seeScene(isOpen));
    OBR.player.onChange((self) => this.#seeSelf(self));
    OBR.party.onChange((party) => this.#seeParty(party));
    this.#seeSelf(this.self);
    const party = await OBR.party.getPlayers().catch(() => undefined);
    this.#features.needs("Taking players' rolls", "Owlbear's list of players", Boolean(party));
    this.#seeParty(party ?? []);
    await this.#seeScene(await OBR.scene.isReady());
    watchPairing((paired) => paired ? this.#client.start() : this.#client.forget());
  }

  get #state() {
    const { bridge } = this.#client;
    return bridge?.connected ? bridge.state : null;
  }

  /** With the bridge off no tab is the writer, so each paired one carries on. */
  get #isInCharge(): boolean {
    return this.#client.writing || ["connecting", "offline"].includes(this.#client.status.state);
  }

  async #seeScene(isOpen: boolean): Promise<void> {
    void this.#trackers.seeScene(false);
    this.#client.rescan();
    this.#seeItems(isOpen ? await sceneItems() : []);
    await this.#trackers.seeScene(isOpen);
    if (this.#selfTest.view.isRunning) return;
    await this.#stage.clearOwn().catch((error) => this.#complain(error));
  }

  #obey(wish: Wish): void {
    if (wish === "look") this.#tellHealth();
    else void this.#selfTest[wish]();
  }

  #tellHealth(): void {
    const health: Health = { selfTest: this.#selfTest.view, notices: this.#features.notices };
    this.popovers.postMessage(health);
  }

  #seeItems(all: Item[]): void {
    this.#stage.seeItems(all);
    const items = all.filter((item) => !isScratchToken(item));
    const lacking = items.map(lackingIn).find(Boolean);
    this.#features.needs("Reading some tokens", `their field "${lacking}"`, !lacking);
    const tokens = [...this.#items, ...items].filter(isToken);
    this.#items = items;
    this.#client.changed(...tokens.map((token) => token.id));
    this.#trackers.seeItems(items);
    this.#refresh();
    this.#follow();
  }

  #follow(): void {
    clearTimeout(this.#following);
    const follow = () => this.#isInCharge && followTokens().catch((error) => this.#complain(error));
    this.#following = setTimeout(follow, FOLLOW_MS);
  }

  #seeSelf(self: Person): void {
    const hasMoved = String(self.selection) !== String(this.self.selection);
    this.self = self;
    this.#people.meet(self);
    if (hasMoved) this.#sendSelection();
    this.#trays.look(self);
  }

  #seeParty(party: Person[]): void {
    this.#seats.keepOnly(party);
    for (const person of party) {
      this.#people.meet(person);
      this.#trays.look(person);
      if (person.role === "PLAYER") this.#seePick(person);
    }
  }

  #seePick({ selection = [] }: Person): void {
    const [token, ...others] = this.#items.filter(({ id }) => selection.includes(id));
    if (!token || others.length > 0 || !this.#client.writing) return;
    const known = this.#state?.tokens.find(({ id }) => id === token.id || id === bridgeId(token));
    if (!known?.fogged || !known.hidden) return;
    void this.#client.event(newId(), { kind: "picked", token: token.id });
  }

  #sendSelection(): void {
    const selected = this.#tokensAmong(this.self.selection);
    this.#client.bridge?.send({ type: "select", selected, targeted: selected });
  }

  #tokensAmong(ids: string[] = []): string[] {
    return this.#items.filter((item) => isToken(item) && ids.includes(item.id)).map(({ id }) => id);
  }

  #person(player: Person) {
    const owns = player.role === "GM" ? [] : tokensOwnedBy(player, this.#items);
    const { id, role, name } = player;
    return { id, role, name, owns: owns.map((token) => token.id) };
  }

  /** A player may use their own roll, and a GM anyone's. */
  #rollOf(player: Person): Roll | undefined {
    if (this.#client.bridge?.state?.table.system !== "d6") return undefined;
    return this.#trays.latest(player.role === "GM" ? undefined : player.connectionId);
  }

  async #offerToChecks(roll: Roll): Promise<void> {
    if (!this.#client.writing || !this.#state?.offers.some((offer) => offer.skills.length)) return;
    const result = await this.#client.event(newId(), {
      kind: "roll",
      roller: this.#person(roll.roller),
      roll: roll.dice,
      selected: this.#tokensAmong(roll.roller.selection),
      revision: roll.revision,
    });
    if (result?.entry) roll.isSpent = true;
    this.#refresh();
  }

  async #grant(action: PlayerAction, from: Person, id: string): Promise<Result | null> {
    const sender = this.#person(from), { selected } = action;
    if (action.kind !== "hit") {
      return this.#client.event(id, { kind: "request", sender, command: action.command, selected });
    }
    const roll = this.#rollOf(from);
    if (!roll) return null;
    // Spent at once, so that a double click is one hit.
    roll.isSpent = true;
    const roller = this.#person(roll.roller);
    const hit = { kind: "hit", sender, roller, roll: roll.dice, selected };
    const result = await this.#client.event(id, hit);
    if (result?.ok === false) roll.isSpent = false;
    this.#refresh();
    return result;
  }

  #refresh(): void {
    this.#seats.refresh();
    this.#menu.show(this.#entries()).catch((error) => this.#complain(error));
    const badge = this.#state ? String(this.#state.offers.length || "") : "!";
    if (badge !== this.#badge) void OBR.action.setBadgeText(badge || undefined);
    this.#badge = badge;
  }

  #entries(): Entry[] {
    const clear = { id: "clear", label: "Clear all bars and icons", onClick: clearMarks };
    const entries: Entry[] = this.#state
      ? [taskEntry("attack"), taskEntry("macros"), taskEntry("stat-block")]
      : this.#items.some(labelOf)
      ? [clear]
      : [];
    const roller = this.#rollOf(this.self)?.roller;
    if (!roller) return entries;
    const whose = roller.connectionId === this.self.connectionId ? "my" : `${roller.name}'s`;
    const onClick = (selected: string[]) =>
      this.#grant({ kind: "hit", selected }, this.self, newId());
    return [...entries, { id: "hit", label: `Hit with ${whose} roll`, onClick }];
  }

  #toast({ gm, players }: Toast): void {
    void OBR.notification.show(gm);
    if (!players || this.#seats.isEmpty) return;
    announce({ kind: "toast", text: players }).catch((error) => this.#complain(error));
  }

  /** A write that fails is tried again every few seconds, and one warning is enough. */
  #complain(error: unknown): void {
    console.error(error);
    const { name, message } = failureOf(error);
    // The scene closed under a write, and the next one to open is brought up to date anyway.
    if (name === "MissingDataError") return;
    if (name === this.#lastComplaint) return;
    this.#lastComplaint = name;
    void OBR.notification.show(
      `vttbridge could not update the room, and will try again: ${message}`,
      "WARNING",
    );
  }
}
