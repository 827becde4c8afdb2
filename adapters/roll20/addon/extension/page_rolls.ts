// Rolls as the GM's page shows them. The Mod's copy of a roll is better, as it has its author.

import type { Stored } from "vttbridge/client/storage.ts";
import type { ModLink } from "./mod_link.ts";

/** How long the Mod's copy of a roll may lag behind the page's, and how long it may lead it. */
const MOD_LAG_MS = 3000;
const MOD_LEAD_MS = 30_000;
/** Roll20 shows this many old messages when the page loads. */
const HISTORY_LENGTH = 100;

export class PageRolls {
  /** When the Mod forwarded each roll that the page has yet to show. */
  #forwarded: number[] = [];

  /** `handled` has the latest ids: a page with a slow clock takes them for new when it reloads. */
  constructor(private readonly mod: ModLink, private readonly handled: Stored<string[]>) {}

  modForwardedOne(): void {
    this.#forwarded.push(performance.now());
  }

  /** Whether the roll with this id is new, and the Mod has not brought it. */
  async isOurs(id: string): Promise<boolean> {
    if ((await this.handled.get()).includes(id)) return false;
    await this.handled.change((held) => [...held, id].slice(-HISTORY_LENGTH));
    if (!await this.mod.isLinked()) return true;
    if (this.#modHadIt()) return false;
    await new Promise((resolve) => setTimeout(resolve, MOD_LAG_MS));
    if (this.#modHadIt()) return false;
    await this.mod.ask({ type: "ping" });
    await this.mod.isLinked();
    return !this.#modHadIt();
  }

  #modHadIt(): boolean {
    this.#forwarded = this.#forwarded.filter((at) => performance.now() - at < MOD_LEAD_MS);
    return this.#forwarded.shift() !== undefined;
  }
}
