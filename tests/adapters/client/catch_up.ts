// Sends an event that is never answered, moves both clocks, and prints how the outbox catches up.

import type { Bridge } from "vttbridge/client/bridge.ts";
import { type Kept, Outbox } from "vttbridge/client/outbox.ts";
import { Stored } from "vttbridge/client/storage.ts";

export async function catchUp(seconds: number, setBack: number, reloads: boolean): Promise<void> {
  const clocks = { wall: 1e12, page: 600_000 };
  Date.now = () => clocks.wall;
  performance.now = () => clocks.page;
  const held = new Map<string, unknown>();
  const storage = {
    get: (name: string) => Promise.resolve(held.get(name)),
    set: (name: string, value: unknown) => Promise.resolve(void held.set(name, value)),
  };
  const open = () => new Outbox(new Stored<Kept[]>(storage, "outbox", []));
  const ask = ({ type }: { type: string }) => (console.log(type), Promise.resolve({}));
  const bridge = { connected: true, ask } as unknown as Bridge;

  const outbox = open();
  await outbox.keep("roll", {}, bridge);
  clocks.wall += (seconds - setBack) * 1000;
  clocks.page = reloads ? 2000 : clocks.page + seconds * 1000;
  await (reloads ? open() : outbox).catchUp(bridge);
}
