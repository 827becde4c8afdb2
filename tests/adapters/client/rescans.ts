// Rescans a map that has each list of tokens in turn, and prints the lists that the bridge is sent.

import type { Bridge } from "vttbridge/client/bridge.ts";
import { Reporter } from "vttbridge/client/reporter.ts";

/** Each letter is a token. After a `+`, they arrive by a change of their own, with no rescan. */
export async function rescans(...maps: string[]): Promise<void> {
  let present: string[] = [];
  const tabletop = {
    ids: () => present,
    read: (ids: string[]) => Object.fromEntries(ids.map((id) => [id, {}])),
    write: () => Promise.resolve(),
    showCards: () => Promise.resolve(),
  };
  const send = (sent: { present?: string[] }) => sent.present && console.log(sent.present.join(""));
  const reporter = new Reporter(tabletop, { send } as unknown as Bridge);
  for (const [step, map] of maps.entries()) {
    present = [...map.replace("+", "")];
    await (map.startsWith("+") ? reporter.report(present) : reporter.reportAll(step === 0));
  }
}
