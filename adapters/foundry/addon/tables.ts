// Which of the bridge's tables a card or an actor belongs to: the campaign's, or the self-test's.

import { isScratch, SCRATCH_CAMPAIGN } from "vttbridge/client/self-test/stage.ts";
import type { TableState } from "vttbridge/client/state.ts";
import type { Actions } from "./controls/actions.ts";
import type { Actor } from "./foundry.ts";

export interface Table {
  actions: Actions;
  /** Null in a browser with no connection of its own, as a player's is. */
  state(): TableState | null;
}

export const isScratchCard = (key: string) => key.startsWith(`${SCRATCH_CAMPAIGN}:`);

export class Tables {
  /** Only while this page runs the self-test. */
  scratch: Table | null = null;

  constructor(readonly campaign: Table) {}

  ofCard(key: string): Table {
    return isScratchCard(key) && this.scratch || this.campaign;
  }

  ofActor(actor: Actor): Table {
    return isScratch(actor.name) && this.scratch || this.campaign;
  }
}
