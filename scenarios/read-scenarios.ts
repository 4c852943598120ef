import { readdirSync, statSync } from "node:fs";
import { dirname, join, parse, resolve } from "node:path";
import { parseYaml } from "../agents/parse-yaml.ts";
import { readTextFile, shortPath } from "../agents/read-text-file.ts";
import { PlenumError } from "../contracts/errors.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { type Scenario, ScenarioFile } from "./scenario.ts";

const isScenarioFile = (name: string) => /\.ya?ml$/i.test(name) && name !== "team.yaml";

/** Reads files, and folders at any depth, in the order of their names. */
export async function readScenarios(paths: string[]): Promise<Scenario[]> {
  const files = paths.flatMap((path) => filesAt(resolve(path)));
  if (files.length === 0) throw new PlenumError("bad_scenario", `No scenario file (*.yaml) is in ${paths.join(", ")}.`);
  return Promise.all(files.map(readScenario));
}

function filesAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => !/^\.|^node_modules$/.test(entry.name) && (entry.isDirectory() || isScenarioFile(entry.name)))
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }))
    .flatMap(({ name }) => filesAt(join(path, name)));
}

async function readScenario(path: string): Promise<Scenario> {
  const where = shortPath(path);
  const written = parseYaml(await readTextFile(path, "bad_scenario"), "bad_scenario", where);
  const { name = parse(path).name, attach, ...rest } = parseWith(ScenarioFile, written, "bad_scenario", where);
  return { name, ...rest, attach: attach.map((file) => resolve(dirname(path), file)) };
}
