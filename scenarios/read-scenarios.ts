import { readdirSync, statSync } from "node:fs";
import { dirname, join, parse, resolve } from "node:path";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { parseWith, withoutNulls } from "../contracts/parse-with.ts";
import { readTextFile, shortPath } from "../documents/read-text-file.ts";
import { parseYaml } from "../team-files/parse-yaml.ts";
import { type Scenario, ScenarioFile } from "./scenario.ts";

const NAMES_SHOWN = 30;
const DATA_SET = /\.(jsonl|ndjson)$/i;

const isScenarioFile = (name: string) => (/\.ya?ml$/i.test(name) && name !== "team.yaml") || DATA_SET.test(name);

/** Reads files, and folders at any depth, in the order of their names. */
export async function readScenarios(paths: string[]): Promise<Scenario[]> {
  const files = paths.flatMap((path) => filesAt(resolve(path)));
  const scenarios = (await Promise.all(files.map(readScenarioFile))).flat();
  if (scenarios.length) return scenarios;
  throw new PlenumError("bad_scenario", `No scenario is in ${paths.join(", ")}. Write one in a .yaml or .jsonl file.`);
}

function filesAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => !/^\.|^node_modules$/.test(entry.name) && (entry.isDirectory() || isScenarioFile(entry.name)))
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))
    .flatMap(({ name }) => filesAt(join(path, name)));
}

async function readScenarioFile(path: string): Promise<Scenario[]> {
  const text = await readTextFile(path, "bad_scenario");
  const file = shortPath(path);
  const toScenario = (written: unknown, where: string, unnamed: string): Scenario => {
    const {
      name = unnamed,
      attach,
      ...rest
    } = parseWith(ScenarioFile, withoutNulls(ScenarioFile, written), "bad_scenario", where);
    return { name, ...rest, attach: attach.map((attachment) => resolve(dirname(path), attachment)) };
  };
  if (!DATA_SET.test(path)) return [toScenario(parseYaml(text, "bad_scenario", file), file, parse(path).name)];
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    const where = `${file}, line ${index + 1}`;
    return line.trim() ? [toScenario(parseLine(line, where), where, `${parse(path).name}:${index + 1}`)] : [];
  });
}

function parseLine(line: string, where: string): unknown {
  try {
    return JSON.parse(line.trim());
  } catch (error) {
    throw new PlenumError(
      "bad_scenario",
      `${where} is not valid JSON: ${messageOf(error)}. Write each scenario on one line.`,
    );
  }
}

/**
 * Returns the scenarios whose whole name matches a pattern, in which `*` stands for anything. Throws if a pattern
 * matches none.
 */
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
