// What a person does in OpenD6 Space, and the messages that the system posts for it.

const scope = game.system.id;
const setting = (name) => game.settings.get(scope, name);

async function post(actorUuid, total, flags, mode) {
  const actor = fromUuidSync(actorUuid);
  if (game.user.isGM && setting("hide-gm-rolls")) mode ??= "private";
  const message = await ChatMessage.create({
    content: String(total),
    speaker: { actor: actor.id, token: actor.token?.id ?? null, scene: canvas.scene.id },
    rolls: [JSON.stringify({ total })],
    whisper: mode ? game.users.filter((user) => user.isGM).map((user) => user.id) : [],
    blind: mode === "blind",
    flags: { [scope]: { total, wild: false, wildHandled: false, ...flags } },
  });
  return message.id;
}

/** Rolls a successful attack on the first target, then presses its damage button. */
async function rollDamage(
  { actor, total, type = "e", stun = false, wild = false, scale = 0, mode },
) {
  const [target] = game.user.targets;
  const targetId = target?.id;
  const gap = target ? scale - target.actor.system.scale.score : 0;
  const attackMessage = await post(actor, 20, {
    type: "weapon",
    subtype: "rangedattack",
    success: true,
    targetId,
    attackerScale: scale,
    // With dice for scale, a larger attacker's go into the damage and a larger target's do not.
    damageScaleBonus: setting("dice_for_scale") ? 0 : gap,
    source: "Blaster",
  }, mode);
  // The button carries its data as text, and names the world's actor, even for an unlinked token.
  // It takes no notice of the attack's roll mode.
  return await post(`Actor.${fromUuidSync(actor).id}`, total, {
    type: "damage",
    source: "Blaster",
    damageType: type,
    targetId: targetId ?? "",
    attackMessage,
    stun: String(stun),
    wild,
    wildHandled: wild && setting("default_wild_one") > 0 && !setting("default_wild_die_one_handle"),
  });
}

function rollResistance({ actor, total, vehicle = "", wild = false }) {
  const subtype = vehicle ? "vehicletoughness" : "";
  return post(actor, total, { type: "resistance", subtype, vehicle, wild });
}

/** Settles a wild 1 by dropping the highest die. The flag `total` keeps the old figure. */
async function dropHighest({ message: id, total }) {
  const message = game.messages.get(id);
  const terms = [{ results: [{ result: 6, discarded: true, active: false }] }];
  await message.update({ content: String(total), rolls: [JSON.stringify({ total, terms })] });
  await message.setFlag(scope, "wildHandled", true);
}

function rollSkill({ actor, skill, total }) {
  const itemId = fromUuidSync(actor).items.find(({ name }) => name === skill).id;
  return post(actor, total, { type: "skill", itemId });
}

/** The combat tab's buttons roll an action, which names no skill. */
function rollDefense({ actor, subtype, total, vehicle = "" }) {
  return post(actor, total, { type: "action", subtype, vehicle });
}

/** Posts the system's own comparison of two rolls, which has an Apply button until `applied`. */
async function opposeRolls() {
  const flags = { [scope]: { type: "damageresult", apply: true, applied: false } };
  return (await ChatMessage.create({ content: "injures", flags })).uuid;
}

/** Any edit of a craft's sheet submits all its fields, which show values with effects applied. */
async function editCraft({ actor: uuid, changes }) {
  const actor = fromUuidSync(uuid);
  const fields = ["maneuverability.score", "toughness.score", "shields.value", "move.value"]
    .map((field) => `system.${field}`);
  const shown = fields.map((path) => [path, foundry.utils.getProperty(actor, path)]);
  await actor.update({ ...Object.fromEntries(shown), ...changes });
}

export const sharedActions = {
  editCraft,
  rollDamage,
  rollResistance,
  rollSkill,
  rollDefense,
  dropHighest,
  opposeRolls,
};
