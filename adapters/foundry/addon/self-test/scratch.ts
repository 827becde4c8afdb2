// The self-test's scratch scene, tokens and combat, and how they are known again and removed.

import { Missing, required } from "vttbridge/client/features.ts";
import { isScratch, type Role, type Script } from "vttbridge/client/self-test/stage.ts";
import { cardKey } from "../chat/cards.ts";
import {
  type Actor,
  type ChatMessage,
  type Combat,
  type Data,
  type Document,
  isForSelfTest,
  type Scene,
  selfTestFlags,
  type TokenDocument,
  vtt,
} from "../foundry.ts";
import { isScratchCard } from "../tables.ts";

export type Cast = Record<Role, TokenDocument>;

const SQUARE = 100;
/** What no player may see. */
const UNSEEN = { ownership: { default: 0 } };

async function create<T extends Document>(type: keyof typeof vtt.CONFIG, data: Data): Promise<T> {
  const made = await vtt.CONFIG[type].documentClass.create({ ...data, flags: selfTestFlags() });
  return required(made, `the scratch ${type}`) as T;
}

/** Unlinked tokens, as their sheets are the harder ones to write. */
export async function placeCast({ names }: Script, sheet: Data): Promise<Cast> {
  const unlisted = { ...UNSEEN, active: false, navigation: false, tokenVision: false };
  const size = { width: 10 * SQUARE, height: 6 * SQUARE, padding: 0 };
  const scene = await create<Scene>("Scene", { name: names.target, ...unlisted, ...size });
  async function place(name: string, column: number): Promise<TokenDocument> {
    const actor = await create<Actor>("Actor", { ...structuredClone(sheet), ...UNSEEN, name });
    const token = { name, actorId: actor.id, actorLink: false, x: column * SQUARE, y: SQUARE };
    const [placed] = await scene.createEmbeddedDocuments("Token", [token]);
    return required(placed, "the scratch Token") as TokenDocument;
  }
  return { attacker: await place(names.attacker, 3), target: await place(names.target, 6) };
}

/** It is never active. Its first turn is nobody's, as a system takes that one for a new round. */
export function createCombat({ attacker, target }: Cast): Promise<Combat> {
  const combatants = [attacker, attacker, target].map(({ id, actorId, parent }, place) => (
    { tokenId: id, actorId, sceneId: parent.id, initiative: 3 - place }
  ));
  const scene = attacker.parent.id;
  return create("Combat", { scene, combatants, active: false, round: 1, turn: 0 });
}

/** A whisper with no roll in it is the one kind of message that players get no sign of. */
export function whisperToSelf(content: string): Promise<ChatMessage> {
  return create("ChatMessage", { content, whisper: [vtt.game.user.id] });
}

export function isOfTheCast({ speaker }: ChatMessage): boolean {
  return isScratch(vtt.game.actors.get(speaker.actor ?? "")?.name ?? "");
}

export async function removeScratch(): Promise<void> {
  const { messages, combats, scenes, actors } = vtt.game;
  const isLeft = (document: Document) =>
    isForSelfTest(document) ||
    (document.documentName === "ChatMessage" &&
      isScratchCard(cardKey(document as ChatMessage) ?? ""));
  for (const collection of [messages, combats, scenes, actors]) {
    for (const document of collection.filter(isLeft)) await document.delete();
    if (collection.some(isLeft)) throw new Missing("the right to delete the scratch documents");
  }
}
