// Trading the console's pairing code for this room's key.

import { useState } from "preact/hooks";
import { pairRoom } from "../room.ts";
import { TextField } from "vttbridge/console/forms/inputs.tsx";
import { Gate } from "vttbridge/console/table/connection.tsx";

export function PairingForm({ refusal = "" }: { refusal?: string }) {
  const [code, setCode] = useState("");
  const [problem, setProblem] = useState(refusal);
  const [isBusy, setBusy] = useState(false);

  function submit(event: Event) {
    event.preventDefault();
    setBusy(true);
    pairRoom(code).catch((error) => setProblem(error.message)).finally(() => setBusy(false));
  }
  return (
    <Gate title="Pair this room">
      <p>Get a pairing code in the bridge's console, and paste it here.</p>
      <form class="stack" onSubmit={submit}>
        <TextField label="Pairing code" required value={code} onChange={setCode} />
        {problem && <p class="problem" role="alert">{problem}</p>}
        <button type="submit" class="button primary" disabled={isBusy}>Pair</button>
      </form>
    </Gate>
  );
}
