import { useRef, useState } from "preact/hooks";
import type { TokenView } from "vttbridge/client/protocol.ts";
import { TextField } from "../forms/inputs.tsx";
import { AddToken } from "../library/add-token.tsx";
import { useTable } from "../table/context.ts";
import { useShortcuts } from "../table/shortcuts.ts";
import { idsOf } from "../table/tokens.ts";
import { Button } from "../ui/buttons.tsx";
import { Empty, Panel } from "../ui/layout.tsx";
import { TokenCard } from "./token-card.tsx";

/** With more tokens than this, scrolling is slower than typing. */
const A_GLANCE = 12;

export function Roster() {
  const { tokens, isGm } = useTable();
  const list = useRef<HTMLDivElement>(null);
  function enter() {
    const name = (card: string) => list.current?.querySelector<HTMLElement>(`${card} .name`);
    (name(".selected") ?? name(".has-turn") ?? name(".card"))?.focus();
  }
  useShortcuts({ R: enter }, { yields: true });
  const [isAdding, setAdding] = useState(false);
  const add = <Button look="small" glyph="plus" onClick={() => setAdding(true)}>Add token</Button>;
  const [search, setSearch] = useState("");
  const found = tokens.filter(({ name }) =>
    name.toLowerCase().includes(search.trim().toLowerCase())
  );
  return (
    <Panel title="Roster" name="roster" tools={isGm && add}>
      {(tokens.length > A_GLANCE || search !== "") && (
        <TextField
          label="Find a token"
          placeholder="Find a token"
          value={search}
          onChange={setSearch}
        />
      )}
      <div ref={list} class="scroll" onKeyDown={stepFocus}>
        <Side title="Party" tokens={found.filter((token) => token.with_party)} />
        <Side title="Others" tokens={found.filter((token) => !token.with_party)} />
        {tokens.length > 0 && found.length === 0 && <Empty title="Nobody has that name" />}
        {tokens.length === 0 && (
          <Empty title="Nobody is here yet">
            {isGm &&
              "Add a token, import stat blocks in the Library, or pair a tabletop in Settings."}
          </Empty>
        )}
      </div>
      {isAdding && <AddToken onClose={() => setAdding(false)} />}
    </Panel>
  );
}

function Side({ title, tokens }: { title: string; tokens: TokenView[] }) {
  const { select, isGm } = useTable();
  if (tokens.length === 0) return null;
  return (
    <>
      <div class="side">
        <h3>{title}</h3>
        {isGm && (
          <Button
            look="quiet small"
            label={`Select all: ${title}`}
            onClick={() => select(idsOf(tokens))}
          >
            Select all
          </Button>
        )}
      </div>
      <ul class="cards">{tokens.map((token) => <TokenCard key={token.id} token={token} />)}</ul>
    </>
  );
}

function stepFocus(event: KeyboardEvent & { currentTarget: HTMLElement }) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || (event.target as Element).closest("dialog")) return;
  event.preventDefault();
  const names = [...event.currentTarget.querySelectorAll<HTMLElement>(".card .name")];
  const here = names.findIndex((name) => name.closest(".card")?.contains(event.target as Node));
  names[here + step]?.focus();
}
