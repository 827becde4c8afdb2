// The module's entry point, in every user's browser.

import { CardView } from "./chat/card-view.ts";
import { Commands } from "./commands.ts";
import { Actions } from "./controls/actions.ts";
import { addChatCommand, extendTokenHud, publishApi } from "./controls/macros.ts";
import { type ChatMessage, vtt } from "./foundry.ts";
import { GameMaster } from "./game-master.ts";
import { registerSettings } from "./progress.ts";
import { keepLossesFromBeingStored } from "./sheets/marks.ts";
import { declareWhatUpdatesSaw } from "./sheets/races.ts";
import { Roster } from "./sheets/roster.ts";
import { od6s } from "./systems/od6s.ts";
import { starwarsffg } from "./systems/starwarsffg.ts";

vtt.Hooks.once("init", registerSettings);

// Foundry starts to draw the chat before it is ready.
const cardView = Promise.withResolvers<CardView>();
vtt.Hooks.on("renderChatMessageHTML", async (message: ChatMessage, html: HTMLElement) => {
  (await cardView.promise).attach(message, html);
});

vtt.Hooks.once("ready", async () => {
  const system = vtt.game.system.id === "starwarsffg" ? starwarsffg : od6s;
  const roster = new Roster(system);
  const gm = vtt.game.user.isGM ? new GameMaster(system, roster) : null;
  const actions = gm?.actions ?? new Actions(new Commands(null, roster));
  const state = () => gm?.client.bridge?.state ?? null;

  system.start(() => gm?.client.writing ?? false, (calls) => actions.commands.send(calls));
  declareWhatUpdatesSaw(system);
  keepLossesFromBeingStored();
  addChatCommand(actions);
  extendTokenHud(actions, state);
  publishApi(actions, state);
  const cards = new CardView(actions, state);
  cardView.resolve(cards);
  if (gm === null) return;
  gm.onNews = () => cards.refresh();
  await system.prepare?.();
  await gm.start();
});
