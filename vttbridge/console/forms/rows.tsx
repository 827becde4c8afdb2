// What the lists of a form share.

import { useState } from "preact/hooks";
import { Button } from "../ui/buttons.tsx";

/** Rows that keep their identity while one above them is removed. */
export function useRows<Row>(initial: Row[], onChange: (rows: Row[]) => void) {
  const [rows, setRows] = useState(() => initial.map((row, key) => ({ key, row })));
  function change(next: typeof rows) {
    setRows(next);
    onChange(next.map(({ row }) => row));
  }
  return {
    rows,
    add: (row: Row) => change([...rows, { key: (rows.at(-1)?.key ?? 0) + 1, row }]),
    put: (key: number, row: Row) => change(rows.map((it) => it.key === key ? { key, row } : it)),
    remove: (key: number) => change(rows.filter((it) => it.key !== key)),
  };
}

export function AddRow({ to, onClick }: { to: string; onClick(): void }) {
  return (
    <Button look="quiet small" glyph="plus" label={`Add to ${to.toLowerCase()}`} onClick={onClick}>
      Add
    </Button>
  );
}
