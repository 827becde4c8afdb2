// What the extension's own parts say to each other.

import type { AddonStatus } from "vttbridge/client/addon.ts";
import type { SelfTestView } from "vttbridge/client/self-test/self-test.ts";

export interface Game {
  id: string;
  name: string;
}

export interface Seen {
  html: string;
  who: string;
  own: boolean;
  whispered: boolean;
}

export type FromTab =
  | { type: "game"; game: Game }
  | { type: "frame"; frame: string }
  | { type: "seen"; id: string; seen: Seen }
  /** A message of the self-test's, with the commands of its visible buttons by their labels. */
  | { type: "scratch"; buttons: Record<string, string> }
  /** `lacks` is what the page must have and does not, or "". */
  | { type: "alive"; lacks: string };

export type ToTab =
  | { type: "say"; line: string }
  /** The self-test's: click the button with this command, and take its messages off the page. */
  | { type: "press"; command: string }
  | { type: "tidy" };

export type ModState =
  | "looking"
  | "linked"
  | "absent"
  | "failing"
  | "other-version"
  | "other-secret";

export interface GameStatus {
  game: Game;
  bridge: AddonStatus;
  address: string;
  campaign: string;
  writing: boolean;
  /** Null while the chat cannot be found, through which the Mod is reached. */
  mod: ModState | null;
  secret: string;
  problems: string[];
  selfTest: SelfTestView;
}

export type FromPopup =
  | { type: "status" }
  | { type: "pair"; game: string; code: string }
  | { type: "secret"; game: string; secret: string }
  | { type: "forget" | "self-test" | "dismiss"; game: string };

export interface ToPopup {
  games: GameStatus[];
  /** Why an open game is not among them. */
  notices: string[];
  error: string;
}
