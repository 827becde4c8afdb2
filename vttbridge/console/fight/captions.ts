// Names cut to the width of a map's piece, so that what tells them apart is what stays.

export interface Caption {
  /** Its end may be cut off. */
  words: string;
  /** A copy's, which never is. */
  number: string;
}

const LETTER_PX = 6;

function split(name: string): Caption {
  const [, words = name, number = ""] = name.match(/^(.+) (\d{1,3})$/) ?? [];
  return { words, number };
}

/** Dropping one name's first word may make it start like another, so they are compared twice. */
export function captionsOf(names: string[], widthPx: number): Caption[] {
  const cut = (all: Caption[]) => all.map((each) => withoutSharedStart(each, all, widthPx));
  return cut(cut(names.map(split)));
}

/** Among other stormtroopers, `Stormtrooper: Death Trooper` reads `Death Trooper`. */
function withoutSharedStart(caption: Caption, all: Caption[], widthPx: number): Caption {
  const { words, number } = caption;
  if (`${words} ${number}`.trim().length * LETTER_PX <= widthPx) return caption;
  const plain = (word = "") => word.replace(/[:,]$/, "");
  const own = words.split(" ");
  const shared = all.filter((other) => other.words !== words).map((other) => {
    const theirs = other.words.split(" ");
    return own.findIndex((word, at) => plain(word) !== plain(theirs[at]));
  });
  return { words: own.slice(Math.max(0, ...shared)).join(" "), number };
}
