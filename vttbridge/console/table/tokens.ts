// Reading a token's view for display.

import type { Catalog, KindInfo, Presentation, TokenView } from "vttbridge/client/protocol.ts";

export const BLANK = "blank";

export const isBlank = (token: TokenView) => token.kind === BLANK;
export const idsOf = (tokens: TokenView[]) => tokens.map((token) => token.id);

export function kindOf(token: TokenView, catalog: Catalog): KindInfo | undefined {
  return catalog.kinds.find((kind) => kind.id === token.kind);
}

export function namesAboard(craft: TokenView): string[] {
  const listed = [craft.pilot, craft.gunners, craft.crew].flat();
  return [...new Set(listed.filter((name): name is string => typeof name === "string" && !!name))];
}

type Sort = Record<string, boolean>;

/** Whether any of them is of one of the sorts, each of which has or lacks some keys. */
export function anyFits(views: Record<string, unknown>[], sorts: Sort[] = [{}]): boolean {
  const isOf = (sort: Sort) => (view: Record<string, unknown>) =>
    Object.entries(sort).every(([key, has]) => Boolean(view[key]) === has);
  return sorts.some((sort) => views.some(isOf(sort)));
}

/** Those that it is aboard. */
export function craftsOf(token: TokenView, tokens: TokenView[]): TokenView[] {
  return tokens.filter((craft) => craft !== token && namesAboard(craft).includes(token.name));
}

type Arm = Record<string, unknown> & { name: string; skill: string };

export function armsOf(token: TokenView, { weapons }: Presentation): Arm[] {
  return (token[weapons.key] ?? []) as Arm[];
}

export function weaponStatesOf(token: TokenView, { weapons }: Presentation) {
  return (token[weapons.states ?? ""] ?? []) as { name: string; text: string; verbs?: string[] }[];
}

export function initials(name: string): string {
  const [first = "?", ...rest] = name.match(/[\p{L}\p{N}]+/gu) ?? [];
  const [last, letters] = [rest.at(-1), [...first]];
  if (last === undefined) return letters.slice(0, 2).join("");
  return `${letters[0]}${/^\d{1,2}$/.test(last) ? last : [...last][0]}`.toUpperCase();
}

/** The selection after a click: Shift, Ctrl or Cmd adds or drops one token. */
export function clicked(selected: TokenView[], id: string, event: MouseEvent): string[] {
  const ids = idsOf(selected);
  if (!(event.shiftKey || event.ctrlKey || event.metaKey)) return [id];
  return toggled(ids, id);
}

export function toggled(ids: string[], id: string): string[] {
  return ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
}
