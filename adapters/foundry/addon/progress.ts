// How far the module has got with the chat, the cards and the clock. It is kept in the world, so
// that after a reload, or in another GM's browser, nothing is skipped and nothing is done twice.

import { SCRATCH_CAMPAIGN } from "vttbridge/client/self-test/stage.ts";
import { MODULE, vtt } from "./foundry.ts";
import { DESTINY_STAMP } from "./sheets/destiny.ts";

/** A number that holds only for one `scope`, such as a campaign. */
class Position {
  constructor(readonly setting: string) {}

  get(scope: string): number | null {
    const stored = vtt.game.settings.get(MODULE, this.setting) as { scope?: string; value: number };
    return stored.scope === scope ? stored.value : null;
  }

  async set(scope: string, value: number): Promise<void> {
    // The self-test's would take the place of the campaign's.
    if (value === this.get(scope) || scope === SCRATCH_CAMPAIGN) return;
    await vtt.game.settings.set(MODULE, this.setting, { scope, value });
  }
}

/** The time of the last roll that was forwarded. */
export const lastRoll = new Position("lastRoll");
/** The number of the last entry that got its card. */
export const lastCard = new Position("lastCard");
const lastMinute = new Position("lastMinute");

export function registerSettings(): void {
  for (const name of [lastRoll.setting, lastCard.setting, lastMinute.setting, DESTINY_STAMP]) {
    const config = { scope: "world", config: false, type: Object, default: {} };
    vtt.game.settings.register(MODULE, name, config);
  }
}

/** Moves the world's time by as much as the campaign's has moved, which is backward on an undo. */
export async function followClock(campaign: string, minute: number): Promise<void> {
  const before = lastMinute.get(campaign) ?? minute;
  await Promise.all([
    lastMinute.set(campaign, minute),
    before !== minute && vtt.game.time.advance(60 * (minute - before)),
  ]);
}
