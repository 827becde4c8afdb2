// The extension's popover in Owlbear Rodeo. A token's menu opens it too, for one task.

import OBR from "@owlbear-rodeo/sdk";
import { render } from "preact";
import type { Task } from "../menus.ts";
import { storageProblem } from "../room.ts";
import { Gate } from "vttbridge/console/table/connection.tsx";
import { GmPopover } from "./gm.tsx";
import { PlayerPopover } from "./player.tsx";

OBR.onReady(async () => {
  const role = await OBR.player.getRole();
  OBR.player.onChange((player) => player.role !== role && location.reload());
  const task = new URLSearchParams(location.search).get("task") as Task | null;
  if (role !== "GM") return render(<PlayerPopover task={task} />, document.body);
  const problem = await storageProblem();
  const blocked = (
    <Gate title="A browser setting is in the way">
      <p role="alert">{problem}</p>
    </Gate>
  );
  render(problem ? blocked : <GmPopover task={task} />, document.body);
});
