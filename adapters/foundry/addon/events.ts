// Forwards what happens at the table: rolls, the combat tracker, and a status being taken off.

import type { AddonClient } from "vttbridge/client/addon.ts";
import type { Result } from "vttbridge/client/protocol.ts";
import { Queue } from "vttbridge/client/storage.ts";
import { newId } from "vttbridge/client/wire.ts";
import { notify, text } from "./dom.ts";
import {
  type ActiveEffect,
  type ChatMessage,
  type Combat,
  type Data,
  isForSelfTest,
  isOurs,
  type Listeners,
  type Token,
  type User,
  vtt,
} from "./foundry.ts";
import { lastRoll } from "./progress.ts";
import { statusOf } from "./sheets/marks.ts";
import type { Roster } from "./sheets/roster.ts";
import type { GameSystem, RollReading } from "./systems/system.ts";

/** A roll that no GM's page saw is applied if it is this recent, and otherwise asked about. */
const RELOAD_MS = 120_000;

/** By the server's clock, as `timestamp` is by the author's. Old messages have only that. */
const postedAt = (message: ChatMessage) => message._stats.createdTime ?? message.timestamp;

export class Events {
  readonly #rounds = new Map<string, number>();
  /** By message, the total that was last forwarded. */
  readonly #totals = new Map<string, number | undefined>();
  /** By message, the entry of a roll that counted only once it had been changed. */
  readonly #lateEntries = new Map<string, number | null>();
  readonly #progress = new Queue();
  #wasForwarding = false;

  constructor(
    private readonly client: AddonClient,
    private readonly system: GameSystem,
    private readonly roster: Roster,
    private readonly onError: (error: unknown) => void,
  ) {}

  listen(hooks: Listeners): void {
    const { game } = vtt;
    for (const combat of game.combats) this.#rounds.set(combat.id, combat.round);
    hooks.on("updateCombat", (combat: Combat) => this.#trackerMoved(combat));
    // All else that happens during the self-test is the campaign's.
    if (this.roster.isScratch) return;
    hooks.on("createChatMessage", (message: ChatMessage) => this.rolled(message));
    hooks.on("updateChatMessage", (message: ChatMessage, changes: Data, _: Data, user: string) => {
      if (this.system.changesRoll?.(changes)) this.rolled(message);
      if ("rolls" in changes) void this.#rewritten(message, game.users.get(user) ?? null);
    });
    hooks.on("targetToken", (user: User, token: Token, isTargeted: boolean) => {
      if (isTargeted && !user.isGM) this.#picked(token);
    });
    hooks.on("deleteCombat", (combat: Combat) => {
      if (this.#follows(combat)) void this.#forward(`${combat.id}:end`, { event: "combat-ended" });
    });
    hooks.on("deleteActiveEffect", (effect: ActiveEffect, options: Data, userId: string) => {
      const status = statusOf(effect);
      if (!status || isOurs(options) || !this.roster.covers(effect.parent!)) return;
      const author = this.#author(game.users.get(userId) ?? null);
      const event = { event: "effect-deleted", token: effect.parent?.uuid, status, author };
      void this.#forward(`${effect.uuid}:deleted`, event);
    });
  }

  /** What is in the chat when a world is paired is history. */
  async startFromNow(): Promise<void> {
    const newest = vtt.game.messages.contents.reduce((t, m) => Math.max(t, postedAt(m)), 0);
    await lastRoll.set(vtt.game.world.id, newest);
  }

  /** Call it before the client has connected, which makes these one question to the GM. */
  forwardOldRolls(): void {
    // One from the future shows that a clock is wrong, and so may be of any age.
    const isOld = (roll: ChatMessage) => Math.abs(Date.now() - postedAt(roll)) > RELOAD_MS;
    const old = this.#unseenRolls().filter(isOld);
    for (const message of old) this.rolled(message, true);
  }

  /** Call it when the connection changes. The page that takes over looks for what was missed. */
  catchUp(): void {
    const begins = this.#isForwarding && !this.#wasForwarding;
    this.#wasForwarding = this.#isForwarding;
    if (!begins) return;
    for (const message of this.#unseenRolls()) this.rolled(message);
    for (const message of this.#changedRolls()) void this.#rewritten(message, message.author);
    // Every scene may have an active combat, which nobody got round to ending.
    if (vtt.game.combat) this.#trackerMoved(vtt.game.combat);
  }

  /** The writer forwards, so that its reports come first. With the bridge off, every GM keeps them. */
  get #isForwarding(): boolean {
    const isOff = ["offline", "other-version"].includes(this.client.status.state);
    return this.client.writing || isOff;
  }

  #unseenRolls(): ChatMessage[] {
    const since = lastRoll.get(vtt.game.world.id) ?? Infinity;
    return vtt.game.messages.filter((message) => postedAt(message) > since && message.rolls.length);
  }

  /** Those that were forwarded, and have been updated since the last that was. */
  #changedRolls(): ChatMessage[] {
    const since = lastRoll.get(vtt.game.world.id) ?? Infinity;
    const changedAt = (message: ChatMessage) => message._stats.modifiedTime ?? 0;
    return vtt.game.messages.filter((each) => postedAt(each) <= since && changedAt(each) > since);
  }

  async #forward(id: string, event: Data, anyway = false): Promise<Result | null> {
    if (!anyway && !this.#isForwarding) return null;
    return await this.client.event(id, event).catch(this.onError) ?? null;
  }

  #author(user: User | null): Data {
    const tokens = user && !user.isGM ? this.roster.ownedBy(user) : [];
    return { name: user?.name, isGM: user?.isGM, tokens };
  }

  #picked({ actor }: Token): void {
    const known = this.client.bridge?.state?.tokens.find(({ id }) => id === actor?.uuid);
    if (!this.client.writing || !known?.fogged || !known.hidden) return;
    void this.#forward(newId(), { event: "picked", token: known.id });
  }

  rolled(message: ChatMessage, anyway = false): void {
    if (!anyway && !this.#isForwarding) return;
    const earlier = this.#totals.get(message.id);
    const roll = this.system.readRoll(message, (token) => this.#lastHitOn(token, earlier));
    if (roll === null) return;
    this.#totals.set(message.id, roll.total);
    // A Character Point spent afterwards raises a total that the bridge already has.
    const revised = earlier !== undefined && earlier !== roll.total;
    const event = { ...this.#rollEvent(message, roll, message.author), revised };
    const { id } = vtt.game.world;
    const advance = () => lastRoll.set(id, Math.max(lastRoll.get(id) ?? 0, postedAt(message)));
    const eventId = revised ? `${message.id}:${roll.total}` : message.id;
    this.#forward(eventId, event, anyway)
      .then(() => this.roster.isScratch ? undefined : this.#progress.add(advance))
      .catch(this.onError);
  }

  /** Somebody has rerolled or added a die, so the entry that the roll made is played again. */
  async #rewritten(message: ChatMessage, editor: User | null): Promise<void> {
    const count = this.system.rewrites?.(message);
    const roll = count && this.#isForwarding && this.system.readRoll(message, () => null);
    if (!roll) return;
    // The bridge answers a repeat as it did the first time, which names that entry.
    const first = await this.#forward(message.id, this.#rollEvent(message, roll, message.author));
    if (first === null) return notify("warn", text("RollChanged"));
    const rewrites = first.entry ?? this.#lateEntries.get(message.id);
    const event = this.#rollEvent(message, roll, editor);
    const answer = await this.#forward(`${message.id}:${count}`, { ...event, rewrites });
    if (!rewrites) this.#lateEntries.set(message.id, answer?.entry ?? null);
  }

  /** The sheets are reported first, as the roll may be on a scene that is not yet followed. */
  #rollEvent(message: ChatMessage, roll: RollReading, author: User | null): Data {
    if (roll.scene) this.roster.include(roll.scene);
    this.client.rescan();
    return {
      ...roll,
      event: "roll",
      game: this.system.game,
      author: this.#author(author),
      secret: this.system.isSecret(message),
    };
  }

  /** The latest hit, if it was on this token and had this resistance, or else the bridge's roll. */
  #lastHitOn(token: string, resist: number | undefined): number | null {
    const entry = this.client.bridge?.state?.entries.findLast((e) => e.attack && !e.undone);
    const { targets, values } = entry?.attack ?? {};
    return targets?.includes(token) && (values?.resist ?? undefined) === resist ? entry!.hit : null;
  }

  #follows(combat: Combat): boolean {
    const isScratch = isForSelfTest(combat);
    return combat.started && (this.roster.isScratch ? isScratch : combat.active && !isScratch);
  }

  /** Each place on the tracker has one id, so stepping back and forth is a repeat. */
  #trackerMoved(combat: Combat): void {
    const { id, round, turn } = combat;
    const starts = round > 0 && !this.#rounds.get(id);
    this.#rounds.set(id, Math.max(round, this.#rounds.get(id) ?? 0));
    if (!this.#follows(combat)) return;
    const token = this.system.acting(combat)?.uuid ?? null;
    // The FFG system overwrites a combatant's live `hidden` with its token's.
    const unseen = combat.combatants.some((it) => it._source.hidden && it.actor?.uuid === token);
    const event = { event: "turn", token, round, starts, unseen };
    void this.#forward(`${id}:${round}:${turn}:${token}`, event);
  }
}
