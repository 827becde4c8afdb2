// The imitation's initiative: slots that a side's tokens claim, and a roll with no roll dialog.

import { CombatTracker } from "../../core/applications.js";
import { DicePoolFFG, messageOf, rollOf, SCOPE } from "./dice.js";

const CHANNEL = `system.${SCOPE}`;
const INITIATIVE_FORM = `<div class="initiative-dialog">
  <input type="radio" name="skill" value="Vigilance" checked>
  <input type="radio" name="skill" value="Cool">
  <div class="addDicePool"><input name="boost" value="0"></div>
</div>`;

export class CombatFFG extends Combat {
  /** A combatant's live `hidden` is its token's, whatever the GM has stored. */
  prepareDerivedData() {
    for (const combatant of this.combatants) combatant.hidden = combatant.token?.hidden ?? false;
  }

  getSlotClaims(round, slot) {
    return this.getFlag(SCOPE, "combatClaims")?.[round]?.[slot];
  }

  /** A player's claim is made again in the GM's browser. */
  async claimSlot(round, slot, claimant) {
    if (game.user.isGM) await this.setFlag(SCOPE, `combatClaims.${round}.${slot}`, claimant);
    else game.socket.emit(CHANNEL, { combat: this.id, claim: [round, slot, claimant] });
  }

  rollInitiative(ids) {
    const callback = (_event, { form }) =>
      ChatMessage.create(ids.map((id) => this.#initiativeOf(id, form)));
    return foundry.applications.api.DialogV2.wait({
      window: { title: "Initiative" },
      content: INITIATIVE_FORM,
      buttons: [{ action: "one", label: "Roll", callback }],
    });
  }

  /** The pool has no setback, whatever the actor's effects add to the skill. */
  #initiativeOf(id, form) {
    const { actor, token } = this.getCombatantByToken(this.combatants.get(id).tokenId);
    const { boost } = DicePoolFFG.fromContainer(form.querySelector(".addDicePool"));
    return messageOf(rollOf(new DicePoolFFG({ ability: 3, boost }), {}), {
      flavor: `${token.name} rolls for initiative`,
      speaker: { scene: canvas.scene.id, actor: actor.id, token: token.id },
      flags: { "core.initiativeRoll": true },
    });
  }
}

export class CombatTrackerFFG extends CombatTracker {
  _renderHTML({ combat }) {
    return combat?.started ? `<a data-claim-slot="${combat.turn}">Claim this slot</a>` : "";
  }

  _onRender() {
    this.element.querySelector("a")?.addEventListener(
      "click",
      this._claimInitiativeSlot.bind(this),
    );
  }

  /** It is for the selected token, but of several copies of one actor it takes the first. */
  async _claimInitiativeSlot() {
    const { round, combatant: slot, combatants } = this.viewed;
    const [token] = canvas.tokens.controlled;
    const claimant = combatants.find(({ actorId }) => actorId === token.actor.id);
    await this.viewed.claimSlot(round, slot.id, claimant.id);
  }
}

game.socket.on(CHANNEL, ({ combat, claim }) => {
  if (game.user.isActiveGM) game.combats.get(combat).claimSlot(...claim);
});
