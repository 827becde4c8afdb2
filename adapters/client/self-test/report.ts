// The self-test's result as a text to send to strangers.

import { VERSION } from "vttbridge/version";

export interface Finding {
  title: string;
  outcome: "passed" | "failed" | "skipped";
  /** The cause of a failure, or why it was skipped. */
  detail: string;
}

export interface Facts {
  platform: string;
  game: string;
  versions: Record<string, string>;
  /** The features that are off. */
  notices: string[];
  findings: Finding[];
}

export const NEVER_REACHED = "It needs an earlier step.";
const WITHHELD = "[withheld]";
/** Keys and addresses, wherever an error has quoted one. */
const PRIVATE = /\bvb_\w+|\b(?:http|ws)s?:\/\/[^\s"')]*[^\s"').,]/g;

export function summaryOf(findings: Finding[]): string {
  const count = (outcome: string) => findings.filter((it) => it.outcome === outcome).length;
  const [passed, failed, skipped] = [count("passed"), count("failed"), count("skipped")];
  const wasCutShort = findings.some(({ detail }) => detail === NEVER_REACHED);
  const verdict = failed > 0 ? "failed" : wasCutShort ? "could try only a part" : "passed";
  return `The self-test ${verdict}: ${passed} passed, ${failed} failed, ${skipped} skipped.`;
}

/** Only a cause or a notice can quote the game, so only those lose their `secrets`. */
export function reportOf(facts: Facts, secrets: string[]): string {
  const { platform, game, versions, notices, findings } = facts;
  return [
    summaryOf(findings),
    `vttbridge ${VERSION}, ${platform}, ${game}`,
    ...Object.entries(versions).map(([name, version]) => `${name} ${version}`),
    navigator.userAgent,
    "",
    ...findings.map(({ title, outcome, detail }) =>
      `${outcome}: ${title}. ${without(secrets, detail)}`.trim()
    ),
    ...notices.map((notice) => `notice: ${without(secrets, notice)}`),
  ].join("\n");
}

function without(secrets: string[], text: string): string {
  const longestFirst = secrets.map((secret) => secret.trim()).filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((secret) => secret.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const whole = `(?<![\\p{L}\\p{N}])(?:${longestFirst.join("|")})(?![\\p{L}\\p{N}])`;
  return text.replace(PRIVATE, WITHHELD).replace(new RegExp(whole, "gu"), WITHHELD);
}
