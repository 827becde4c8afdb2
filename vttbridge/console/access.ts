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

export function keyFor(role: Role): string | null {
  return keyInLink() ?? localStorage.getItem(storageName(role));
}

/** Call it once the bridge has accepted the key, so that a stale link replaces no good one. */
export function keepKey(role: Role, key: string): void {
  localStorage.setItem(storageName(role), key);
  if (keyInLink()) history.replaceState(null, "", location.pathname + location.search);
}

/** The campaign is in the address, so that two tabs can hold two campaigns. */
export function campaignInLink(): string | null {
  return new URLSearchParams(location.search).get("campaign");
}

export function campaignLink(campaign: string, route = ""): string {
  return `/?${new URLSearchParams({ campaign })}#${route}`;
}
