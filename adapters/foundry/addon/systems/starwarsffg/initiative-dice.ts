// Puts a roller's injuries into an initiative roll, for which the system opens no roll dialog.
// For each combatant in turn it looks it up, reads its own small form, and spells out the pool.

import { featureName, features, wrap } from "../../features.ts";
import { type Actor, type ChatMessage, type Combatant, each, get, vtt } from "../../foundry.ts";
import { addStored, changeFor, type DicePool } from "./pools.ts";

export interface InitiativeCheck {
  roller: Actor;
  skill: string;
}

/** By token, until the roll's message is posted. */
const checks = new Map<string, InitiativeCheck>();

/** The system rolls a vehicle's with the skill of its pilot. */
function rollerOf(actor: Actor): Actor {
  const crew = each<{ actor_id: string; role: string }>(actor.flags, "starwarsffg.crew");
  return vtt.game.actors.get(crew.find(({ role }) => role === "Pilot")?.actor_id ?? "") ?? actor;
}

export function amendInitiativeRolls(): void {
  let combatant: Combatant | null = null;
  let due: InitiativeCheck | null = null;

  wrap<(this: unknown, token: string) => Combatant | null>(
    "Initiative",
    "game.ffg.CombatFFG.prototype.getCombatantByToken",
    (lookUp) =>
      function (token) {
        return combatant = lookUp.call(this, token);
      },
  );
  wrap<(this: unknown, form: HTMLElement) => DicePool>(
    "Initiative",
    "DicePoolFFG.fromContainer",
    (read) =>
      function (form) {
        const skill = form.closest(".initiative-dialog")
          ?.querySelector<HTMLInputElement>("[name=skill]:checked")?.value;
        due = skill && combatant?.actor ? { roller: rollerOf(combatant.actor), skill } : null;
        if (due) checks.set(combatant!.tokenId!, due);
        return read.call(this, form);
      },
  );
  wrap<(this: DicePool) => string>(
    "Initiative",
    "DicePoolFFG.prototype.renderDiceExpression",
    (spellOut) =>
      function () {
        const change = due && changeFor(due.roller, due.skill);
        due = null;
        if (change) void features.attempt(featureName("Initiative"), () => addStored(this, change));
        return spellOut.call(this);
      },
  );
}

export function initiativeCheckOf(message: ChatMessage): InitiativeCheck | undefined {
  if (get(message.flags, "core.initiativeRoll")) return checks.get(message.speaker.token ?? "");
}
