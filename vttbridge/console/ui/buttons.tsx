import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Glyph, type GlyphName } from "./glyphs.tsx";

interface ButtonProps {
  onClick(): unknown;
  children?: ComponentChildren;
  /** Any of `primary`, `danger`, `quiet` and `small`. */
  look?: string;
  glyph?: GlyphName;
  /** For a button whose text, if any, does not say enough. */
  label?: string;
  title?: string;
  shortcut?: string;
  disabled?: boolean;
  /** What it switches on is in force. */
  pressed?: boolean;
  expanded?: boolean;
  /** It is meant to be pressed again and again, so every click counts. */
  repeats?: boolean;
}

/** A double click, or a click while the bridge is still answering, counts once. */
export function Button(props: ButtonProps) {
  const isBusy = useRef(false);
  async function click(event: MouseEvent) {
    if (!props.repeats && (isBusy.current || event.detail > 1)) return;
    isBusy.current = true;
    try {
      await props.onClick();
    } finally {
      isBusy.current = false;
    }
  }
  const hint = [props.title ?? props.label, props.shortcut && `(${props.shortcut})`];
  return (
    <button
      type="button"
      class={`button ${props.look ?? ""}`}
      aria-label={props.label}
      aria-pressed={props.pressed}
      aria-expanded={props.expanded}
      title={hint.filter(Boolean).join(" ") || undefined}
      disabled={props.disabled}
      onClick={click}
    >
      {props.glyph && <Glyph name={props.glyph} />}
      {props.children}
    </button>
  );
}

export function GlyphButton(props: ButtonProps & { glyph: GlyphName; label: string }) {
  return <Button {...props} look={`square quiet ${props.look ?? ""}`} />;
}

/** For what is costly to lose. */
export function ConfirmedButton(props: ButtonProps & { confirm: string }) {
  const [isAsking, setAsking] = useState(false);
  if (!isAsking) return <Button {...props} onClick={() => setAsking(true)} />;
  return (
    <span class="row">
      <Button look="danger small" onClick={() => (setAsking(false), props.onClick())}>
        {props.confirm}
      </Button>
      <Button look="quiet small" onClick={() => setAsking(false)}>Cancel</Button>
    </span>
  );
}

/** Text to paste somewhere else. */
export function Copyable({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState("");
  return (
    <span class="copyable">
      <input readOnly aria-label={label} value={text} onFocus={(e) => e.currentTarget.select()} />
      <Button
        glyph={copied === text ? "check" : "copy"}
        onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(text))}
      >
        {copied === text ? "Copied" : "Copy"}
      </Button>
    </span>
  );
}
