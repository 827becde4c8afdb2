// Foundry stores whichever update arrives last. When a person's edit and the bridge's write cross
// on the network, one would wipe out the other; this sees it happen and puts the lost one back.

import { Queue } from "vttbridge/client/storage.ts";
import { type Actor, type Data, get, isOurs, MODULE, vtt } from "../foundry.ts";
import type { GameSystem } from "../systems/system.ts";

type Seen = [actor: string, path: string, value: unknown];

const SEEN = `${MODULE}Seen`;

/** Runs in every user's browser: each update says what the tracks that it changes held before. */
export function declareWhatUpdatesSaw({ tracks }: GameSystem): void {
  vtt.Hooks.on("preUpdateActor", (actor: Actor, changes: Data, options: Data) => {
    const seen = tracks.filter((path) => get(changes, path) !== undefined)
      .map((path): Seen => [actor.uuid, path, get(actor._source, path) ?? 0]);
    if (seen.length > 0) options[SEEN] = [...options[SEEN] as Seen[] ?? [], ...seen];
  });
}

export class Races {
  readonly #latest = new Map<string, { value: unknown; ours: boolean }>();
  readonly #repairs = new Queue();

  constructor(private readonly system: GameSystem) {}

  /** A sheet must not be read between a crossing and its repair. */
  settled(): Promise<void> {
    return this.#repairs.add(() => {});
  }

  /** Resolves once any repair that the update calls for is stored. */
  async noteUpdate(actor: Actor, changes: Data, options: Data, isWriter: boolean): Promise<void> {
    const ours = isOurs(options);
    const repair: Data = {};
    for (const path of this.system.tracks) {
      const value = get(changes, path);
      if (value === undefined) continue;
      const overwritten = this.#latest.get(`${actor.uuid} ${path}`);
      this.#latest.set(`${actor.uuid} ${path}`, { value, ours });
      const seen = (options[SEEN] as Seen[] | undefined)
        ?.find(([uuid, changed]) => uuid === actor.uuid && changed === path)?.[2];
      const crossed = overwritten && seen !== undefined && overwritten.ours !== ours &&
        String(seen) !== String(overwritten.value);
      if (!crossed) continue;
      const sum = Number(value) + Number(overwritten.value) - Number(seen);
      if (!this.system.levels.includes(path) && Number.isFinite(sum)) {
        repair[path] = Math.max(0, sum);
      } else if (ours) repair[path] = overwritten.value;
    }
    if (isWriter && Object.keys(repair).length > 0) {
      await this.#repairs.add(async () => {
        await this.system.idle?.(actor);
        await actor.update(repair);
      });
    }
  }
}
