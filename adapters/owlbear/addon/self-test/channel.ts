// The self-test runs in the GM's background page. Their popover shows it, and has its buttons.

import OBR from "@owlbear-rodeo/sdk";
import type { SelfTestView } from "vttbridge/client/self-test/self-test.ts";

export interface Health {
  selfTest: SelfTestView;
  /** The features that are off. */
  notices: string[];
}

export type Wish = "look" | "run" | "dismiss";

/** Between the pages of one tab. It does not go through Owlbear, which is what is being tested. */
export async function healthChannel(): Promise<BroadcastChannel> {
  return new BroadcastChannel(`vttbridge/health/${await OBR.player.getConnectionId()}`);
}
