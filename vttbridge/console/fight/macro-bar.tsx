import { useState } from "preact/hooks";
import type { Call, Macro, TokenView } from "vttbridge/client/protocol.ts";
import { Form } from "../forms/form.tsx";
import { NumberField } from "../forms/inputs.tsx";
import { usePresentation, useTable } from "../table/context.ts";
import { useShortcuts } from "../table/shortcuts.ts";
import { anyFits, idsOf } from "../table/tokens.ts";
import { Button } from "../ui/buttons.tsx";
import { GameIcon } from "../ui/icons.tsx";
import { type Closable, Dialog } from "../ui/layout.tsx";
import { abridged } from "../ui/words.ts";

const needsSelection = (macro: Macro) => macro.lines.some((line) => /@selected/i.test(line));

function pressOf(macro: Macro, tokens: TokenView[], n?: number): Call[] {
  return [{ verb: "macro", targets: [macro.id], values: { n, on: idsOf(tokens) } }];
}

/** With `only`, it shows the macros that act on a token, and aims them at that one. */
export function MacroBar({ only }: { only?: TokenView }) {
  const { state, selected, run } = useTable();
  const [asking, setAsking] = useState<Macro | null>(null);
  const tokens = only ? [only] : selected;
  const { macros_for } = usePresentation();
  const fits = ({ id }: Macro) => anyFits(tokens.length ? tokens : [{}], macros_for[id]);
  const macros = state.macros.filter((macro) => fits(macro) && (!only || needsSelection(macro)));
  const isReady = (macro: Macro) => tokens.length > 0 || !needsSelection(macro);
  const press = (macro: Macro) => macro.asks ? setAsking(macro) : run(pressOf(macro, tokens));
  // A macro keeps its key while its button is off, or that key would do something else.
  const pressKey = (macro: Macro) => macros.includes(macro) && isReady(macro) && press(macro);
  const keyed = only ? [] : state.macros;
  useShortcuts(Object.fromEntries(keyed.map((it) => [it.shortcut ?? "", () => pressKey(it)])));
  return (
    <div class="macros" role="group" aria-label="Macros">
      {macros.map((macro) => (
        <Button
          key={macro.id}
          title={isReady(macro) ? macro.lines.join("\n") : "Select a token first"}
          disabled={!isReady(macro)}
          onClick={() => press(macro)}
        >
          <GameIcon name={macro.icon} />
          {macro.label}
          {!only && macro.shortcut && <kbd aria-hidden="true">{macro.shortcut}</kbd>}
        </Button>
      ))}
      {asking && <AskNumber macro={asking} tokens={tokens} onClose={() => setAsking(null)} />}
    </div>
  );
}

function AskNumber({ macro, tokens, onClose }: { macro: Macro; tokens: TokenView[] } & Closable) {
  const { send } = useTable();
  const [number, setNumber] = useState<number>();
  const names = needsSelection(macro) ? `: ${abridged(tokens.map(({ name }) => name))}` : "";
  return (
    <Dialog title={macro.label + names} onClose={onClose}>
      <Form submit="Apply" request={() => send(pressOf(macro, tokens, number))} onDone={onClose}>
        <NumberField
          label={macro.asks ?? ""}
          required
          min={0}
          value={number}
          onChange={setNumber}
        />
      </Form>
    </Dialog>
  );
}
