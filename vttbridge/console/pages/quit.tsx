// Stopping the bridge, for whoever runs it.

import { useEffect, useState } from "preact/hooks";
import { Form } from "../forms/form.tsx";
import { useTable } from "../table/context.ts";
import { Button } from "../ui/buttons.tsx";
import { Dialog } from "../ui/layout.tsx";

export function Quit() {
  const { bridge } = useTable();
  const [stage, setStage] = useState<"playing" | "asking" | "done">("playing");
  const close = () => setStage("playing");
  useEffect(() => void (bridge.connected && close()), [bridge.connected]);
  return (
    <>
      <Button look="quiet small" disabled={!bridge.connected} onClick={() => setStage("asking")}>
        Quit
      </Button>
      {stage === "asking" && (
        <Dialog title="Quit vttbridge?" onClose={close}>
          <Form
            submit="Quit vttbridge"
            request={() => bridge.ask({ type: "quit" })}
            onDone={() => setStage("done")}
          >
            <p>
              Nothing needs saving first. Play stops in every campaign on this bridge, for its
              tabletops and players too, until you start vttbridge again.
            </p>
          </Form>
        </Dialog>
      )}
      {stage === "done" && (
        <Dialog title="vttbridge has quit" onClose={close}>
          <p>You can close this tab. To play on, start vttbridge again.</p>
        </Dialog>
      )}
    </>
  );
}
