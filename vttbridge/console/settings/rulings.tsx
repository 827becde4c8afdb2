// Every setting of the game, each with its line of explanation.

import { KeyField } from "../forms/fields.tsx";
import { Form } from "../forms/form.tsx";
import { type Key, keysOf } from "../forms/schema.ts";
import { useTable } from "../table/context.ts";
import { useKept } from "../table/kept.ts";
import { Button } from "../ui/buttons.tsx";
import { Panel } from "../ui/layout.tsx";
import { labelOf } from "../ui/words.ts";

export function Rulings() {
  const { catalog } = useTable().rules;
  return (
    <Panel title="Rulings" name="padded">
      <p class="hint">
        What you set here wins over any pack. Each change can be undone.
      </p>
      <ul class="list rulings">
        {keysOf(catalog.settings_schema).map((key) => <Ruling key={key.id} setting={key} />)}
      </ul>
    </Panel>
  );
}

function Ruling({ setting }: { setting: Key }) {
  const { rules, run, send } = useTable();
  const { id, description } = setting;
  const label = labelOf(id);
  const inForce = rules.catalog.settings[id];
  const [draft, setDraft] = useKept(`ruling: ${id}`, { over: inForce, typed: inForce });
  const typed = draft.over === inForce ? draft.typed : inForce;
  const change = (value: unknown) => [{ verb: "table", values: { [id]: value } }];
  return (
    <li>
      <p>
        <b>{label}</b> <small>{description}</small>
      </p>
      {id in rules.own_settings && (
        <Button
          look="quiet small"
          label={`Reset ${label}`}
          onClick={() => run([{ verb: "table", values: { reset: id } }], `Reset ${label}`)}
        >
          Reset
        </Button>
      )}
      <div class="unlabelled">
        {setting.type === "integer"
          ? (
            <Form
              submit="Set"
              disabled={typed === inForce || typed === undefined}
              request={() => send(change(typed), label)}
              onDone={() => setDraft({ over: typed, typed })}
            >
              <KeyField
                of={setting}
                label={label}
                value={typed}
                onChange={(typed) => setDraft({ over: inForce, typed })}
              />
            </Form>
          )
          : (
            <KeyField
              of={setting}
              label={label}
              value={inForce}
              onChange={(value) => run(change(value), label)}
            />
          )}
      </div>
    </li>
  );
}
