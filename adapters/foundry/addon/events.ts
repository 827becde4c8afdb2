// Forwards what happens at the table: rolls, the combat tracker, and a status being taken off.

import type { AddonClient } from "vttbridge/client/addon.ts";
import { Queue } from "vttbridge/client/storage.ts";
import { newId } from "vttbridge/client/wire.ts";
import {
  type ActiveEffect,
  type ChatMessage,
  type Combat,
  type Data,
  isOurs,
  type Token,
  type User,
  vtt,
} from "./foundry.ts";
import { lastRoll } from "./progress.ts";
import { statusOf } from "./sheets/marks.ts";
import type { Roster } from "./sheets/roster.ts";
import type { GameSystem } from "./systems/system.ts";

/** A roll that no GM's page saw is applied if it is this recent, and otherwise asked about. */
const RELOAD_MS = 120_000;

/** By the server's clock, as `timestamp` is by the author's. Old messages have only that. */
const postedAt = (message: ChatMessage) => message._stats.createdTime ?? message.timestamp;

export class Events {
  readonly #rounds = new Map<string, number>();
  /** By message, the total that was last forwarded. */
  readonly #totals = new Map<string, number | undefined>();
  readonly #progress = new Queue();
  #wasForwarding = false;

  constructor(
    private readonly client: AddonClient,
    private readonly system: GameSystem,
    private readonly roster: Roster,
    private readonly onError: (error: unknown) => void,
  ) {}

  listen(): void {
    const { Hooks, game } = vtt;
    for (const combat of game.combats) this.#rounds.set(combat.id, combat.round);
    Hooks.on("createChatMessage", (message: ChatMessage) => this.#rolled(message));
    Hooks.on("updateChatMessage", (message: ChatMessage, changes: Data) => {
      if (this.system.changesRoll?.(changes)) this.#rolled(message);
    });
    Hooks.on("targetToken", (user: User, token: Token, isTargeted: boolean) => {
      if (isTargeted && !user.isGM) this.#picked(token);
    });
    Hooks.on("updateCombat", (combat: Combat) => this.#trackerMoved(combat));
    Hooks.on("deleteCombat", ({ id, started, active }: Combat) => {
      if (started && active) void this.#forward(`${id}:end`, { event: "combat-ended" });
    });
    Hooks.on("deleteActiveEffect", (effect: ActiveEffect, options: Data, userId: string) => {
      const status = statusOf(effect);
      if (!status || isOurs(options)) return;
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
    for (const message of old) this.#rolled(message, true);
  }

  /** Call it when the connection changes. The page that takes over looks for what was missed. */
  catchUp(): void {
    const begins = this.#isForwarding && !this.#wasForwarding;
    this.#wasForwarding = this.#isForwarding;
    if (!begins) return;
    for (const message of this.#unseenRolls()) this.#rolled(message);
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

  async #forward(id: string, event: Data, anyway = false): Promise<void> {
    if (anyway || this.#isForwarding) await this.client.event(id, event).catch(this.onError);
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

  #rolled(message: ChatMessage, anyway = false): void {
    if (!anyway && !this.#isForwarding) return;
    const earlier = this.#totals.get(message.id);
    const roll = this.system.readRoll(message, (token) => this.#lastHitOn(token, earlier));
    if (roll === null) return;
    this.#totals.set(message.id, roll.total);
    // A Character Point spent afterwards raises a total that the bridge already has.
    const revised = earlier !== undefined && earlier !== roll.total;
    if (roll.scene) this.roster.include(roll.scene);
    this.client.rescan();
    const event = {
      ...roll,
      event: "roll",
      revised,
      game: this.system.game,
      author: this.#author(message.author),
      secret: this.system.isSecret(message),
    };
    const { id } = vtt.game.world;
    const advance = () => lastRoll.set(id, Math.max(lastRoll.get(id) ?? 0, postedAt(message)));
    const eventId = revised ? `${message.id}:${roll.total}` : message.id;
    this.#forward(eventId, event, anyway)
      .then(() => this.#progress.add(advance))
      .catch(this.onError);
  }

  /** The latest hit, if it was on this token and had this resistance, or else the bridge's roll. */
  #lastHitOn(token: string, resist: number | undefined): number | null {
    const entry = this.client.bridge?.state?.entries.findLast((e) => e.attack && !e.undone);
    const { targets, values } = entry?.attack ?? {};
    return targets?.includes(token) && (values?.resist ?? undefined) === resist ? entry!.hit : null;
  }

  /** Each place on the tracker has one id, so stepping back and forth is a repeat. */
  #trackerMoved(combat: Combat): void {
    const { id, round, turn } = combat;
    const starts = round > 0 && !this.#rounds.get(id);
    this.#rounds.set(id, Math.max(round, this.#rounds.get(id) ?? 0));
    if (!combat.started || !combat.active) return;
    const token = this.system.acting(combat)?.uuid ?? null;
    const unseen = combat.combatants.contents.some((it) => it.hidden && it.actor?.uuid === token);
    const event = { event: "turn", token, round, starts, unseen };
    void this.#forward(`${id}:${round}:${turn}:${token}`, event);
  }
}
