// Reading the map. A piece is a token, or all the tokens that share one sheet's damage.

import { isScratch } from "vttbridge/client/self-test/stage.ts";
import watched from "../../watched.json" with { type: "json" };
import type { Attributes } from "../link.ts";
import { cannotTellFog, FOG, lacksOf } from "./health.ts";
import { kept, type Obj, roll20, text } from "./roll20.ts";
import { readSheet, whole } from "./sheets.ts";

const DAMAGE = whole(watched.damage);
const NAMES = whole(watched.names);
export const ANNOUNCED = whole(watched.announced);
export const DESTINY_SHEET = "-DicePool";

export interface Surveyed {
  character: string;
  name: string;
  scratch: boolean;
  shared: boolean;
  section: string | null;
  controlled: boolean;
  /** The players who control it, or "all". */
  players: string[];
  player_names: string[];
  graphics: ReturnType<typeof readGraphic>[];
  stamp: unknown;
}

export interface Survey {
  pieces: Map<string, Surveyed>;
  sheets: Map<string, Attributes>;
  /** By a token's id. */
  pieceOf: Map<string, string>;
}

export function survey(): Survey {
  const pages = pagesInUse();
  const pieces = new Map<string, Surveyed>();
  for (const token of roll20.findObjs({ _type: "graphic", _subtype: "token" })) {
    const character = roll20.getObj("character", text(token, "represents"));
    const isNamed = character !== undefined || text(token, "name").trim() !== "";
    if (!isNamed || !["objects", "gmlayer"].includes(text(token, "layer"))) continue;
    const graphic = readGraphic(token, pages);
    const players = playersOf(character ?? token);
    const linked = graphic.bars.map((bar) => DAMAGE.exec(bar.link)?.[1]?.toLowerCase());
    const section = linked.find((prefix) => prefix !== undefined) ?? null;
    const isHero = players.length > 0 && !isExtra(readSheet(character?.id ?? ""));
    const shared = character !== undefined && (section !== null || isHero);
    const id = shared ? [character.id, section].filter(Boolean).join(":") : token.id;
    const earlier = pieces.get(id);
    pieces.set(id, {
      ...describe(id, character, players),
      shared,
      section: section ?? earlier?.section ?? null,
      graphics: [...earlier?.graphics ?? [], graphic],
    });
  }
  // The party's sheets are kept in step between scenes too.
  for (const [id, piece] of pieces) {
    const isParty = piece.shared && piece.controlled;
    if (!isParty && !piece.scratch && !piece.graphics.some((graphic) => graphic.in_play)) {
      pieces.delete(id);
    }
  }
  const [pool] = roll20.findObjs({ _type: "character", name: DESTINY_SHEET });
  if (pool) pieces.set("destiny", describe("destiny", pool, []));
  return indexed(pieces);
}

function describe(id: string, character: Obj | undefined, players: string[]): Surveyed {
  return {
    character: character?.id ?? "",
    name: text(character, "name"),
    scratch: isScratch(text(character, "name")),
    shared: true,
    section: null,
    controlled: players.length > 0,
    players,
    player_names: players.map((id) => text(roll20.getObj("player", id), "_displayname") || id),
    graphics: [],
    stamp: kept().stamps[id] ?? null,
  };
}

function indexed(pieces: Map<string, Surveyed>): Survey {
  const sheets = new Map<string, Attributes>();
  const pieceOf = new Map<string, string>();
  for (const [id, { character, graphics }] of pieces) {
    if (character && !sheets.has(character)) sheets.set(character, readSheet(character));
    for (const graphic of graphics) pieceOf.set(graphic.id, id);
  }
  return { pieces, sheets, pieceOf };
}

/** Even under a player's control, each of its copies is hurt by itself. */
function isExtra(sheet: Attributes): boolean {
  return Object.entries(watched.extras).some(([name, values]) =>
    values.includes(sheet[name]?.[0] ?? "")
  );
}

export function playersOf(owned: Obj): string[] {
  const isPlayer = (id: string) => roll20.getObj("player", id) && !roll20.playerIsGM(id);
  return text(owned, "controlledby").split(",").filter((id) => id === "all" || isPlayer(id));
}

function pagesInUse() {
  const campaign = roll20.Campaign();
  const apart = Object.values(campaign.get("playerspecificpages") || {});
  const players = [text(campaign, "playerpageid"), ...apart];
  const online = roll20.findObjs({ _type: "player", _online: true });
  const gms = online.filter((each) => roll20.playerIsGM(each.id));
  return { players, all: [...players, ...gms.map((gm) => text(gm, "_lastpage"))] };
}

function readGraphic(token: Obj, pages: ReturnType<typeof pagesInUse>) {
  const page = text(token, "_pageid");
  const gmLayer = token.get("layer") === "gmlayer";
  const gmOnly = token.get("gm_only_tooltip");
  return {
    id: token.id,
    name: text(token, "name"),
    in_play: pages.all.includes(page),
    in_sight: pages.players.includes(page) && !gmLayer,
    fogged: isFogged(roll20.getObj("page", page)),
    gm_layer: gmLayer,
    name_shown: Boolean(token.get("showplayers_name")),
    bars: [1, 2, 3, 4].map((number) => ({
      value: text(token, `bar${number}_value`),
      max: text(token, `bar${number}_max`),
      link: linkedName(text(token, `bar${number}_link`)),
    })),
    statusmarkers: text(token, "statusmarkers"),
    tooltip: text(token, "tooltip"),
    show_tooltip: Boolean(token.get("show_tooltip")),
    gm_only_tooltip: gmOnly === undefined ? null : Boolean(gmOnly),
    memory: kept().memories[token.id] ?? null,
    lacks: lacksOf(token),
  };
}

function isFogged(page: Obj | undefined): boolean {
  return page !== undefined && (cannotTellFog(page) || FOG.some((setting) => page.get(setting)));
}

/** A field that the sheet has not stored yet is linked by its name. */
function linkedName(link: string): string {
  return text(roll20.getObj("attribute", link), "name") || link.replace(/^sheetattr_/, "");
}

/** What a roll may call the piece's character. */
export function namesOf(piece: Surveyed, { sheets }: Survey): string[] {
  const fields = Object.entries(sheets.get(piece.character) ?? {});
  const given = fields.filter(([name]) => NAMES.test(name)).map(([, [current]]) => current);
  return [piece.name, ...given].filter(Boolean);
}
