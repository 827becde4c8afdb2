// This room as the bridge knows it. The background page and the popovers share its key.

import OBR, { type Player } from "@owlbear-rodeo/sdk";
import { type Pairing, storedPairing } from "vttbridge/client/addon.ts";
import { pair, readPairingCode } from "vttbridge/client/wire.ts";
import { VERSION } from "vttbridge/version";

export type Person = Omit<Player, "color" | "syncView">;

export const identity = { platform: "owlbear", world: OBR.room.id };
const pairing = storedPairing(identity.platform, identity.world);

/** Why this browser cannot keep the key, or "". An extension is a third party to Owlbear's site. */
export function storageProblem(): Promise<string> {
  const problem = "This browser blocks third-party cookies, so vttbridge cannot keep its key. " +
    "Allow them for Owlbear Rodeo's site, and reload the room.";
  return pairing.get().then(() => "", () => problem);
}

/** With the bridge that serves this page. Rejects with a reason to show. */
export async function pairRoom(pasted: string): Promise<void> {
  const address = location.origin, { code } = readPairingCode(pasted);
  await store({ address, key: await pair(address, code, { ...identity, version: VERSION }) });
}

export function forgetPairing(): Promise<void> {
  return store(null);
}

async function store(paired: Pairing | null): Promise<void> {
  await pairing.change(() => paired);
  // A browser tells every page of the change but the one that made it.
  dispatchEvent(new StorageEvent("storage"));
}

/** Calls back at once, and whenever a page of the extension pairs or forgets its key. */
export function watchPairing(listener: (paired: Pairing | null) => void): void {
  let known: string | undefined;
  async function look() {
    const paired = await pairing.get();
    if ((paired?.key ?? "") === known) return;
    known = paired?.key ?? "";
    listener(paired);
  }
  addEventListener("storage", look);
  void look();
}
