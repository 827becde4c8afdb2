import { useId, useRef, useState } from "preact/hooks";
import type { Line } from "vttbridge/client/protocol.ts";
import { Refusal, useSender } from "../forms/form.tsx";
import { useTable } from "../table/context.ts";
import { useKept } from "../table/kept.ts";
import { useShortcuts } from "../table/shortcuts.ts";
import { GlyphButton } from "../ui/buttons.tsx";
import { type Completion, completions } from "./completion.ts";
import { Lines } from "./log.tsx";

export function CommandBox() {
  const { rules: { catalog }, state: { macros }, tokens, send } = useTable();
  const [line, setLine] = useKept("command", "");
  const [isSuggesting, setSuggesting] = useState(false);
  const [active, setActive] = useState(-1);
  const [answer, setAnswer] = useState<Line[]>([]);
  const [history, setHistory] = useKept<string[]>("command: history", []);
  const input = useRef<HTMLInputElement>(null);
  const list = useId();
  const options = isSuggesting ? completions(line, { catalog, tokens, macros }) : [];
  useShortcuts({ "/": () => input.current?.focus() }, { yields: true });

  function type(text: string, suggest = true) {
    setLine(text);
    setSuggesting(suggest);
    setActive(-1);
  }

  const sender = useSender((result) => {
    setHistory([...history.filter((old) => old !== line), line]);
    setAnswer(result.entry === null ? result.lines : []);
    if (!input.current || input.current.value === line) setLine("");
  });

  function recall(step: number) {
    const at = history.includes(line) ? history.indexOf(line) : history.length;
    if (line === "" || history.includes(line)) type(history[Math.max(0, at + step)] ?? "", false);
  }

  function keyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const taken = event.key === "Tab" && !event.shiftKey
      ? options[Math.max(0, active)]
      : event.key === "Enter" && options[active];
    if (taken) type(taken.line);
    else if (step && options.length) {
      setActive((Math.max(active, -step) + step + options.length) % options.length);
    } else if (step) recall(step);
    else if (event.key === "Escape") options.length ? setSuggesting(false) : input.current?.blur();
    else return;
    event.preventDefault();
  }

  return (
    <form
      class="command"
      onSubmit={(event) => {
        event.preventDefault();
        setSuggesting(false);
        setAnswer([]);
        if (line.trim()) void sender.attempt(() => send(line));
      }}
    >
      {answer.length > 0 && (
        <div class="answer">
          <div class="scroll" role="status" tabIndex={0}>
            <Lines lines={answer} />
          </div>
          <GlyphButton
            glyph="close"
            look="small"
            label="Close the answer"
            onClick={() => setAnswer([])}
          />
        </div>
      )}
      {line && <Refusal sender={sender} />}
      <Suggestions id={list} options={options} active={active} onPick={({ line }) => type(line)} />
      <input
        ref={input}
        role="combobox"
        aria-label="Command"
        aria-autocomplete="list"
        aria-controls={list}
        aria-expanded={options.length > 0}
        aria-activedescendant={active < 0 ? undefined : `${list}-${active}`}
        placeholder="Type a command, or help"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={line}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={keyDown}
        onBlur={() => setSuggesting(false)}
      />
    </form>
  );
}

interface SuggestionsProps {
  id: string;
  options: Completion[];
  active: number;
  onPick(option: Completion): void;
}

function Suggestions({ id, options, active, onPick }: SuggestionsProps) {
  return (
    <ul
      id={id}
      class="suggestions"
      role="listbox"
      aria-label="Completions"
      hidden={options.length === 0}
    >
      {options.map((option, index) => (
        <li
          key={option.line}
          id={`${id}-${index}`}
          role="option"
          aria-selected={index === active}
          onMouseDown={(event) => {
            event.preventDefault(); // The box keeps the focus.
            onPick(option);
          }}
        >
          <b>{option.label}</b> <small>{option.detail}</small>
        </li>
      ))}
    </ul>
  );
}
