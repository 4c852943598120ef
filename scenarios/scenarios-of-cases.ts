// Exports decided cases as scenarios, so that a new prompt or model can be tested against what people really decided.
import { stringify } from "yaml";
import { eachDecided } from "../cases/agreement.ts";
import type { Cases } from "../cases/cases.ts";
import { verifiedCreator } from "../cases/people.ts";
import type { AgreementQuery, DecidedCase } from "../contracts/agreement.ts";
import type { Turn } from "../contracts/case.ts";

/** File systems allow names of 255 bytes, and one character can take four. */
const MAX_STEP_CHARACTERS = 60;

/** Paths are relative to the folder that the scenarios are written to, and never lead out of it. */
export interface ExportedScenario {
  decided: DecidedCase;
  path: string;
  text: string;
  files: { path: string; read(): Promise<Uint8Array> }[];
}

/** Cases of a team with no stances are left out, since such a team makes no recommendation to check. */
export async function* scenariosOfCases(
  cases: Cases,
  query: AgreementQuery,
  options: Parameters<typeof eachDecided>[2],
): AsyncGenerator<ExportedScenario> {
  for await (const { current, decided } of eachDecided(cases, query, options)) {
    const { id, title, team, decision } = decided;
    const turns = current.turns.slice(0, decided.turn + 1);
    const [first, last] = [turns[0], turns.at(-1)];
    if (!first || !last?.team.stances.length) continue;
    const { review, only, context } = await cases.setup(id);
    const placed = placeFiles(id, turns);
    const given = Object.entries(last.facts).flatMap(([name, { by, value }]) => (by === "user" ? [[name, value]] : []));
    const scenario = {
      name: `${title} (${id.slice(0, 8)})`,
      team,
      // A scenario is one turn. The decision's note stays out of it, since that would give the answer away.
      request: [...new Set(turns.map(({ request }) => request))].join("\n\n"),
      date: first.date,
      attach: placed.length ? [...new Set(placed.map(({ top }) => top))] : undefined,
      encoding: placed.find(({ encoding }) => encoding)?.encoding,
      facts: given.length ? Object.fromEntries(given) : undefined,
      review,
      only,
      context,
      caller: verifiedCreator(current) ?? undefined,
      expect: { recommendation: decision.verdict },
    };
    const files = placed.map(({ path, index }) => ({
      path,
      read: async () => (await cases.attachment(id, index)).bytes,
    }));
    yield { decided, path: `${id}.yaml`, text: stringify(scenario, { lineWidth: 0 }), files };
  }
}

/**
 * Chooses a path for each attachment. A file keeps its name, and goes into another folder if that name is taken. `top`
 * is the path that the scenario attaches.
 */
function placeFiles(id: string, turns: Turn[]) {
  const taken = new Set<string>();
  return turns
    .flatMap(({ attachments }) => attachments)
    .flatMap(({ name, error, encoding }, index) => {
      // A file that could not be read is left out. The team never saw it, and a .yaml file would be taken for a
      // scenario.
      if (error) return [];
      const steps = name.split(/[/\\]/).map(safeStep);
      const key = steps.join("/").toLowerCase();
      const folder = `files/${id}${taken.has(key) ? `-${index}` : ""}`;
      taken.add(key);
      return [{ index, encoding, top: `${folder}/${steps[0]}`, path: [folder, ...steps].join("/") }];
    });
}

/**
 * Makes one part of a path safe, since anyone may have chosen it. Windows must be able to store it, and it must not
 * look like a hidden or temporary file.
 */
const safeStep = (step: string) =>
  [...step.normalize()]
    .slice(-MAX_STEP_CHARACTERS)
    .join("")
    .replace(/[\p{Cc}\p{Cs}<>:"|?*]|^[.~#]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/giu, "_") || "_";
