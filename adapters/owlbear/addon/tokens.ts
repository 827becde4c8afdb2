// The scene's tokens, and the one key that we keep in their metadata.

import OBR, { type Image, isImage, type Item, Math2, type Vector2 } from "@owlbear-rodeo/sdk";
import { isScratch } from "vttbridge/client/self-test/stage.ts";

const TAG = "vttbridge/token";
const TOKEN_LAYERS = ["CHARACTER", "MOUNT"];
const FIELDS = ["name", "visible", "createdUserId", "text", "image", "grid", "position"] as const;

/** As adapters/owlbear/tokens.py has it. */
export interface Tag {
  item: string;
  token: string;
  chosen?: boolean;
}

export function isToken(item: Item): item is Image {
  return isOnTokenLayer(item) && !lackingIn(item);
}

function isOnTokenLayer(item: Item): item is Image {
  return isImage(item) && TOKEN_LAYERS.includes(item.layer);
}

/** The field for want of which it is no token. To guess could show players a hidden one. */
export function lackingIn(item: Item): string | undefined {
  return isOnTokenLayer(item) ? FIELDS.find((field) => item[field] === undefined) : undefined;
}

export function isScratchToken(item: Item): boolean {
  return isImage(item) && isScratch(item.name ?? "");
}

/** What the map shows everyone under it. */
export function captionOf(token: Image): string {
  return token.text.plainText.trim();
}

/** For a GM: its image's name may give it away. */
export function nameOf(token: Image): string {
  return captionOf(token) || token.name;
}

/** Anyone can write metadata, so what is not a tag counts as none. */
export function tagOf(token: Item): Tag | null {
  const { item, token: id, chosen } = (token.metadata[TAG] ?? {}) as Partial<Tag>;
  if (typeof item !== "string" || typeof id !== "string") return null;
  return { item, token: id, ...chosen === true && { chosen } };
}

export function sameTag(a: Tag | null, b: Tag | null): boolean {
  return a?.item === b?.item && a?.token === b?.token && a?.chosen === b?.chosen;
}

/** The bridge's id for it, which differs for a character who came from another scene. */
export function bridgeId(token: Item): string {
  const tag = tagOf(token);
  return tag?.item === token.id ? tag.token : token.id;
}

/**
 * Owlbear replaces an item's whole metadata, so this is the one place that writes a token's,
 * and the SDK reads it afresh just before. Undefined leaves a token as it is.
 */
export function writeTags(ids: string[], tagFor: (token: Item) => Tag | null | undefined) {
  return OBR.scene.items.updateItems(ids, (tokens) => {
    for (const token of tokens) {
      const tag = tagFor(token);
      if (tag) token.metadata[TAG] = tag;
      if (tag === null) delete token.metadata[TAG];
    }
  });
}

/** While no scene is open, Owlbear refuses to be asked. */
export async function ifSceneIsOpen<T>(answer: Promise<T>, otherwise: T): Promise<T> {
  try {
    return await answer;
  } catch (error) {
    if (await OBR.scene.isReady()) throw error;
    return otherwise;
  }
}

export function sceneItems(): Promise<Item[]> {
  return ifSceneIsOpen(OBR.scene.items.getItems(), []);
}

/** The upright square at the middle of a token's image, in the scene's coordinates. */
export interface Square {
  centre: Vector2;
  side: number;
}

export function squareOf(token: Image, sceneDpi: number): Square {
  const { width, height } = token.image;
  const scale = Math2.multiply(token.scale, sceneDpi / token.grid.dpi);
  const fromAnchor = Math2.subtract({ x: width / 2, y: height / 2 }, token.grid.offset);
  const unturned = Math2.add(token.position, Math2.multiply(fromAnchor, scale));
  return {
    centre: Math2.rotate(unturned, token.position, token.rotation),
    side: Math.min(Math.abs(width * scale.x), Math.abs(height * scale.y)),
  };
}
