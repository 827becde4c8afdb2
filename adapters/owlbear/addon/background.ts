// The page that Owlbear keeps open, unseen, for everyone in the room who can load it.

import OBR from "@owlbear-rodeo/sdk";
import { GmPage } from "./gm.ts";
import { startAsPlayer } from "./player.ts";
import { type Person, storageProblem } from "./room.ts";
import { healthChannel } from "./self-test/channel.ts";

OBR.onReady(async () => {
  const self = await whoAmI();
  OBR.player.onChange(({ role }) => role !== self.role && location.reload());
  if (self.role !== "GM") return startAsPlayer();
  const problem = await storageProblem();
  if (problem) return void await OBR.notification.show(problem, "ERROR");
  const icons = await (await fetch("icons.json")).json();
  await new GmPage(self, icons, await healthChannel()).start();
});

async function whoAmI(): Promise<Person> {
  const { player } = OBR;
  const [connectionId, role, name, selection, metadata] = await Promise.all([
    player.getConnectionId(),
    player.getRole(),
    player.getName(),
    player.getSelection(),
    player.getMetadata(),
  ]);
  return { id: player.id, connectionId, role, name, selection, metadata };
}
