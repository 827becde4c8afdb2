// Who acts in an FFG initiative slot, which belongs to a side until somebody claims it.

import { wrap } from "../../features.ts";
import { type Actor, type Combat, get, systemSetting, vtt } from "../../foundry.ts";

type ClaimSlot = (this: Combat, round: number, slot: string, claimant: string) => Promise<void>;
type OnClick = (this: unknown, event: Event) => unknown;

/** Where the selected token is a copy of the combatant's actor, that copy's combatant. */
function copySelected(combat: Combat, id: string): string {
  const [selected] = vtt.canvas.tokens?.controlled ?? [];
  const copy = combat.combatants.find(({ tokenId }) => tokenId === selected?.document.id);
  return copy && copy.actorId === combat.combatants.get(id)?.actorId ? copy.id : id;
}

/**
 * A claim is for the selected token, but the system takes the first combatant with the same actor.
 * It is put right as it is clicked, as the GM's browser repeats a player's with its own selection.
 */
export function claimForTheSelected(): void {
  let isClicked = false;
  wrap<OnClick>(
    "Claims",
    "game.ffg.CombatTrackerFFG.prototype._claimInitiativeSlot",
    (onClick) =>
      function (event) {
        isClicked = true;
        try {
          return onClick.call(this, event);
        } finally {
          isClicked = false;
        }
      },
  );
  wrap<ClaimSlot>(
    "Claims",
    "game.ffg.CombatFFG.prototype.claimSlot",
    (claimSlot) =>
      function (round, slot, claimant) {
        return claimSlot.call(
          this,
          round,
          slot,
          isClicked ? copySelected(this, claimant) : claimant,
        );
      },
  );
  // A link that is drawn already has the system's own listener.
  vtt.ui.combat.render();
}

export function actorInSlot(combat: Combat): Actor | null {
  const slot = combat.combatant;
  if (!slot || !systemSetting("useGenericSlots")) return slot?.actor ?? null;
  const claim = get<string>(combat, `flags.starwarsffg.combatClaims.${combat.round}.${slot.id}`);
  return combat.combatants.get(claim ?? "")?.actor ?? null;
}
