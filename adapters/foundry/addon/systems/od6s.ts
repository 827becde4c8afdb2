// The OpenD6 Space system. It keeps its own icons, stun counts and dice penalties, so the module
// writes its values and leaves those to it.

import { text } from "../dom.ts";
import {
  type ActiveEffect,
  type Actor,
  type ChatMessage,
  type Data,
  each,
  fromUuid,
  get,
  ours,
  pick,
  systemSetting,
  type TokenDocument,
  vtt,
} from "../foundry.ts";
import { type ActorWrite, systemEffects, writtenOn } from "../sheets/marks.ts";
import { type GameSystem, isPrivate, NAMEPLATE, type RollReading, speakerOf } from "./system.ts";

const WOUNDS = "system.wounds.value";
const DAMAGE = "system.damage.value";
const POINTS = ["system.characterpoints.value", "system.fatepoints.value"];
/** By the system's subtype of roll. */
const REACTIONS: Record<string, string> = {
  dodge: "dodge",
  vehicledodge: "dodge",
  parry: "melee parry",
  block: "brawling parry",
};
const STATISTICS = [
  ...["attributes.str", "pr", "er", "scale", "toughness", "maneuverability"]
    .map((name) => `system.${name}.score`),
  "system.shields.value",
  "system.move.value",
  "system.species.content",
];
const WEAPON = ["name", "type", "system.damage", "system.fire_control.score"];
const DOWN_ICONS = ["incapacitated", "mortally_wounded", "dead"];
const LEVEL_ICONS = ["stunned", "wounded", "severely_wounded", ...DOWN_ICONS];
const WILD_ONE_DROPS_HIGHEST = 2;
const LONGEST_SWAP_MS = 3000;

/** By actor, the system's swap of the level's icon, which takes it several updates. */
const swaps = new Map<string, PromiseWithResolvers<void>>();

function followIconSwaps(): void {
  vtt.Hooks.on("updateActor", (actor: Actor, changes: Data) => {
    if (!get(changes, WOUNDS) || !systemSetting("auto_status")) return;
    const swap = Promise.withResolvers<void>();
    swaps.set(actor.uuid, swap);
    setTimeout(swap.resolve, LONGEST_SWAP_MS);
  });
  vtt.Hooks.on("createActiveEffect", ({ parent, statuses }: ActiveEffect) => {
    if (LEVEL_ICONS.some((icon) => statuses.has(icon))) swaps.get(parent!.uuid)?.resolve();
  });
}

function systemFlags(message: ChatMessage | undefined): Data {
  return (message?.flags[vtt.game.system.id] ?? {}) as Data;
}

function deadliness(actor: Actor): number | undefined {
  return systemSetting(actor.type === "character" ? "deadliness" : `${actor.type}-deadliness`);
}

const activeStuns = (actor: Actor) => Number(get(actor, "system.stuns.current") ?? 0);

/** The system refers to an actor by its own uuid or by its token's. */
function actorAt(uuid: unknown): Actor | null {
  const found = fromUuid<Actor | TokenDocument>(uuid);
  return found?.documentName === "Token" ? (found as TokenDocument).actor : found as Actor | null;
}

function crew(actor: Actor): Actor[] {
  return each(actor, "system.crewmembers").flatMap((m) => actorAt(m.uuid) ?? []);
}

/** After a wild 1 the total may still change: by the GM's choice, or by itself a moment later. */
function isSettled(message: ChatMessage): boolean {
  const { wild, wildHandled } = systemFlags(message);
  if (!wild) return true;
  const dropsByItself = systemSetting("default_wild_one") === WILD_ONE_DROPS_HIGHEST &&
    !systemSetting("default_wild_die_one_handle");
  const dice = each(message.rolls[0], "terms.0.results");
  return dropsByItself ? dice.some((die) => die.discarded) : Boolean(wildHandled);
}

function attackOf(message: ChatMessage): ChatMessage {
  return vtt.game.messages.get(String(systemFlags(message).attackMessage)) ?? message;
}

/** By default the system whispers all of a GM's rolls, which hides the dice and not the attack. */
function isHiddenOnPurpose(message: ChatMessage): boolean {
  const isRoutine = message.author?.isGM && systemSetting("hide-gm-rolls");
  return isRoutine ? message.blind : isPrivate(message);
}

function readDamage(message: ChatMessage): RollReading {
  const flags = systemFlags(message);
  // Only the attack's own message tells one unlinked token from another.
  const attack = attackOf(message);
  const id = String(flags.targetId ?? "");
  const scenes = [vtt.game.scenes.get(attack.speaker.scene ?? ""), ...vtt.game.scenes];
  const token = scenes.find((scene) => scene?.tokens.get(id))?.tokens.get(id);
  const target = { id: token?.actor?.uuid ?? id, name: token?.name ?? text("DeletedToken") };
  return {
    ...pick(flags, ["damageType", "stun"]),
    scene: token?.parent.id ?? attack.speaker.scene ?? null,
    roller: speakerOf(attack)?.uuid ?? null,
    ...pick(systemFlags(attack), ["attackerScale", "damageScaleBonus"]),
    diceForScale: systemSetting("dice_for_scale"),
    targets: id ? [target] : [],
  };
}

/** The type of the last roll of these types before the message. */
function lastBefore(message: ChatMessage, ...types: string[]): unknown {
  const messages = vtt.game.messages.contents;
  return messages.slice(0, messages.indexOf(message)).map((other) => systemFlags(other).type)
    .findLast((type) => types.includes(String(type)));
}

/** Writing 0 leaves the old level's icon, and nothing ends the faint that incapacitation brings. */
async function removeOutdatedIcons(actor: Actor, wasDown: boolean, statuses: string[]) {
  const outdated = [
    ...Number(get(actor, WOUNDS)) === 0 ? LEVEL_ICONS : [],
    ...wasDown && !statuses.includes("unconscious") ? ["unconscious"] : [],
  ];
  const ids = systemEffects(actor)
    .filter((effect) => outdated.some((status) => effect.statuses.has(status)))
    .map((effect) => effect.id);
  if (ids.length > 0) await actor.deleteEmbeddedDocuments("ActiveEffect", ids, ours());
}

function changeOfLevel(actor: Actor, { wounds, damage }: ActorWrite): Data {
  const indexes = wounds?.[String(deadliness(actor))];
  if (indexes && !indexes.includes(Number(get(actor, WOUNDS)))) return { [WOUNDS]: indexes[0] };
  if (!damage || damage.includes(String(get(actor, DAMAGE) ?? "").split(".").at(-1)!)) return {};
  return { [DAMAGE]: `${vtt.game.system.id.toUpperCase().replaceAll("-", "_")}.${damage[0]}` };
}

export const od6s: GameSystem = {
  game: "d6",
  knownVersions: ["2", "3.0"],
  // The system gives every foe and craft the third mode, so that one is nobody's choice.
  secretNameplates: [NAMEPLATE.control, NAMEPLATE.owner],
  ignoredTypes: ["container"],
  tracks: [WOUNDS, DAMAGE, ...POINTS],
  levels: [WOUNDS, DAMAGE],

  start(isWriter) {
    const scope = vtt.game.system.id;
    followIconSwaps();
    // The system's own comparison of two rolls has an Apply button, which would land the hit again.
    vtt.Hooks.on("createChatMessage", (message: ChatMessage) => {
      const { type, loserIsVehicle } = systemFlags(message);
      if (!isWriter() || type !== "damageresult") return;
      const bridgeHasIt = lastBefore(message, "damage", "explosive") === "damage" &&
        (loserIsVehicle || !systemSetting("bodypoints"));
      if (bridgeHasIt) return message.update({ [`flags.${scope}.applied`]: true });
    });
    // This flag has the system roll for death each round, as the bridge does.
    vtt.Hooks.on("updateActor", (actor: Actor & { unsetFlag(...key: string[]): unknown }) => {
      const rollsTwice = systemSetting("auto_mortally_wounded") && isWriter() && writtenOn(actor);
      if (rollsTwice && get(actor.flags, `${scope}.mortally_wounded`) !== undefined) {
        return actor.unsetFlag(scope, "mortally_wounded");
      }
    });
  },

  read: (actor) =>
    pick(actor, STATISTICS, {
      settings: { deadliness: deadliness(actor), bodypoints: systemSetting("bodypoints") },
      items: actor.items.filter(({ type }) => type.endsWith("-weapon")).map((i) => pick(i, WEAPON)),
      crew: crew(actor).map((member) => ({ id: member.uuid })),
    }),

  crew,

  idle: (actor) => swaps.get(actor.uuid)?.promise,

  changes(actor, write) {
    const points = Object.entries(write.tracks ?? {})
      .filter(([path]) => get(actor, path) !== undefined);
    return { ...Object.fromEntries(points), ...changeOfLevel(actor, write) };
  },

  async afterWrite(actor, { wounds, effects, stuns = 0 }, before) {
    const was = Number(before.tracks[WOUNDS]);
    if (wounds && Number(get(actor, WOUNDS)) < was && systemSetting("auto_status")) {
      const wasDown = before.written?.effects.some((e) => DOWN_ICONS.includes(e.unless ?? ""));
      await removeOutdatedIcons(actor, wasDown ?? false, effects.map(({ status }) => status));
    }
    // The system takes a die off for each, but counts one only when the level becomes Stunned.
    if (activeStuns(actor) < stuns || stuns < (before.written?.stuns ?? 0)) {
      const rounds = stuns > 0 ? 1 : 0;
      await actor.update({ "system.stuns.current": stuns, "system.stuns.rounds": rounds }, ours());
    }
  },

  hasDrifted: (actor, { stuns = 0 }) => activeStuns(actor) < stuns,

  // A damage roll does not take on its attack's roll mode.
  isSecret: (message) => [message, attackOf(message)].some(isHiddenOnPurpose),

  changesRoll: (changes) =>
    "rolls" in changes || Boolean(get(changes, `flags.${vtt.game.system.id}.wildHandled`)),

  readRoll(message, lastHitOn) {
    const { type, subtype, vehicle, itemId } = systemFlags(message);
    // The flag `total` keeps the first figure when the wild die changes the roll.
    const roll = { type, total: message.rolls[0]?.total as number | undefined };
    if (roll.total === undefined || !isSettled(message)) return null;
    if (type === "damage") return { ...roll, ...readDamage(message) };
    const scene = message.speaker.scene ?? null;
    const speaker = speakerOf(message);
    if (type === "resistance") {
      const roller = (actorAt(vehicle) ?? speaker)?.uuid ?? null;
      const followsDamage = lastBefore(message, "damage", "resistance") === "damage";
      return { ...roll, scene, roller, hit: followsDamage && roller ? lastHitOn(roller) : null };
    }
    if (Object.hasOwn(REACTIONS, String(subtype))) {
      const dodger = subtype === "vehicledodge" ? actorAt(vehicle) ?? speaker : speaker;
      return { ...roll, scene, roller: dodger?.uuid ?? null, skill: REACTIONS[String(subtype)] };
    }
    if (!speaker || (type !== "skill" && type !== "specialization")) return null;
    const item = speaker.items.get(String(itemId));
    const skill = type === "skill" ? item?.name : get(item, "system.skill");
    return { ...roll, scene, roller: speaker.uuid, skill };
  },

  acting: (combat) => combat.combatant?.actor ?? null,
};
