// The Mod's part in the self-test: scratch characters, with their tokens on the GM layer.

import { isScratch, SCRATCH_NAME } from "vttbridge/client/self-test/stage.ts";
import type { Happening, ScratchCharacter, TestFindings, TestStep } from "../link.ts";
import type { Newsroom } from "./news.ts";
import { guarded, kept, newLap, roll20, text } from "./roll20.ts";
import { attributesOf, forgetSheets } from "./sheets.ts";
import { isScratchEntry, Tracker, turnOrder, withPieces } from "./tracker.ts";
import { forgetDeleted } from "./writing.ts";

/** In case the GM's tab closes in the middle of it. */
const LONGEST_TEST_MS = 300_000;
/** A Mod may use only the thumbnail of an image that someone has uploaded. */
const UPLOADED = /^(.*\/images\/.*\/)(?:thumb|med|max|original)(\.\w+(?:\?\w*)?)$/;

export function asScratch(events: Happening["event"][]): Happening["event"][] {
  return events.map((event) => ({ ...event, scratch: true }));
}

function borrowedImage(): string {
  const images = roll20.findObjs({ _type: "graphic" }).map((each) => text(each, "imgsrc"));
  return images.find((image) => UPLOADED.test(image))?.replace(UPLOADED, "$1thumb$2") ?? "";
}

function place({ name, attributes, links }: ScratchCharacter, page: string): boolean {
  const _characterid = roll20.createObj("character", { name })?.id;
  if (_characterid === undefined) return false;
  const bars: Record<string, unknown> = {};
  for (const [field, [current, max]] of Object.entries(attributes)) {
    const made = roll20.createObj("attribute", { _characterid, name: field, current, max });
    for (const [n] of Object.entries(links).filter(([, linked]) => linked === field)) {
      bars[`bar${n}_link`] = made?.id ?? "";
      Object.assign(bars, { [`bar${n}_value`]: current, [`bar${n}_max`]: max });
    }
  }
  forgetSheets();
  const where = { _pageid: page, layer: "gmlayer", left: 35, top: 35, width: 70, height: 70 };
  const token = { name, represents: _characterid, imgsrc: borrowedImage(), ...where, ...bars };
  return roll20.createObj("graphic", token) !== undefined;
}

function scratchObjects(type: string) {
  return roll20.findObjs({ _type: type }).filter((each) => isScratch(text(each, "name")));
}

export class Rehearsal {
  trialRoll = "";

  private tracker = new Tracker(newLap(), true);
  private runs = 0;

  constructor(private readonly news: Newsroom) {}

  take(step: TestStep, gm: string): TestFindings {
    if (step.type === "place") return this.place(step.characters, gm);
    if (step.type === "turn") return this.startTurn(step.piece);
    if (step.type === "clear") this.clear();
    const isReset = scratchObjects("character").flatMap(({ id }) => attributesOf(id))
      .some((each) => text(each, "name") === "blk");
    const actions = Object.values(kept().macros).filter((id) => roll20.getObj("macro", id));
    return { trialRoll: this.trialRoll, isReset, tokenActions: actions.length };
  }

  clear(): void {
    const order = turnOrder() ?? [];
    if (order.some(isScratchEntry)) {
      const others = order.filter((entry) => !isScratchEntry(entry));
      roll20.Campaign().set({ turnorder: JSON.stringify(others) });
    }
    const characters = scratchObjects("character");
    const attributes = characters.flatMap(({ id }) => attributesOf(id));
    for (const each of [...scratchObjects("graphic"), ...attributes, ...characters]) each.remove();
    this.trialRoll = "";
    this.tracker = new Tracker(newLap(), true);
    forgetSheets();
    forgetDeleted();
  }

  private place(characters: ScratchCharacter[], gm: string): TestFindings {
    const run = ++this.runs;
    setTimeout(guarded(() => void (run === this.runs && this.clear())), LONGEST_TEST_MS);
    const page = text(roll20.getObj("player", gm), "_lastpage") ||
      text(roll20.Campaign(), "playerpageid");
    if (characters.every((character) => place(character, page))) return {};
    return {
      obstacle: "Roll20 lets a Mod make a token only from an uploaded image. " +
        "Put one of your own on any page, and run the test again.",
    };
  }

  /** Roll20 has one turn order. Players are not shown the entries of tokens on the GM layer. */
  private startTurn(piece: string): TestFindings {
    if (!turnOrder()?.every(isScratchEntry)) {
      return { obstacle: "The turn order is in use, and the test leaves it alone." };
    }
    const { pieceOf } = this.news.look();
    const isFirst = (token: string) => Number(pieceOf.get(token) === piece);
    const entries = scratchObjects("graphic").sort((a, b) => isFirst(b.id) - isFirst(a.id))
      .map((token) => ({
        id: token.id,
        pr: 0,
        custom: SCRATCH_NAME,
        _pageid: token.get("_pageid"),
      }));
    roll20.Campaign().set({ turnorder: JSON.stringify(entries) });
    const moves = [...this.tracker.look(), ...this.tracker.announceTop()];
    this.news.announce(asScratch(withPieces(moves, pieceOf)));
    return {};
  }
}
