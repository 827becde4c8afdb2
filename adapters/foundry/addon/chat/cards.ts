// Posts one chat message for each card, and keeps it up to date.

import type { Action, OfferView, RollView } from "vttbridge/client/protocol.ts";
import { element, text } from "../dom.ts";
import {
  type Actor,
  type ChatMessage,
  flag,
  fromUuid,
  jsonFlag,
  MODULE,
  type User,
  vtt,
} from "../foundry.ts";
import { lastCard } from "../progress.ts";

/** What Python's `write_card` makes: the public side of one entry. A hit has one for each amendment. */
export interface Part {
  card: number;
  entry: number;
  undone: boolean;
  lines: string[];
  actions: Action[];
  offers: OfferView[];
  /** Absent on a card that an earlier version posted. */
  rolls?: RollView[];
}

export type Owned = Action | OfferView | RollView;
/** A card that `isOver` was only for its buttons, and has nothing but its number. */
export type Posting = Part & { isNew: boolean; isOver?: boolean };

export function keyOf(campaign: string, card: number): string {
  return `${campaign}:${card}`;
}

/** Anyone can post a message with our flags, so only a GM's is a card. */
export function cardKey(message: ChatMessage): string | undefined {
  return message.author?.isGM ? flag<string>(message, "card") : undefined;
}

export const partsOf = (message: ChatMessage) => jsonFlag<Part[]>(message, "parts") ?? [];

/** The latest version of a hit that stands or, if none does, the first. */
export function current<T extends { undone: boolean }>(versions: T[]): T | undefined {
  return versions.findLast((version) => !version.undone) ?? versions[0];
}

export function mayPress(user: User, { owner }: Owned): boolean {
  return fromUuid<Actor>(owner)?.testUserPermission(user, "OWNER") ?? false;
}

const playersOf = (choice: Owned) => vtt.game.users.filter((u) => !u.isGM && mayPress(u, choice));
export const isAPlayers = (choice: Owned) => playersOf(choice).length > 0;

/** The rolls that are somebody's own or have a button for them, with only those buttons. */
export function rollsWith(rolls: RollView[] = [], isTheirs: (choice: Owned) => boolean) {
  return rolls.map((roll) => ({ ...roll, actions: roll.actions.filter(isTheirs) }))
    .filter((roll) => isTheirs(roll) || roll.actions.length > 0);
}

export async function showCards(parts: Posting[], campaign: string): Promise<void> {
  const { game, CONFIG } = vtt;
  for (const { isNew, isOver, ...whole } of parts) {
    const key = keyOf(campaign, whole.card);
    const posted = game.messages.contents.findLast((message) => cardKey(message) === key);
    if (isOver) {
      await posted?.delete();
      continue;
    }
    // A button for one of the GM's tokens would tell of its talents.
    const actions = whole.actions.filter(isAPlayers);
    const rolls = rollsWith(whole.rolls, isAPlayers);
    const part = { ...whole, actions, offers: whole.offers.filter(isAPlayers), rolls };
    // A bridge that was restored from a backup gives out numbers that older cards have.
    const opensCard = isNew && part.entry === part.card;
    const message = opensCard ? null : posted;
    const others = message ? partsOf(message).filter(({ entry }) => entry !== part.entry) : [];
    const all = [...others, part].sort((a, b) => a.entry - b.entry);
    const choices = [...part.offers, ...rolls, ...rolls.flatMap((roll) => roll.actions)];
    const readers = [...game.users.filter((user) => user.isGM), ...choices.flatMap(playersOf)];
    const data = {
      content: content(current(all)!),
      whisper: all.some(({ lines }) => lines.length > 0)
        ? []
        : [...new Set([...message?.whisper ?? [], ...readers.map(({ id }) => id)])],
      flags: { [MODULE]: { card: key, parts: JSON.stringify(all) } },
    };
    // An older entry with no message had one, which the GM has deleted.
    const isDue = isNew || part.entry > (lastCard.get(campaign) ?? 0);
    if (message) await message.update(data);
    else if (isDue) {
      await CONFIG.ChatMessage.documentClass.create({
        ...data,
        speaker: { alias: text("Speaker") },
      });
    }
    if (isDue) await lastCard.set(campaign, part.entry);
  }
}

/** What an exported chat log has, and what stays if the module is removed. */
function content({ lines, undone }: Part): string {
  return (lines.length > 0 ? lines : [text("Card.Private")])
    .map((line) => element("p", {}, undone ? element("s", {}, line) : line).outerHTML)
    // Foundry would roll the `[[1d6]]` in a name, unless the brackets are set apart.
    .join("").replaceAll("[", "[\u2060");
}
