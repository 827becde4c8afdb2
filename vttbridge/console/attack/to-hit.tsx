// The roll to hit, in a game where that comes before the damage.

import type { ToHitLayout } from "vttbridge/client/protocol.ts";
import { Fields } from "../forms/fields.tsx";
import { choicesOf, OneOf } from "../forms/inputs.tsx";
import { type Key, picked, withValue } from "../forms/schema.ts";
import { usePresentation, type Values } from "../table/context.ts";
import { labelOf } from "../ui/words.ts";

interface ToHitProps {
  layout: ToHitLayout;
  /** Those of its verb that this person may give. */
  keys: Key[];
  values: Values;
  onChange(values: Values): void;
}

export function ToHit({ layout, keys, values, onChange }: ToHitProps) {
  const { labels } = usePresentation().attack;
  return (
    <div class="to-hit">
      {picked(keys, layout.chips).map(({ id, enum: choices = [] }) => (
        <OneOf
          key={id}
          label={labelOf(id, labels)}
          choices={choicesOf(choices)}
          value={`${values[id] ?? ""}`}
          onChange={(value) => onChange(withValue(values, id, value))}
        />
      ))}
      <Fields
        keys={picked(keys, layout.fields)}
        labels={labels}
        values={values}
        onChange={onChange}
      />
    </div>
  );
}
