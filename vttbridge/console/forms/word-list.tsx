import { useState } from "preact/hooks";
import type { Term } from "vttbridge/client/protocol.ts";
import { TextField } from "./inputs.tsx";
import { NearMatches } from "./near-matches.tsx";
import { termNamed } from "./terms.ts";

interface WordsProps {
  label: string;
  value: unknown;
  onChange(words: string[] | undefined): void;
  placeholder?: string;
  terms?: Term[];
}

const wordsIn = (text: string) => text.split(",").map((word) => word.trim()).filter(Boolean);

/** A list that is typed with commas. */
export function WordList({ label, value, onChange, placeholder = "a, b", terms }: WordsProps) {
  const [typed, setTyped] = useState([value ?? []].flat().join(", "));
  function type(text: string) {
    setTyped(text);
    onChange(wordsIn(text).length ? wordsIn(text) : undefined);
  }
  const words = wordsIn(typed);
  const slip = words.find((word) => terms && !termNamed(terms, word)) ?? "";
  const mend = (name: string) => type(words.map((it) => it === slip ? name : it).join(", "));
  return (
    <>
      <TextField label={label} placeholder={placeholder} value={typed} onChange={type} />
      <NearMatches terms={terms} text={slip} onPick={mend} />
    </>
  );
}
