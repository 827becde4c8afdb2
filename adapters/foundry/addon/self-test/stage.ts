// The self-test in Foundry: the module's own readers, writers and cards, on a scratch scene.

import type { AddonClient } from "vttbridge/client/addon.ts";
import { Missing, required } from "vttbridge/client/features.ts";
import type { PoolView } from "vttbridge/client/protocol.ts";
import * as story from "vttbridge/client/self-test/stage.ts";
import { CARD, type CardView } from "../chat/card-view.ts";
import { cardKey, type Posting, showCards } from "../chat/cards.ts";
import { selection } from "../commands.ts";
import { Actions } from "../controls/actions.ts";
import { INDICATOR } from "../controls/indicator.ts";
import { HUD } from "../controls/token-hud.ts";
import { text } from "../dom.ts";
import { Events } from "../events.ts";
import {
  type Actor,
  type ChatMessage,
  type Combat,
  fromUuid,
  isForSelfTest,
  Listeners,
  vtt,
} from "../foundry.ts";
import { ownEffects, statusOf, writtenOn } from "../sheets/marks.ts";
import { Roster } from "../sheets/roster.ts";
import { Sheets } from "../sheets/sheets.ts";
import { watchSheets } from "../sheets/watch.ts";
import type { GameSystem } from "../systems/system.ts";
import { isScratchCard, type Tables } from "../tables.ts";
import type { Rehearsal } from "./rehearsal.ts";
import * as scratch from "./scratch.ts";

const { awaited, SCRATCH_CAMPAIGN, Skipped, soon } = story;

interface Surroundings {
  system: GameSystem;
  rehearsal: Rehearsal;
  /** The campaign's. */
  roster: Roster;
  tables: Tables;
  cards: CardView;
}

/** What one run has made. */
interface Run {
  cast: scratch.Cast;
  events?: Events;
  combat?: Combat;
  /** The messages that the scratch tokens would have posted. */
  withheld: ChatMessage[];
}

export class FoundryStage implements story.Stage {
  readonly hasSheets = true;
  readonly #listeners = new Listeners();
  readonly #heard = new Set<string>();
  #run: Run | null = null;
  #restoreView: (() => Promise<void>) | null = null;

  constructor(private readonly around: Surroundings) {}

  versions(): Record<string, string> {
    const { version, system } = vtt.game;
    return { Foundry: version, [system.id]: system.version };
  }

  secrets(): string[] {
    const { users, scenes, actors } = vtt.game;
    const names = [...users, ...scenes, ...actors].map(({ name }) => name);
    return names.filter((name) => !story.isScratch(name));
  }

  async place(script: story.Script): Promise<story.Placed> {
    if (!vtt.canvas.tokens) throw new Skipped(text("SelfTest.NoCanvas"));
    const cast = await scratch.placeCast(script, this.around.rehearsal.sheet(script));
    this.#run = { cast, withheld: [] };
    this.#listen();
    // The campaign goes on following the scene that the GM leaves for this.
    if (vtt.canvas.scene) this.around.roster.include(vtt.canvas.scene.id);
    this.#restoreView = viewAsItIs();
    await cast.target.parent.view();
    await awaited("the scratch token on the canvas", () => cast.target.object);
    return { attacker: cast.attacker.actor!.uuid, target: cast.target.actor!.uuid };
  }

  join(connect: (joining: story.Joining) => AddonClient): void {
    const { system, tables, cards } = this.around;
    const roster = new Roster(system, true);
    const sheets = new Sheets(system, roster, () => SCRATCH_CAMPAIGN);
    const client = connect({
      tabletop: {
        ids: () => sheets.ids(),
        read: (ids) => sheets.read(ids),
        write: (writes) => sheets.write(writes),
        showCards: (parts) => showCards(parts as Posting[], SCRATCH_CAMPAIGN),
      },
      onMessage: () => cards.refresh(),
    });
    tables.scratch = {
      actions: new Actions({ send: (what) => client.bridge!.command(what, selection()) }, client),
      state: () => client.bridge?.state ?? null,
    };
    this.#run!.events = new Events(client, system, roster, console.error);
    this.#run!.events.listen(this.#listeners);
    watchSheets(this.#listeners, client, sheets, console.error);
  }

  /** Players see even a private roll's place in the chat, so this one is read and never posted. */
  async attack(script: story.Script): Promise<void> {
    const { cast, withheld, events } = this.#run!;
    await scratch.whisperToSelf(text("SelfTest.Running"));
    this.#mustHaveHeard("preCreateChatMessage", "createChatMessage");
    cast.attacker.object!.control();
    cast.target.object!.setTarget(true, { releaseOthers: true });
    await this.around.rehearsal.attack(cast, script);
    const roll = await awaited("the roll's message", () => withheld.find((m) => m.rolls.length));
    const { documentClass } = vtt.CONFIG.ChatMessage;
    const _id = vtt.foundry.utils.randomID();
    events!.rolled(new documentClass({ ...roll.toObject(), _id }) as ChatMessage);
  }

  shown(id: string): story.Shown {
    const actor = required(fromUuid<Actor>(id), "the scratch token's actor");
    if (writtenOn(actor)) this.#mustHaveHeard("updateActor");
    if (ownEffects(actor).length > 0) this.#mustHaveHeard("createActiveEffect");
    const statuses = actor.temporaryEffects.flatMap((effect) => statusOf(effect) ?? []);
    return { statuses, ...this.around.rehearsal.shown(actor) };
  }

  async checkDialog(pool: PoolView, skill: string): Promise<void> {
    await this.around.rehearsal.checkDialog(this.#run!.cast.target.actor!, pool, skill);
  }

  async checkControls(): Promise<void> {
    required(document.querySelector("#players"), "the element #players");
    await visible("The indicator", `#${INDICATOR} > summary`);
    const target = this.#run?.cast.target.object;
    if (!target) return;
    target.control();
    await vtt.canvas.tokens!.hud.bind(target);
    await awaited("the hook renderTokenHUD", () => this.#heard.has("renderTokenHUD"));
    await visible("The token's buttons", `.${HUD} button`);
    await vtt.canvas.tokens!.hud.close();
    if (this.#hasHit) await this.#undoButton();
  }

  async undo(): Promise<void> {
    (await this.#undoButton()).click();
  }

  async startTurn(id: string): Promise<void> {
    const run = this.#run!;
    const combat = run.combat ??= await scratch.createCombat(run.cast);
    const turn = combat.turns.findLastIndex(({ actor }) => actor?.uuid === id);
    await combat.update({ turn });
    this.#mustHaveHeard("updateCombat");
    await this.around.rehearsal.takeTurn?.(combat);
  }

  async clear(): Promise<void> {
    const restoreView = this.#restoreView;
    this.#run = this.#restoreView = this.around.tables.scratch = null;
    await restoreView?.();
    for (const combat of vtt.game.combats.filter(isForSelfTest)) {
      await this.around.rehearsal.beforeDeleting?.(combat);
    }
    await scratch.removeScratch().finally(() => this.#listeners.stop());
  }

  #listen(): void {
    this.#heard.clear();
    const hooks = [
      ...["preCreateChatMessage", "createChatMessage", "renderChatMessageHTML"],
      ...["createActiveEffect", "updateActor", "updateCombat", "renderTokenHUD"],
    ];
    for (const hook of hooks) this.#listeners.on(hook, () => void this.#heard.add(hook));
    this.#listeners.on("preCreateChatMessage", (message: ChatMessage) => {
      if (!scratch.isOfTheCast(message)) return true;
      this.#run?.withheld.push(message);
      return false;
    });
  }

  #mustHaveHeard(...hooks: string[]): void {
    const silent = hooks.find((hook) => !this.#heard.has(hook));
    if (silent) throw new Missing(`the hook ${silent}`);
  }

  get #hasHit(): boolean {
    return this.around.tables.scratch?.state()?.entries.some((entry) => entry.attack) ?? false;
  }

  async #undoButton(): Promise<HTMLElement> {
    const isCard = (message: ChatMessage) => isScratchCard(cardKey(message) ?? "");
    const message = await awaited("the hit's card", () => vtt.game.messages.find(isCard));
    vtt.ui.chat.activate();
    await awaited("the hook renderChatMessageHTML", () => this.#heard.has("renderChatMessageHTML"));
    const drawn = () => this.around.cards.drawingsOf(message).find((html) => html.isConnected);
    const html = await awaited("the hit's card in the chat", drawn);
    required(html.querySelector(".message-content"), "the element .message-content");
    return await visible("Undo", `.${CARD} button[data-id=undo]`, drawn);
  }
}

async function visible(
  name: string,
  selector: string,
  within: () => ParentNode | undefined = () => document,
): Promise<HTMLElement> {
  const find = () => within()?.querySelector<HTMLElement>(selector);
  const node = await soon(() => find()?.checkVisibility({ visibilityProperty: true }) && find());
  if (node) return node;
  throw find()
    ? new Error(text("SelfTest.Hidden", { name }))
    : new Missing(`the element ${selector}`);
}

/** Gives what brings back the scene that the GM is viewing, with the selection and the targets. */
function viewAsItIs(): () => Promise<void> {
  const { canvas, game } = vtt;
  const { scene } = canvas;
  const selected = canvas.tokens!.controlled.map((token) => token.document);
  const targeted = [...game.user.targets].map((token) => token.document);
  return async () => {
    await scene?.view();
    for (const token of selected) token.object?.control({ releaseOthers: false });
    for (const token of targeted) token.object?.setTarget(true, { releaseOthers: false });
  };
}
