// The round, whose turn it is, and the Destiny pool.

import { useState } from "preact/hooks";
import { VerbDialog } from "../forms/verb-dialog.tsx";
import { useTable } from "../table/context.ts";
import { Button } from "../ui/buttons.tsx";

export function Tracker() {
  const { state: { table }, tokens, isGm, run, rules } = useTable();
  const acting = tokens.find((token) => token.id === table.turn);
  const idle = table.between_encounters ? "Between encounters" : "No turn started";
  return (
    <section class="tracker" aria-label="Turn tracker">
      <p>
        <b>{table.between_encounters ? "No fight" : `Round ${table.round}`}</b>
        <span>{acting ? `${acting.name}'s turn` : idle}</span>
      </p>
      {rules.catalog.verbs.some(({ id }) => id === "destiny") && <Destiny />}
      {isGm && (
        <Button
          glyph="next"
          shortcut="N"
          title="Next round"
          onClick={() => run([{ verb: "round" }])}
        >
          Next round
        </Button>
      )}
    </section>
  );
}

function Destiny() {
  const { state: { table }, isGm } = useTable();
  const [light, dark] = [Number(table.light), Number(table.dark)];
  const [isOpen, setOpen] = useState(false);
  const pool = (
    <span class="destiny">
      <span class="unseen">Destiny, light:</span>
      <i class="light" />
      {light}
      <span class="unseen">dark:</span>
      <i class="dark" />
      {dark}
    </span>
  );
  if (!isGm) return pool;
  return (
    <>
      <Button look="quiet small" title="Set the Destiny pool" onClick={() => setOpen(true)}>
        {pool}
      </Button>
      {isOpen && (
        <VerbDialog
          verb="destiny"
          initial={{ light, dark }}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
