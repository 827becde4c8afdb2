// A player's questions to the rules, by way of the GM's page.

import { useEffect, useState } from "preact/hooks";
import type { Call } from "vttbridge/client/protocol.ts";
import type { Answer, GmLine } from "../broadcast.ts";
import type { CommonView } from "../common-view.ts";

export interface Informed {
  line: GmLine;
  common: CommonView;
}

/** Asked again whenever the table changes. The last answer stands until the next has come. */
export function useGmQuery({ line, common }: Informed, call?: Call) {
  const [answer, setAnswer] = useState<Answer & { call: Call }>();
  useEffect(() => {
    if (!call) return setAnswer(undefined);
    let isCurrent = true;
    void line.ask({ kind: "query", call }).then((given) =>
      isCurrent && setAnswer({ ...given, call })
    );
    return () => void (isCurrent = false);
  }, [JSON.stringify(call), common.revision]);
  return call && answer;
}
