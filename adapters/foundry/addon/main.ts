// The module's entry point, in every user's browser.

import { CardView } from "./chat/card-view.ts";
import { Commands } from "./commands.ts";
import { Actions } from "./controls/actions.ts";
import { addChatCommand, publishApi } from "./controls/macros.ts";
import { registerMenus } from "./controls/menus.ts";
import { extendTokenHud } from "./controls/token-hud.ts";
import { loadIcons } from "./dom.ts";
import { type ChatMessage, vtt } from "./foundry.ts";
import { GameMaster } from "./game-master.ts";
import { registerSettings } from "./progress.ts";
import { keepLossesFromBeingStored } from "./sheets/marks.ts";
import { declareWhatUpdatesSaw } from "./sheets/races.ts";
import { Roster } from "./sheets/roster.ts";
import { od6s } from "./systems/od6s.ts";
import { starwarsffg } from "./systems/starwarsffg/starwarsffg.ts";
import { Tables } from "./tables.ts";

let gm: GameMaster | null = null;

vtt.Hooks.once("init", () => {
  registerSettings();
  registerMenus(() => gm?.indicator.open());
});

// Foundry starts to draw the chat before it is ready.
const cardView = Promise.withResolvers<CardView>();
vtt.Hooks.on("renderChatMessageHTML", async (message: ChatMessage, html: HTMLElement) => {
  (await cardView.promise).attach(message, html);
});

vtt.Hooks.once("ready", async () => {
  const system = vtt.game.system.id === "starwarsffg" ? starwarsffg : od6s;
  const roster = new Roster(system);
  if (vtt.game.user.isGM) gm = new GameMaster(system, roster);
  const tables = gm?.tables ??
    new Tables({ actions: new Actions(new Commands(null, roster), null), state: () => null });
  const cards = gm?.cards ?? new CardView(tables);

  system.start(
    () => gm?.client.writing ?? false,
    (actor, call, dialog) => tables.ofActor(actor).actions.commands.send([call], dialog),
  );
  declareWhatUpdatesSaw(system);
  keepLossesFromBeingStored();
  addChatCommand(tables.campaign.actions);
  extendTokenHud(tables);
  publishApi(tables.campaign);
  cardView.resolve(cards);
  await loadIcons().catch(console.error);
  await gm?.start();
});
