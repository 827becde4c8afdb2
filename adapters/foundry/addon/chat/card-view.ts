// Draws a card for whoever is looking. The GM's side comes from the bridge, never from the message.

import type { Action, EntryView, OfferView, RollView } from "vttbridge/client/protocol.ts";
import type { Actions } from "../controls/actions.ts";
import { button, type Child, element, redraw, text } from "../dom.ts";
import { featureName, features } from "../features.ts";
import { type ChatMessage, MODULE, vtt } from "../foundry.ts";
import type { Table, Tables } from "../tables.ts";
import {
  cardKey,
  current,
  isAPlayers,
  keyOf,
  mayPress,
  type Owned,
  partsOf,
  rollsWith,
} from "./cards.ts";

export const CARD = `${MODULE}-card`;
const LONGEST_DRAWING_MS = 5000;

function buttons(choices: Action[], actions: Actions, ...more: Child[]): Child {
  const all = choices.map((choice) => {
    const node = button(choice.label, () => actions.press(choice));
    node.dataset.id = choice.id;
    return node;
  });
  return element("div", { class: "buttons" }, ...all, ...more);
}

/** What is left of a roll's symbols, and the ways to spend it. The rarer ones are folded away. */
function rollView({ rolled, left, actions: choices }: RollView, actions: Actions): Child {
  const { common = [], rare } = Object.groupBy(choices, ({ more }) => more ? "rare" : "common");
  return element(
    "div",
    { class: `${MODULE}-roll` },
    rolled && element("p", {}, rolled),
    left && element("p", { class: "left" }, text("Card.Left", { left })),
    buttons(common, actions),
    rare &&
      element("details", {}, element("summary", {}, text("Card.More")), buttons(rare, actions)),
  );
}

/** The GM's side has the symbols already, and folds away what a player will spend. */
function asTheGMs(roll: RollView): RollView {
  const actions = roll.actions.map((each) => ({ ...each, more: each.more || isAPlayers(each) }));
  return { ...roll, rolled: "", actions };
}

export function offerView({ id, prompt, options }: OfferView, actions: Actions): HTMLElement {
  return element(
    "div",
    { class: `${MODULE}-offer`, "data-offer": id },
    element("p", {}, prompt),
    buttons(options, actions),
  );
}

function body(number: number, undone: boolean, ...children: Child[]): HTMLElement {
  const attributes = { class: undone && "undone", "data-entry": String(number) };
  const note = undone && element("p", { class: "note" }, text("Card.Undone"));
  return element("div", attributes, ...children, note);
}

export class CardView {
  /** Each drawing of a card's message. Foundry may have several, and in windows of their own. */
  readonly #drawings = new Set<WeakRef<HTMLElement>>();
  #count = 0;

  constructor(private readonly tables: Tables) {
    vtt.Hooks.on("createChatMessage", (message: ChatMessage) => {
      if (cardKey(message) === undefined || !vtt.game.user.isGM) return;
      const drawn = this.#count;
      const check = () =>
        features.needs(featureName("Cards"), "the hook renderChatMessageHTML", this.#count > drawn);
      setTimeout(check, LONGEST_DRAWING_MS);
    });
  }

  /** Redraws the cards that are on a page, after news from the bridge. */
  refresh(): void {
    for (const html of this.#drawn()) {
      const message = vtt.game.messages.get(html.dataset.messageId ?? "");
      if (message) this.#draw(message, html);
    }
  }

  attach(message: ChatMessage, html: HTMLElement): void {
    if (cardKey(message) === undefined) return;
    this.#count++;
    this.#drawings.add(new WeakRef(html));
    this.#draw(message, html);
  }

  drawingsOf({ id }: ChatMessage): HTMLElement[] {
    return this.#drawn().filter((html) => html.dataset.messageId === id);
  }

  #drawn(): HTMLElement[] {
    for (const each of this.#drawings) if (!each.deref()) this.#drawings.delete(each);
    return [...this.#drawings].flatMap((each) => each.deref() ?? []);
  }

  /** It goes beside the content, which the FFG system rewrites as HTML, losing any listener. */
  #draw(message: ChatMessage, html: HTMLElement): void {
    const key = cardKey(message), content = html.querySelector(".message-content");
    features.needs(featureName("Buttons"), "the element .message-content", content !== null);
    if (key === undefined || content === null) return;
    let card = html.querySelector(`.${CARD}`);
    if (card === null) content.after(card = element("div", { class: CARD }));
    const table = this.tables.ofCard(key);
    redraw(card, ...this.#forGM(key, table) ?? this.#forOthers(message, table));
  }

  #forGM(key: string, table: Table): Child[] | null {
    const { actions } = table, state = table.state();
    if (state === null) return null;
    const versions = state.entries
      .filter(({ hit, number }) => keyOf(state.campaign.id, hit ?? number) === key);
    const entry = current(versions);
    if (entry === undefined) return null;
    const offers = state.offers.filter(({ id }) => versions.some((v) => v.offers.includes(id)));
    const asked = new Set(offers.map((offer) => offer.prompt));
    const rolls = state.tokens.flatMap((token) => token.rolls)
      .filter((roll) => versions.some(({ number }) => number === roll.entry));
    const lines = entry.lines
      .filter((line) => !asked.has(line.text) && line.kind !== "unspent");
    return [
      body(
        entry.number,
        entry.undone,
        entry.hit !== null && element("p", { class: "title" }, entry.title),
        ...lines.map((line) => element("p", { class: line.kind }, line.text)),
        ...offers.map((offer) => offerView(offer, actions)),
        ...rolls.map((roll) => rollView(asTheGMs(roll), actions)),
        buttons(entry.actions, actions, this.#adjustButton(entry, table)),
      ),
    ];
  }

  #adjustButton(entry: EntryView, { actions, state }: Table): Child {
    return entry.attack && !entry.undone && button(text("Card.Adjust"), () => {
      const { tokens, table } = state()!;
      return actions.adjust(entry, tokens, table.system);
    });
  }

  #forOthers(message: ChatMessage, { actions }: Table): Child[] {
    const parts = partsOf(message);
    const part = current(parts);
    if (part === undefined) return [];
    const isMine = (choice: Owned) => mayPress(vtt.game.user, choice);
    const offers = parts.flatMap((each) => each.offers).filter(isMine);
    const rolls = parts.flatMap((each) => rollsWith(each.rolls, isMine));
    const isBlank = part.lines.length + offers.length + rolls.length === 0;
    const note = vtt.game.user.isGM ? "Card.InConsole" : "Card.Answered";
    return [
      body(
        part.entry,
        part.undone,
        ...part.lines.map((line) => element("p", {}, line)),
        isBlank && element("p", { class: "note" }, text(note)),
        ...offers.map((offer) => offerView(offer, actions)),
        ...rolls.map((roll) => rollView(roll, actions)),
        buttons(part.actions.filter(isMine), actions),
      ),
    ];
  }
}
