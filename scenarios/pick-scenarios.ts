import { PlenumError } from "../contracts/errors.ts";
import type { Scenario } from "./scenario.ts";

const NAMES_SHOWN = 30;

/** The scenarios whose whole name fits one of the patterns, in which `*` stands for anything. Each must fit some. */
export function pickScenarios(scenarios: Scenario[], patterns: string[]): Scenario[] {
  const picked = new Set(patterns.flatMap((pattern) => named(scenarios, pattern)));
  return scenarios.filter((scenario) => picked.has(scenario));
}

function named(scenarios: Scenario[], pattern: string): Scenario[] {
  const whole = new RegExp(`^${pattern.replace(/[\\^$.+?()[\]{}|]/g, "\\$&").replace(/\*+/g, ".*")}$`, "s");
  const found = scenarios.filter(({ name }) => whole.test(name));
  if (found.length) return found;
  const known = scenarios.slice(0, NAMES_SHOWN).map(({ name }) => name);
  const more = scenarios.length > NAMES_SHOWN ? ` and ${scenarios.length - NAMES_SHOWN} more` : "";
  throw new PlenumError(
    "bad_scenario",
    `No scenario is named "${pattern}" (* stands for anything). There are: ${known.join(", ")}${more}.`,
  );
}
