// Which actors the bridge follows. An actor's uuid is its id there, so an unlinked token has its own.

import { isScratch } from "vttbridge/client/self-test/stage.ts";
import {
  type Actor,
  type Document,
  type Scene,
  type TokenDocument,
  type User,
  vtt,
} from "../foundry.ts";
import type { GameSystem } from "../systems/system.ts";

export interface Member {
  actor: Actor;
  tokens: TokenDocument[];
}

const SECRET_DISPOSITION = -2;

export class Roster {
  readonly #rolledOn = new Set<string>();

  /** A scratch roster has the self-test's tokens, and the campaign's has all the others. */
  constructor(private readonly system: GameSystem, readonly isScratch = false) {}

  covers(actor: Document): boolean {
    return isScratch(actor.name) === this.isScratch;
  }

  /** Keeps a scene in play for this session, because somebody has rolled on it. */
  include(sceneId: string): void {
    this.#rolledOn.add(sceneId);
  }

  /** The tokens of the scenes in play, the players' characters, and the crews of all those. */
  members(): Map<string, Member> {
    const members = new Map<string, Member>();
    const add = (actor: Actor | null, ...tokens: TokenDocument[]) => {
      if (!actor || !this.covers(actor) || this.system.ignoredTypes.includes(actor.type)) return;
      const held = members.get(actor.uuid)?.tokens ?? [];
      members.set(actor.uuid, { actor, tokens: [...held, ...tokens] });
    };
    const inPlay = this.#sceneIds();
    for (const scene of vtt.game.scenes.filter(({ id, active }) => active || inPlay.has(id))) {
      for (const token of scene.tokens) add(token.actor, token);
    }
    for (const actor of vtt.game.actors) {
      if (actor.type === "character" && actor.hasPlayerOwner) add(actor);
    }
    for (const { actor } of [...members.values()]) this.system.crew(actor).forEach((m) => add(m));
    return members;
  }

  ownedBy(user: User): string[] {
    const actors = [...this.members().values()].map(({ actor }) => actor);
    return actors.filter((actor) => actor.testUserPermission(user, "OWNER")).map(({ uuid }) =>
      uuid
    );
  }

  #sceneIds(): Set<string | null | undefined> {
    const { users, combats } = vtt.game;
    return new Set([
      ...this.#rolledOn,
      vtt.canvas.scene?.id,
      ...users.filter((user) => user.active).map((user) => user.viewedScene),
      ...combats.contents.flatMap((combat) => combat.combatants.contents.map((c) => c.sceneId)),
    ]);
  }
}

function playersSee(scene: Scene): boolean {
  return scene.active ||
    vtt.game.users.some((user) => user.active && !user.isGM && user.viewedScene === scene.id);
}

/** Its name, and what players may know of it. */
export function appearance({ actor, tokens }: Member, { secretNameplates }: GameSystem) {
  const shown = tokens.filter((token) => !token.hidden && playersSee(token.parent));
  const [seen] = shown;
  const owners = vtt.game.users.filter((it) => !it.isGM && actor.testUserPermission(it, "OWNER"));
  const token = seen ?? tokens[0];
  const player = actor.hasPlayerOwner;
  const hidesName = token?.disposition === SECRET_DISPOSITION ||
    secretNameplates.includes(token?.displayName ?? 0);
  return {
    name: token?.name || actor.name,
    player,
    hostile: !player && (token?.disposition ?? 0) < 0,
    hidden: !player && !seen,
    fogged: !player && shown.every((token) => token.parent.tokenVision),
    owners: owners.map(({ id, name }) => ({ id, name })),
    nameHidden: !player && hidesName,
  };
}

/** Every actor that may hold our marks, in play or not. */
export function allActors(): Actor[] {
  const tokens = vtt.game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  return [...new Set([...vtt.game.actors, ...tokens.flatMap((token) => token.actor ?? [])])];
}
