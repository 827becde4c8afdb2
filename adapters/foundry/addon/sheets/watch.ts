// Tells the client whenever something that the bridge reads may have changed.

import type { AddonClient } from "vttbridge/client/addon.ts";
import {
  type Actor,
  type Data,
  type Document,
  get,
  isOurs,
  type Listeners,
  vtt,
} from "../foundry.ts";
import { DESTINY, isDestinySetting } from "./destiny.ts";
import type { Sheets } from "./sheets.ts";

const TOKEN_FIELDS = [
  "name",
  "hidden",
  "displayName",
  "disposition",
  "actorId",
  "actorLink",
  "delta",
];
const SCENE_FIELDS = ["active", "tokenVision"];
const ACTOR_FIELDS = ["ownership", "type", "flags.starwarsffg", "system.crewmembers"];

function actorOf(document: Document | null): Actor | null {
  if (document === null) return null;
  return document.documentName === "Actor" ? document as Actor : actorOf(document.parent);
}

export function watchSheets(
  hooks: Listeners,
  client: AddonClient,
  sheets: Sheets,
  onError: (error: unknown) => void,
): void {
  let rescanIsDue = false;

  /** A batch of tokens calls a hook for each. */
  function rescan(): void {
    if (rescanIsDue) return;
    rescanIsDue = true;
    queueMicrotask(() => {
      rescanIsDue = false;
      client.rescan();
    });
  }

  function changed(document: Document, options: Data): void {
    const actor = actorOf(document);
    if (actor === null) return;
    if (!isOurs(options)) sheets.noteEdit(actor);
    if (!client.writing) return;
    // Unlinked tokens inherit from their actor whatever they have not changed themselves.
    const ids = actor.isToken ? [actor.uuid] : sheets.ids().filter((id) => id.endsWith(actor.uuid));
    client.changed(...ids);
  }

  const rescanOn = (fields: string[], changes: Data) => {
    if (fields.some((field) => get(changes, field) !== undefined)) rescan();
  };

  hooks.on("updateActor", (actor: Actor, changes: Data, options: Data) => {
    sheets.races.noteUpdate(actor, changes, options, client.writing).catch(onError);
    changed(actor, options);
    rescanOn(ACTOR_FIELDS, changes);
  });
  for (const type of ["Item", "ActiveEffect"]) {
    hooks.on(`create${type}`, changed);
    hooks.on(`delete${type}`, changed);
    hooks.on(`update${type}`, (document: Document, changes: Data, options: Data) => {
      const actor = "disabled" in changes && actorOf(document);
      if (actor) sheets.noteSwitch(actor, rescan);
      changed(document, options);
    });
  }

  hooks.on("updateToken", (_: Document, changes: Data) => rescanOn(TOKEN_FIELDS, changes));
  hooks.on("updateScene", (_: Document, changes: Data) => rescanOn(SCENE_FIELDS, changes));
  for (const type of ["Actor", "Token", "Scene", "Combat", "Combatant"]) {
    hooks.on(`create${type}`, rescan);
    hooks.on(`delete${type}`, rescan);
  }
  hooks.on("canvasReady", rescan);
  hooks.on("userConnected", rescan);

  for (const hook of ["createSetting", "updateSetting"]) {
    hooks.on(hook, ({ key }: { key: string }) => {
      if (isDestinySetting(key)) client.changed(DESTINY);
      else if (key.startsWith(`${vtt.game.system.id}.`)) rescan();
    });
  }
}
