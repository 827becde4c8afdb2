// Dialogs, panels, tabs and empty states.

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, GlyphButton } from "./buttons.tsx";

export interface Closable {
  onClose(): void;
}

interface Titled {
  title: string;
  children?: ComponentChildren;
}

interface DialogProps extends Titled, Closable {
  wide?: boolean;
  /** Something has been typed in it, so closing it asks first. */
  isEdited?: boolean;
}

export function Dialog({ title, wide, isEdited, onClose, children }: DialogProps) {
  const [isAsking, setAsking] = useState(false);
  const close = () => isEdited ? setAsking(true) : onClose();
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>(".dialog-body :is(input, select, textarea)")?.focus();
    // Closing it, rather than only removing it, hands the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={wide ? "wide" : ""}
      aria-labelledby={heading}
      onCancel={(event) => {
        // A file chooser that is dismissed sends this too.
        if (!isEdited || isAsking || event.target !== event.currentTarget) return;
        event.preventDefault();
        setAsking(true);
      }}
      onClose={(event) => event.currentTarget.isConnected && onClose()}
    >
      <div class="dialog-head">
        <h2 id={heading}>{title}</h2>
        <GlyphButton glyph="close" label="Close" onClick={close} />
      </div>
      {isAsking && (
        <div class="warning unsaved" role="alert">
          <p>Your changes are not saved.</p>
          <Button look="small" onClick={() => setAsking(false)}>Keep editing</Button>
          <Button look="danger small" onClick={onClose}>Discard them</Button>
        </div>
      )}
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}

interface QuestionProps extends Titled, Closable {
  /** The text of the button that goes ahead. */
  yes: string;
  onYes(): unknown;
}

export function Question({ title, yes, onYes, onClose, children }: QuestionProps) {
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children}</p>
      <div class="form-foot">
        <Button look="quiet" onClick={onClose}>Cancel</Button>
        <Button look="danger" onClick={() => (onClose(), onYes())}>{yes}</Button>
      </div>
    </Dialog>
  );
}

interface PanelProps extends Titled {
  name?: string;
  tools?: ComponentChildren;
}

export function Panel({ title, name = "", tools, children }: PanelProps) {
  return (
    <section class={`panel ${name}`} aria-label={title}>
      <div class="panel-head">
        <h2>{title}</h2>
        {tools}
      </div>
      {children}
    </section>
  );
}

export function Empty({ title, children }: Titled) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

interface TabsProps<Tab extends string> {
  label: string;
  tabs: readonly Tab[];
  current: Tab;
  onChange(tab: NoInfer<Tab>): void;
}

export function Tabs<Tab extends string>({ label, tabs, current, onChange }: TabsProps<Tab>) {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map((tab) => (
        <button
          key={tab}
          type="button"
          aria-current={tab === current ? "page" : undefined}
          onClick={() => onChange(tab)}
        >
          {tab}
        </button>
      ))}
    </nav>
  );
}
