// Which page this is, and the key that opens it.

import type { Welcome } from "vttbridge/client/protocol.ts";

export type Role = Welcome["role"];

export const PATHS: Record<Role, string> = { gm: "/", player: "/player", viewer: "/overlay" };

export function roleOfPage(): Role {
  const roles = Object.keys(PATHS) as Role[];
  return roles.find((role) => PATHS[role] === location.pathname) ?? "gm";
}

export function linkFor(role: Role, key: string, origin = location.origin): string {
  return `${origin}${PATHS[role]}#${new URLSearchParams({ key })}`;
}

export function keyInLink(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("key");
}

/** Each role has a place of its own, so that trying a player's link costs a GM nothing. */
const storageName = (role: Role) => `vttbridge.key.${role}`;

/** A tab holds on to its own key. A new tab, as from a bookmark, takes the last that was used. */
export function keyFor(role: Role): string | null {
  const name = storageName(role);
  return keyInLink() ?? sessionStorage.getItem(name) ?? localStorage.getItem(name);
}

/** Call it once the bridge has accepted the key, so that a stale link replaces no good one. */
export function keepAccess(role: Role, key: string, campaign: string): void {
  for (const storage of [sessionStorage, localStorage]) storage.setItem(storageName(role), key);
  const address = new URL(location.href);
  if (keyInLink()) address.hash = "";
  // Only a GM's key opens several.
  if (role === "gm") address.searchParams.set("campaign", campaign);
  history.replaceState(null, "", address);
}

/** After a refusal. The next reload then tries the newest of the GM's links. */
export function dropOwnKey(key: string): void {
  const name = storageName("gm");
  if (sessionStorage.getItem(name) === key) sessionStorage.removeItem(name);
}

/** The campaign is in the address, so that two tabs can hold two campaigns. */
export function campaignInLink(): string | null {
  return new URLSearchParams(location.search).get("campaign");
}

export function campaignLink(campaign: string, route = ""): string {
  return `/?${new URLSearchParams({ campaign })}#${route}`;
}
