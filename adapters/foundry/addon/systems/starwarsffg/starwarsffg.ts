// The `starwarsffg` system: its sheets, its roll messages and its initiative slots.

import { text } from "../../dom.ts";
import { featureName, features } from "../../features.ts";
import {
  type Actor,
  type ChatMessage,
  type Data,
  each,
  flag,
  fromUuid,
  get,
  type Item,
  MODULE,
  pick,
  systemSetting,
  type TokenDocument,
  vtt,
} from "../../foundry.ts";
import { criticalRecord } from "../../sheets/criticals.ts";
import { type GameSystem, isPrivate, NAMEPLATE, speakerOf } from "../system.ts";
import { IMPORT_ID } from "./attack-dice.ts";
import { rollMacrosForTokens } from "./hotbar.ts";
import { amendInitiativeRolls, initiativeCheckOf } from "./initiative-dice.ts";
import { actorInSlot, claimForTheSelected } from "./initiative-slots.ts";
import { skillsOf, skillWithLabel } from "./pools.ts";
import { amendRollDialogs } from "./roll-dialog.ts";
import { isSuspended, prepareAfterSuspension } from "./suspension.ts";

const stats = (...paths: string[]) => paths.map((path) => `system.stats.${path}`);

const STATISTICS = [
  ...["Brawn", "Agility", "Intellect", "Cunning", "Willpower", "Presence"]
    .map((name) => `system.characteristics.${name}.value`),
  ...stats("wounds.max", "strain.max", "soak.value", "defence.melee", "defence.ranged"),
  ...stats("hullTrauma.max", "systemStrain.max", "armour.value", "silhouette.value"),
  ...stats("speed.value", "speed.max", "handling.value"),
  ...stats("shields.fore", "shields.aft", "shields.port", "shields.starboard"),
  "system.unit_wounds.value",
  "system.quantity.max",
  "system.species.value",
  "flags.starwarsffg.config.enableEditMode",
];

const WEAPON = [
  ...["damage.value", "damage.adjusted", "crit.value", "crit.adjusted"],
  ...["skill.value", "special.value", "range.value", "range.adjusted"],
];
const CRITICAL = ["min", "severity"];
/** The item types that matter, and what of each one's `system`. */
const ITEMS: Record<string, string[]> = {
  weapon: WEAPON,
  shipweapon: WEAPON,
  criticalinjury: CRITICAL,
  criticaldamage: CRITICAL,
  armour: ["equippable.equipped", "special.value"],
  talent: [],
  species: [],
  ability: ["description"],
  signatureability: ["description"],
  forcepower: [],
};

/** What the roller's browser knows and the system's message leaves out. */
interface Noted {
  scene: string | null;
  targets: string[];
  item: string | null;
  skill: string | null;
  /** Whose check it is, if it is for initiative. */
  initiative?: string;
}

function readModifiers(holder: unknown, path: string): Data[] {
  const paths = ["name", IMPORT_ID, "system.rank", "system.active"];
  return each(holder, path).map((modifier) =>
    pick(modifier, paths, { system: { attributes: attributesOf(modifier) } })
  );
}

const attributesOf = (holder: unknown) =>
  each(holder, "system.attributes").map((attribute) => pick(attribute, ["mod"]));

/** A tree's talents keep only the id of the item that they were copied from. */
function importIdOf(itemId: string): string | undefined {
  const { items, packs } = vtt.game;
  const sources = [items.get(itemId), ...packs.contents.map((pack) => pack.index.get(itemId))];
  return sources.map((source) => get<string>(source, IMPORT_ID)).find(Boolean);
}

function readTalent(talent: Data): Data {
  const importId = importIdOf(String(talent.itemId)) ?? null;
  return pick(talent, ["name", "rank", "description"], { importId });
}

/** Takes a live item, or the stored copy in a roll. */
function readItem(item: Item | Data): Data {
  const paths = (ITEMS[String(item.type)] ?? []).map((path) => `system.${path}`);
  const system = {
    attributes: attributesOf(item),
    itemmodifier: readModifiers(item, "system.itemmodifier"),
    itemattachment: each(item, "system.itemattachment").map((attachment) => ({
      system: { itemmodifier: readModifiers(attachment, "system.itemmodifier") },
    })),
  };
  return pick(item, ["_id", "name", "type", IMPORT_ID, ...paths], { system });
}

function crewOf(actor: Actor): { member: Actor; pilots: boolean }[] {
  const listed = each<{ actor_id: string; role: string }>(actor.flags, "starwarsffg.crew");
  if (actor.type !== "vehicle") return [];
  const roles = Object.values(systemSetting<Data[]>("arrayCrewRoles") ?? []);
  return listed.flatMap(({ actor_id, role }) => {
    const member = vtt.game.actors.get(actor_id);
    const steers = roles.some((known) => known.role_name === role && known.use_handling);
    return member ? [{ member, pilots: steers || /pilot/i.test(role) }] : [];
  });
}

const isNarrative = (message: ChatMessage) => Boolean(message.rolls[0]?.hasFFG);

function noteRolls(): void {
  let item: string | null = null;
  // Only here is the item itself at hand: its copy in the message may name another's original.
  vtt.Hooks.on("ffgDiceMessage", (roll: Data) => {
    features.needs(featureName("Symbols"), "the field hasFFG of a roll", "hasFFG" in roll);
    item = get(roll, "data.uuid") ?? null;
  });
  vtt.Hooks.on("preCreateChatMessage", (message: ChatMessage) => {
    if (!isNarrative(message)) return;
    const scene = vtt.canvas.scene?.id ?? null;
    const rolling = `${vtt.game.i18n.localize("SWFFG.Rolling")} `;
    const label = message.flavor.replace(rolling, "").replace(/\.\.\.$/, "");
    const targets = [...vtt.game.user.targets].map((token) => token.document.uuid);
    const check = initiativeCheckOf(message);
    const skill = check?.skill ?? skillWithLabel(speakerOf(message, scene), label);
    const noted: Noted = { scene, targets, item, skill, initiative: check?.roller.uuid };
    message.updateSource({ [`flags.${MODULE}.roll`]: noted });
    item = null;
  });
  vtt.Hooks.on("createChatMessage", (message: ChatMessage, _: Data, userId: string) => {
    if (userId !== vtt.game.user.id || !isNarrative(message)) return;
    const isNoted = flag(message, "roll") !== undefined;
    features.needs(featureName("Targets"), "the hook preCreateChatMessage", isNoted);
  });
}

function rolledItem(stored: Data, noted: Noted | undefined, speaker: Actor | null): Item | null {
  return fromUuid<Item>(noted?.item) ?? speaker?.items.get(String(stored._id)) ??
    fromUuid<Item>(get(stored, "flags.starwarsffg.uuid"));
}

export const starwarsffg: GameSystem = {
  game: "ffg",
  knownVersions: ["2.0"],
  secretNameplates: Object.values(NAMEPLATE),
  ignoredTypes: ["homestead"],
  tracks: [
    ...stats("wounds.value", "strain.value", "medical.uses"),
    ...stats("hullTrauma.value", "systemStrain.value"),
  ],
  levels: [],

  start(_isWriter, ask) {
    noteRolls();
    claimForTheSelected();
    amendRollDialogs(ask);
    amendInitiativeRolls();
    rollMacrosForTokens();
  },

  async prepare() {
    const ofItems = vtt.game.packs.filter((pack) => pack.documentName === "Item");
    await Promise.allSettled(ofItems.map((pack) => pack.getIndex({ fields: [IMPORT_ID] })));
  },

  beforeRead: prepareAfterSuspension,

  caveat: (actor) => isSuspended(actor) && text("Suspended", { name: actor.name }),

  read(actor, campaign) {
    return pick(actor, STATISTICS, {
      suspended: isSuspended(actor),
      skills: skillsOf(actor).map(([name, skill]) =>
        pick(skill, ["rank", "characteristic", "groupskill"], { name })
      ),
      talentList: each(actor, "talentList").map(readTalent),
      items: actor.items.filter((item) => item.type in ITEMS)
        .map((item) => ({ ...readItem(item), record: criticalRecord(item, campaign) })),
      crew: crewOf(actor).map(({ member, pilots }) => ({ id: member.uuid, pilots })),
    });
  },

  crew: (actor) => crewOf(actor).map(({ member }) => member),

  changes: (_actor, write) => write.tracks ?? {},

  readRoll(message) {
    if (!isNarrative(message)) return null;
    const { ffg, data } = message.rolls[0]!;
    const stored = (data ?? {}) as Data;
    const noted = flag<Noted>(message, "roll");
    const scene = noted?.scene ?? null;
    const speaker = speakerOf(message, scene);
    const item = rolledItem(stored, noted, speaker);
    if (!noted?.skill && ITEMS[String(stored.type)] !== WEAPON) return null;
    const carrier = item?.actor;
    // The speaker of a crewed gun is its gunner.
    const roller = carrier && carrier.type !== "vehicle" ? carrier : speaker;
    return {
      scene,
      roller: noted?.initiative ?? roller?.uuid ?? null,
      initiative: noted?.initiative !== undefined,
      carrier: carrier?.uuid,
      suspended: Boolean(carrier && isSuspended(carrier)),
      skill: noted?.skill,
      symbols: ffg,
      item: readItem(item ?? stored),
      targets: (noted?.targets ?? []).map((uuid) => {
        const token = fromUuid<TokenDocument>(uuid);
        return { id: token?.actor?.uuid ?? uuid, name: token?.name ?? text("DeletedToken") };
      }),
    };
  },

  isSecret: isPrivate,

  // A fork of the system lets people reroll or add a die, and keeps this list of it.
  rewrites: ({ rolls }) => each(rolls[0], "modifications").length,

  acting: actorInSlot,
};
