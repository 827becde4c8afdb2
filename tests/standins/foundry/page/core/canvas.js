// The scene in view, and the tokens on it that a user can select and target.

import { renderBoard, tokenHud, ui } from "./ui.js";
import { Hooks } from "./utils.js";

export const canvas = {
  scene: null,
  tokens: {
    controlled: [],
    hud: tokenHud,
    get placeables() {
      return canvas.scene?.tokens.map((token) => token.object) ?? [];
    },
    get ownedTokens() {
      return this.placeables.filter((token) => token.document.isOwner);
    },
    get: (id) => canvas.scene?.tokens.get(id)?.object,
  },
};

export class Placeable {
  constructor(document) {
    this.document = document;
  }

  get id() {
    return this.document.id;
  }

  get name() {
    return this.document.name;
  }

  get actor() {
    return this.document.actor;
  }

  get controlled() {
    return canvas.tokens.controlled.includes(this);
  }

  control({ releaseOthers = true } = {}) {
    canvas.tokens.controlled = [...releaseOthers ? [] : canvas.tokens.controlled, this];
    Hooks.callAll("controlToken", this, true);
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    if (releaseOthers) game.user.targets.clear();
    game.user.targets[targeted ? "add" : "delete"](this);
    Hooks.callAll("targetToken", game.user, this, targeted);
  }

  _refreshTurnMarker() {}
}

export function view(scene) {
  canvas.scene = scene ?? null;
  canvas.tokens.controlled = [];
  tokenHud.close();
  game.user.targets = new Set();
  game.user.viewedScene = scene?.id ?? null;
  Hooks.callAll("canvasReady", canvas);
  renderBoard();
  ui.combat.render();
}
