// Puts the dice that the bridge has worked out for a check or an attack into the FFG roll dialog.

import { element, text } from "../../dom.ts";
import { featureName, features, wrap } from "../../features.ts";
import { type Actor, get, type Item, MODULE, vtt } from "../../foundry.ts";
import type { Ask } from "../system.ts";
import { type AttackDice, attackDice, type Opening } from "./attack-dice.ts";
import {
  addStored,
  changeFor,
  type DicePool,
  setDice,
  sharedSetback,
  skillWithLabel,
} from "./pools.ts";

type DisplayRollDialog = (
  this: unknown,
  sheet: unknown,
  pool: DicePool,
  title: string,
  label: string | undefined,
  ...rest: unknown[]
) => unknown;

export interface RollBuilder {
  dicePool: DicePool;
  /** Its window: a jQuery list in the system, and a node in the fork. */
  element: HTMLElement | [HTMLElement];
  setPosition(position: { height: "auto" }): void;
  close(): Promise<unknown>;
}

interface Amendment extends AttackDice {
  /** For the dialog's title. */
  summary?: string;
}

export const windowOf = ({ element }: RollBuilder) => "nodeType" in element ? element : element[0];

function isWeapon(item: unknown): item is Item {
  return get(item, "documentName") === "Item" &&
    ["weapon", "shipweapon"].includes(get<string>(item, "type") ?? "");
}

/** Gives the way to take the defense dice that the system has put in the coming dialog's pool. */
function followDefense(): () => number {
  let added = 0;
  wrap<(this: unknown, ...given: unknown[]) => number>(
    "Defense",
    "game.ffg.DiceHelpers.getDefenseDice",
    (defenseOf) =>
      function (...given) {
        // For a target with no such field, as a vehicle is, it throws and opens no dialog.
        const targets = [...vtt.game.user.targets];
        const canRead = targets.every(({ actor }) => get(actor, "system.stats.defence"));
        return added = canRead ? defenseOf.apply(this, given) : 0;
      },
  );
  return () => {
    const dice = Number(added);
    added = 0;
    return dice;
  };
}

function annotate(dialog: RollBuilder, { notes, hasTarget }: Amendment): void {
  const frame = windowOf(dialog);
  if (hasTarget) {
    // The fork would upgrade the pool for the target's Adversary a second time.
    frame.querySelector<HTMLElement>(".adversary-mode-btn[data-mode=base]")?.click();
    frame.querySelector(".adversary-pool-toggle")?.remove();
  }
  if (notes.length === 0) return;
  const lines = notes.map((line) => element("li", {}, line));
  (frame.querySelector("form") ?? frame).prepend(
    element("ul", { class: `${MODULE}-pool` }, ...lines),
  );
  dialog.setPosition({ height: "auto" });
}

async function amend(ask: Ask, opening: Opening, label: string, item: unknown): Promise<Amendment> {
  const { roller, pool } = opening;
  const attack = isWeapon(item) ? await attackDice(ask, item, opening) : { notes: [] };
  if (attack.dice) {
    setDice(pool, attack.dice);
    return attack;
  }
  // A vehicle with no gunner is the roller itself, and only its weapon names the skill.
  const skill = skillWithLabel(roller, label) ?? get(item, "system.skill.value");
  const change = changeFor(roller, String(skill));
  if (change) addStored(pool, { ...change, setback: change.setback - sharedSetback(roller) });
  return { ...attack, summary: change?.text };
}

/** The system has no hook for this, but every dialog is opened through one function. */
export function amendRollDialogs(ask: Ask): void {
  const takeDefense = followDefense();
  // Kept out of the title, which goes along when a GM sends the pool to a player.
  const amendments = new WeakMap<DicePool, Amendment>();
  vtt.Hooks.on("renderRollBuilderFFG", (dialog: RollBuilder) => {
    const amended = amendments.get(dialog.dicePool);
    if (amended) annotate(dialog, amended);
  });

  wrap<DisplayRollDialog>(
    "Dialog",
    "game.ffg.DiceHelpers.displayRollDialog",
    (display) =>
      async function (given, pool, title, label, ...rest) {
        const defense = takeDefense();
        // The hotbar macro that the system makes of a skill passes a promise of the sheet's data.
        const sheet = await given;
        // A pool that came through chat has plain data for its actor, and our dice in it already.
        const roller = get<Actor>(sheet, "document");
        if (roller?.documentName === "Actor") {
          const amending = () => amend(ask, { roller, pool, defense }, label ?? "", rest[0]);
          // Whatever goes wrong, the roll must still be made.
          const amended = await features.attempt(featureName("Dialog"), amending)
            .catch(console.error) ?? { notes: [text("Pool.Failed")] };
          if (amended.summary) title += ` (${amended.summary})`;
          amendments.set(pool, amended);
        }
        return display.call(this, sheet, pool, title, label, ...rest);
      },
  );
}
