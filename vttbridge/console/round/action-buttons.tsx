// Buttons that the rules hand out. One that needs a token or takes a note asks in place.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Action, TokenAction } from "vttbridge/client/protocol.ts";
import { WithSymbols } from "../forms/symbols.tsx";
import type { Values } from "../table/context.ts";
import { Button, GlyphButton } from "../ui/buttons.tsx";
import { GameIcon } from "../ui/icons.tsx";
import type { Controls, Known } from "./controls.ts";

const NOTE = "note";
const TOKEN_KEYS = ["target", "on"];

type Offered = Action & Partial<TokenAction>;

interface Looks {
  /** Those whose one price is told beside them, and so only marks each. */
  alike?: Offered[];
}

interface ButtonsProps extends Looks {
  actions: Offered[];
  /** The token that acts, from whose side allies and foes are told. */
  actor: Known;
  controls: Controls;
}

export function ActionButtons({ actions, actor, controls, alike }: ButtonsProps) {
  const [askingId, setAskingId] = useState("");
  const asking = actions.find(({ id }) => id === askingId);
  const close = () => setAskingId("");

  function play({ call }: Action, values: Values = {}) {
    close();
    return controls.play({ ...call, values: { ...call.values, ...values } });
  }
  function press(action: Action) {
    if (action.asks.every((key) => key === NOTE)) return play(action);
    const key = tokenKeyOf(action);
    const [only, ...others] = candidatesFor(action, actor, controls.tokens);
    if (key && only && others.length === 0) return play(action, { [key]: only.id });
    setAskingId(action === asking ? "" : action.id);
  }
  function question(action: Action) {
    const key = tokenKeyOf(action);
    if (!key && !takesNote(action)) return controls.form(action, close);
    return (
      <Question action={action} onClose={close}>
        {key
          ? (
            <Whom
              tokens={candidatesFor(action, actor, controls.tokens)}
              ifNobody={controls.ifNobody}
              onPick={(id) => play(action, { [key]: id })}
            />
          )
          : <Note onDone={(note) => play(action, note ? { [NOTE]: note } : {})} />}
      </Question>
    );
  }
  return (
    <>
      <div class="action-buttons">
        {actions.map((action) => (
          <span key={action.id}>
            <ActionButton action={action} alike={alike} onClick={() => press(action)} />
            {takesNote(action) && (
              <Button
                look="small"
                glyph="edit"
                label={`With a note: ${action.label}`}
                onClick={() => setAskingId(action.id)}
              />
            )}
          </span>
        ))}
      </div>
      {asking && question(asking)}
    </>
  );
}

function ActionButton(
  { action, alike, onClick }: Looks & { action: Offered; onClick(): unknown },
) {
  const { label, icon, summary, active } = action;
  const { name, price } = priced(action);
  const isTold = alike?.includes(action) && !active;
  return (
    <Button
      look={`small ${isTold ? "costs" : ""}`}
      title={summary && `${label}. ${summary}`}
      pressed={active || undefined}
      onClick={onClick}
    >
      {icon && <GameIcon name={icon} />}
      <span class="unseen">{label}</span>
      <span aria-hidden="true">
        {name} {!isTold && (
          <small>
            <WithSymbols text={price} />
          </small>
        )}
      </span>
    </Button>
  );
}

/** A label ends with its price, in brackets. */
export function priced({ label }: Action): { name: string; price: string } {
  const [, name = label, price = ""] = label.match(/^(.+) \(([^()]+)\)$/) ?? [];
  return { name, price };
}

const takesNote = ({ asks }: Action) => asks.length === 1 && asks[0] === NOTE;

/** The key, where a token is all that it asks. */
function tokenKeyOf({ asks: [key = "", ...others] }: Action): string | undefined {
  return others.length === 0 && TOKEN_KEYS.includes(key) ? key : undefined;
}

function candidatesFor({ among }: Action, actor: Known, tokens: Known[]): Known[] {
  const { with_party } = tokens.find(({ id }) => id === actor.id) ?? actor;
  const isAlly = (token: Known) => token.with_party === with_party;
  const others = tokens.filter(({ id }) => id !== actor.id);
  if (among === "anyone") return others;
  const onThatSide = others.filter((token) => isAlly(token) === (among === "allies"));
  return onThatSide.filter(({ craft }) => among !== "foes-craft" || craft !== false);
}

interface QuestionProps {
  action: Action;
  onClose(): void;
  children: ComponentChildren;
}

function Question({ action, onClose, children }: QuestionProps) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.querySelector<HTMLElement>("input, button")?.focus(), [
    action.id,
  ]);
  function leave(event: KeyboardEvent) {
    if (event.key !== "Escape") return;
    event.preventDefault();
    onClose();
  }
  return (
    <div ref={box} class="question" role="group" aria-label={action.label} onKeyDown={leave}>
      <small>{action.label}</small>
      {children}
      <GlyphButton glyph="close" label="Cancel" onClick={onClose} />
    </div>
  );
}

type WhomProps = Pick<Controls, "tokens" | "ifNobody"> & { onPick(id: string): unknown };

function Whom({ tokens, ifNobody, onPick }: WhomProps) {
  return (
    <div class="row">
      {tokens.map(({ id, name, with_party }) => (
        <Button
          key={id}
          look={`small ${with_party ? "party" : "foe"}`}
          onClick={() => onPick(id)}
        >
          {name}
        </Button>
      ))}
      {tokens.length === 0 && ifNobody}
    </div>
  );
}

function Note({ onDone }: { onDone(note: string): unknown }) {
  const [note, setNote] = useState("");
  return (
    <form onSubmit={(event) => (event.preventDefault(), onDone(note.trim()))}>
      <input
        aria-label="Note"
        placeholder="What happens"
        autocomplete="off"
        value={note}
        onInput={(event) => setNote(event.currentTarget.value)}
      />
      <button type="submit" class="button primary small">Spend</button>
    </form>
  );
}
