// Reads the world's actors for the bridge, and performs its writes.

import type { CheckedWrite } from "vttbridge/client/reporter.ts";
import { expectingHook } from "../features.ts";
import { type Actor, type Data, fromUuid, get, ours, pick, vtt } from "../foundry.ts";
import type { GameSystem } from "../systems/system.ts";
import { ownRecords, writeCriticals } from "./criticals.ts";
import { DESTINY, type DestinyWrite, readDestiny, writeDestiny } from "./destiny.ts";
import {
  type ActorWrite,
  effectsMatch,
  ownChanges,
  recordOf,
  writeEffects,
  WRITTEN,
  writtenOn,
} from "./marks.ts";
import { Races } from "./races.ts";
import { appearance, type Member, type Roster } from "./roster.ts";

/** A system switches a sheet's effects one by one, and no figure on the way is a statistic. */
const LONGEST_SWITCH_MS = 2000;

export class Sheets {
  readonly races: Races;
  /** The actors that somebody has changed since this page was loaded. */
  readonly #edited = new Set<string>();
  /** By the id that an actor shares with its unlinked tokens, the timer that ends its switching. */
  readonly #switching = new Map<string, number>();
  /** By actor, a path at which it did not keep what was written. */
  readonly #unkept = new Map<string, string>();
  readonly #caveats = new Map<string, string>();

  constructor(
    private readonly system: GameSystem,
    private readonly roster: Roster,
    private readonly campaign: () => string,
    private readonly onCaveat = () => {},
  ) {
    this.races = new Races(system);
  }

  get caveats(): string[] {
    return [...this.#caveats.values()];
  }

  noteEdit({ uuid }: Actor): void {
    this.#edited.add(uuid);
    this.#unkept.delete(uuid);
  }

  /** One of the actor's effects has been switched on or off. */
  noteSwitch({ id }: Actor, onSettled: () => void): void {
    clearTimeout(this.#switching.get(id));
    const settle = () => this.#switching.delete(id) && onSettled();
    this.#switching.set(id, setTimeout(settle, LONGEST_SWITCH_MS));
  }

  ids(): string[] {
    return [...this.roster.members().keys(), ...this.system.game === "ffg" ? [DESTINY] : []];
  }

  async read(ids: string[]): Promise<Record<string, Data | undefined>> {
    for (const actor of ids.flatMap((id) => fromUuid<Actor>(id) ?? [])) {
      this.system.beforeRead?.(actor);
    }
    await derivedValues();
    await this.races.settled();
    const members = this.roster.members();
    this.#noteCaveats(ids, members);
    return Object.fromEntries(ids.map((id) => [id, this.#reading(id, members.get(id))]));
  }

  /** One that fails stops no other. */
  async write(writes: CheckedWrite[]): Promise<void> {
    const members = this.roster.members();
    const failures: unknown[] = [];
    for (const { id, payload, reading } of writes) {
      const member = members.get(id);
      if (member) await this.system.idle?.(member.actor);
      if (JSON.stringify(this.#reading(id, member)) !== reading) continue;
      try {
        if (member) await this.#writeActor(member.actor, payload as ActorWrite);
        else await writeDestiny(this.campaign(), payload as DestinyWrite);
      } catch (error) {
        const wasDeletedMeanwhile = member && fromUuid(id) === null;
        if (!wasDeletedMeanwhile) failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }

  #reading(id: string, member: Member | undefined): Data | undefined {
    if (id === DESTINY) return readDestiny(this.campaign());
    if (member === undefined) return undefined;
    const { actor } = member;
    const written = this.#written(actor);
    const stamped = written?.stamp.values.criticals ?? [];
    const stale = !effectsMatch(actor, written) ||
      ownRecords(actor, this.campaign()).some((record) => !stamped.includes(record)) ||
      Boolean(written && this.system.hasDrifted?.(actor, written));
    // Tracks are read as they are stored, since that is what a write replaces.
    return pick(actor._source, this.system.tracks, {
      ...this.system.read(actor, this.campaign()),
      ...appearance(member, this.system),
      game: this.system.game,
      type: actor.type,
      ownChanges: ownChanges(actor),
      stamp: written?.stamp ?? null,
      stale,
      // Only a reading that differs is reported, and a sheet can go from one stale state to another.
      shown: actor.effects.contents.flatMap((effect) => [...effect.statuses]),
      switching: this.#switching.has(actor.id),
      unkept: this.#unkept.get(id),
    });
  }

  #noteCaveats(ids: string[], members: Map<string, Member>): void {
    const before = this.caveats.join();
    for (const id of [...ids, ...this.#caveats.keys()]) {
      const actor = members.get(id)?.actor;
      const caveat = actor && !this.#switching.has(actor.id) && this.system.caveat?.(actor);
      if (caveat) this.#caveats.set(id, caveat);
      else this.#caveats.delete(id);
    }
    if (this.caveats.join() !== before) this.onCaveat();
  }

  #written(actor: Actor) {
    const written = writtenOn(actor);
    return written?.campaign === this.campaign() ? written : null;
  }

  #tracks(actor: Actor): Data {
    return Object.fromEntries(this.system.tracks.map((path) => [path, get(actor._source, path)]));
  }

  /** Items and effects are documents of their own. They go first, so the stamp vouches for all. */
  async #writeActor(actor: Actor, write: ActorWrite): Promise<void> {
    if (write.onlyIfEdited && !this.#edited.has(actor.uuid)) return;
    const before = { written: this.#written(actor), tracks: this.#tracks(actor) };
    // The icons are what the table is watching for, so nothing goes before them.
    await writeEffects(actor, write);
    if (write.criticals) await writeCriticals(actor, this.campaign(), write.criticals);
    if (write.defeated !== Boolean(before.written?.defeated)) {
      await markDefeated(actor, write.defeated);
    }

    // After an edit in the meantime, its report brings a newer write.
    if (JSON.stringify(this.#tracks(actor)) !== JSON.stringify(before.tracks)) return;
    const changes = Object.entries(this.system.changes(actor, write))
      .filter(([path, value]) => String(before.tracks[path] ?? 0) !== String(value));
    const written = JSON.stringify(recordOf(actor, this.campaign(), write));
    // Redrawing a sheet loses what is being typed into it.
    const options = { ...ours(), render: changes.length > 0 };
    const update = () =>
      actor.update({ ...Object.fromEntries(changes), [WRITTEN]: written }, options);
    await (actor.isToken ? update() : expectingHook("Edits", "updateActor", update));

    const after = this.#tracks(actor);
    const [unkept] = changes.find(([path]) => after[path] === before.tracks[path]) ?? [];
    if (unkept === undefined) return await this.system.afterWrite?.(actor, write, before);
    // Under the new stamp, the old value would read as a hand edit that takes the hit back.
    this.#unkept.set(actor.uuid, unkept);
    await actor.update({ [WRITTEN]: JSON.stringify(before.written) }, ours());
  }
}

async function markDefeated(actor: Actor, defeated: boolean): Promise<void> {
  for (const combat of vtt.game.combats) {
    for (const combatant of combat.combatants.filter((each) => each.actor?.uuid === actor.uuid)) {
      await combatant.update({ defeated });
    }
  }
}

/**
 * The systems finish preparing a changed actor after its hooks have run, so a reading waits for
 * the next task. A timer would do, but a browser slows those in a tab that is not in front.
 */
function derivedValues(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => port1.onmessage = () => resolve(port1.close()));
}
