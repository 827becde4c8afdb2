// How far this browser has come in a campaign's first run.

export type Stage =
  /** `platform` is "" for play with no tabletop. */
  | { at: "list"; platform: string }
  /** `from` is the campaign in which the sample was asked for. */
  | { at: "sample"; from: string }
  | { at: "end" };

const storageName = (campaign: string) => `vttbridge.first-run.${campaign}`;

/** Null until the first questions have been answered. */
export function kept(campaign: string): Stage | null {
  return JSON.parse(localStorage.getItem(storageName(campaign)) ?? "null");
}

export function keep(campaign: string, stage: Stage | null): void {
  localStorage.setItem(storageName(campaign), JSON.stringify(stage));
}
