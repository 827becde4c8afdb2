// What a person does in Star Wars FFG. It is the same in the imitation and in the real system.

const MODES = { blind: "blind", private: "gm" };
/** Makes every die show its first face, which is blank. */
const BLANK = 0.9999;

export async function until(find, what) {
  for (const deadline = performance.now() + 30_000; performance.now() < deadline;) {
    const found = find();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  throw new Error(`Still waiting for ${what}`);
}

let dialog = null;
Hooks.on("renderRollBuilderFFG", (app) => void (dialog = app));

const nodeOf = (app) => app.element[0] ?? app.element;

/** Gives the pool of the roll dialog that `act` opens. */
export async function opened(act) {
  await dialog?.close();
  dialog = null;
  await act();
  await until(() => dialog, "the roll dialog");
  // A fork's dialog adds to the pool as it rolls.
  return { ...dialog._effectivePool?.() ?? dialog.dicePool };
}

/** Runs the hotbar macro that the system makes of a weapon or a skill. It names the world's actor. */
function runMacro({ actor: uuid, skill, weapon }) {
  const { DiceHelpers } = game.ffg;
  const { id, items } = fromUuidSync(uuid);
  if (weapon) return opened(() => DiceHelpers.rollItem(items.getName(weapon).id, id));
  const { system, sheet } = game.actors.get(id);
  const characteristic = system.characteristics[system.skills[skill].characteristic];
  return opened(() =>
    DiceHelpers.rollSkillDirect(system.skills[skill], characteristic, 2, sheet.getData())
  );
}

async function newRolls(count, act) {
  CONFIG.Dice.randomUniform = () => BLANK;
  const known = new Set(game.messages.map(({ id }) => id));
  const isNew = ({ id, rolls, author }) => !known.has(id) && rolls.length && author === game.user;
  await act();
  await until(() => game.messages.filter(isNew).length === count, "the roll's message");
  return game.messages.filter(isNew);
}

/** Presses Roll. The dice are blank, and the dialog's fixed results make these net symbols. */
async function submitRoll({ symbols, mode }) {
  const { success = 0, failure = 0, triumph = 0, despair = 0 } = symbols;
  const seenBy = MODES[mode] ?? "public";
  if (game.release.generation < 14) await game.settings.set("core", "rollMode", `${seenBy}roll`);
  else await game.settings.set("core", "messageMode", seenBy);
  const fixed = { ...symbols, success: success - triumph, failure: failure - despair };
  for (const [symbol, count] of Object.entries(fixed)) dialog.dicePool[symbol] += count;
  const [message] = await newRolls(1, () => nodeOf(dialog).querySelector(".btn").click());
  return message.id;
}

/** What the system puts in the chat when a GM sends the open dialog's pool to a player. */
function sentPool() {
  const { roll, dicePool, description } = dialog;
  return JSON.stringify({ roll, dicePool, description });
}

/** Opens a dialog for a pool that the GM sent through chat, with its modifiers already in it. */
function openSentPool({ sent }) {
  const { roll: { data, skillName, item }, dicePool } = JSON.parse(sent);
  const pool = new DicePoolFFG(dicePool);
  return opened(() => game.ffg.DiceHelpers.displayRollDialog(data, pool, "", skillName, item));
}

/** Clicks the tracker's link, with the claimant selected. */
async function claimSlot() {
  await until(() => game.combat?.started, "the combat");
  const { round, turn, combatant } = game.combat;
  await ui.combat.render();
  ui.combat.element.querySelector(`a[data-claim-slot="${turn}"]`).click();
  await until(() => game.combat.getSlotClaims(round, combatant.id), "the claim");
}

/** Rolls for every combatant, and gives each one's formula. */
async function rollInitiative({ skill }) {
  const ids = game.combat.combatants.map(({ id }) => id);
  const messages = await newRolls(ids.length, async () => {
    game.combat.rollInitiative(ids, { updateTurn: false });
    const form = await until(() => document.querySelector(".initiative-dialog"), "its dialog");
    form.querySelector(`[name=skill][value="${skill}"]`).checked = true;
    form.closest("dialog, .dialog").querySelector("button").click();
  });
  return messages.map(({ rolls }) => rolls[0].formula);
}

let resume;

export const sharedActions = {
  /** `stored` is for a purchase or a grant of XP. Edit mode does it in one browser, with no hook. */
  async suspendEffects({ actor, stored }) {
    resume = await standin.switchEffectsOff(fromUuidSync(actor), stored);
  },
  resumeEffects: () => resume(),
  runMacro,
  submitRoll,
  sentPool,
  openSentPool,
  claimSlot,
  rollInitiative,
  openSheet: ({ actor }) => void fromUuidSync(actor).sheet,
};
