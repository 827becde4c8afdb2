// A token's name, statistics, crew and damage, in a form built from its kind's schema.

import { useState } from "preact/hooks";
import type { Catalog, TokenView } from "vttbridge/client/protocol.ts";
import { Fields } from "../forms/fields.tsx";
import { Form } from "../forms/form.tsx";
import { Disclosure, SelectField, Switch, TextField, tokenChoices } from "../forms/inputs.tsx";
import { changes, type Key, keysOf, only } from "../forms/schema.ts";
import { useTable, type Values } from "../table/context.ts";
import { isBlank, kindOf } from "../table/tokens.ts";
import { type Closable, Dialog } from "../ui/layout.tsx";
import { labelOf } from "../ui/words.ts";

export interface Draft {
  name: string;
  kind: string;
  hidden: boolean;
  values: Values;
}

function statisticsOf(catalog: Catalog, kind: string): Key[] {
  return keysOf(catalog.kinds.find(({ id }) => id === kind)?.statistics ?? {});
}

interface NewProps extends Closable {
  /** None until something is typed. */
  draft?: Draft;
  onChange(draft: Draft): void;
}

export function NewToken({ draft: typed, onChange, onClose }: NewProps) {
  const { rules: { catalog }, send } = useTable();
  const draft = typed ?? { name: "", kind: catalog.kinds[0]?.id ?? "", hidden: false, values: {} };
  const { name, kind, hidden } = draft;
  const values = { ...only(draft.values, statisticsOf(catalog, kind)), kind, hidden };
  return (
    <Form
      submit="Add to the table"
      request={() => send([{ verb: "add", targets: [name], values }], `Add ${name}`)}
      onDone={onClose}
    >
      <DraftFields draft={draft} onChange={onChange} />
    </Form>
  );
}

/** Only what was changed here is sent, so a hit that lands meanwhile is kept. */
export function EditToken({ token, onClose }: { token: TokenView } & Closable) {
  const { rules: { catalog }, state, send } = useTable();
  const [before] = useState(() => draftOf(token, catalog, state.tokens));
  const [draft, setDraft] = useState(before);
  const tracks = draft.kind === token.kind ? tracksOf(token, catalog) : [];
  const changed = {
    ...changes(before.values, draft.values, [...tracks, ...statisticsOf(catalog, draft.kind)]),
    name: draft.name === before.name ? undefined : draft.name,
    kind: draft.kind === token.kind ? undefined : draft.kind,
    hidden: draft.hidden === before.hidden ? undefined : draft.hidden,
  };
  const isChanged = Object.values(changed).some((value) => value !== undefined);
  return (
    <Dialog
      title={`Edit ${token.name}`}
      wide
      isEdited={isChanged && draft !== before}
      onClose={onClose}
    >
      <Form
        submit="Save"
        disabled={!isChanged}
        request={() => send([{ verb: "set", targets: [token.id], values: changed }], "Edit")}
        onDone={onClose}
      >
        <DraftFields draft={draft} tracks={tracks} own={token} onChange={setDraft} />
      </Form>
    </Dialog>
  );
}

function tracksOf(token: TokenView, catalog: Catalog): Key[] {
  return keysOf(kindOf(token, catalog)?.track_schema ?? {});
}

/** A count takes its bar's name, which may differ from kind to kind. */
function barLabels(token: TokenView | undefined, catalog: Catalog): Record<string, string> {
  const counts = token?.bars.filter(({ id }) => id !== catalog.presentation.levels?.key) ?? [];
  return Object.fromEntries(counts.map((bar) => [bar.id, bar.label]));
}

function draftOf(token: TokenView, catalog: Catalog, all: TokenView[]): Draft {
  const kind = kindOf(token, catalog);
  const values = { ...token.base };
  const idOf = (name: unknown) => all.find((other) => other.name === name)?.id ?? name;
  for (const key of kind?.references ?? []) {
    const named = values[key];
    if (named) values[key] = Array.isArray(named) ? named.map(idOf) : idOf(named);
  }
  for (const key of kind?.tracks ?? []) values[key] = token[key];
  const { name, hidden } = token;
  return { name, hidden, values, kind: isBlank(token) ? catalog.kinds[0]?.id ?? "" : token.kind };
}

interface DraftProps {
  draft: Draft;
  tracks?: Key[];
  own?: TokenView;
  onChange(draft: Draft): void;
}

function DraftFields({ draft, tracks = [], own, onChange }: DraftProps) {
  const { rules: { catalog }, tokens } = useTable();
  const kind = catalog.kinds.find(({ id }) => id === draft.kind);
  const keys = statisticsOf(catalog, draft.kind);
  const isList = (key: Key) => key.type === "array" || key.type === "object";
  const { labels, rare_statistics } = catalog.presentation;
  const usual = keys.filter(({ id }) => !rare_statistics.includes(id));
  const people = tokenChoices(tokens.filter((token) => token !== own && !token.craft));
  const shared = {
    values: draft.values,
    choices: Object.fromEntries(kind?.references.map((key) => [key, people]) ?? []),
    onChange: (values: Values) => onChange({ ...draft, values }),
  };
  return (
    <>
      <div class="columns">
        <TextField
          name="name"
          label="Name"
          required
          value={draft.name}
          onChange={(name) => onChange({ ...draft, name })}
        />
        <SelectField
          label="Kind"
          choices={catalog.kinds.map(({ id }) => [id, labelOf(id, labels)])}
          value={draft.kind}
          onChange={(kind) => onChange({ ...draft, kind })}
        />
        <Switch
          label="Hidden from players"
          value={draft.hidden}
          onChange={(hidden) => onChange({ ...draft, hidden })}
        />
      </div>
      {tracks.length > 0 && (
        <>
          <h3>Damage suffered</h3>
          <Fields keys={tracks} labels={barLabels(own, catalog)} {...shared} />
        </>
      )}
      <h3>Statistics</h3>
      <Fields keys={usual.filter((key) => !isList(key))} {...shared} />
      <Fields key={draft.kind} keys={usual.filter(isList)} {...shared} />
      {usual.length < keys.length && (
        <Disclosure title="Rarer statistics">
          <Fields keys={keys.filter((key) => !usual.includes(key))} {...shared} />
        </Disclosure>
      )}
    </>
  );
}
