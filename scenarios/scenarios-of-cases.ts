// Decided cases as scenarios, so that a change of prompt or model is tested on what people really decided.
import { stringify } from "yaml";
import { eachDecided } from "../cases/agreement.ts";
import type { Cases } from "../cases/cases.ts";
import { verifiedCreator } from "../cases/people.ts";
import type { AgreementQuery, DecidedCase } from "../contracts/agreement.ts";
import type { Turn } from "../contracts/case.ts";

/** File systems allow 255 bytes. */
const MAX_STEP_CHARACTERS = 60;

/** Paths are from the folder that the scenarios go to, and never lead out of it. */
export interface ExportedScenario {
  decided: DecidedCase;
  path: string;
  text: string;
  files: { path: string; read(): Promise<Uint8Array> }[];
}

/** A team with no stances recommends nothing that could be expected, so its cases are left out. */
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

/** Each file keeps its name. One whose name is taken goes into a further folder. `top` is what a scenario attaches. */
function placeFiles(id: string, turns: Turn[]) {
  const taken = new Set<string>();
  return turns
    .flatMap(({ attachments }) => attachments)
    .flatMap(({ name, error, encoding }, index) => {
      // The team never saw it. It might also be a .yaml file, which would pass for a scenario.
      if (error) return [];
      const steps = name.split(/[/\\]/).map(safeStep);
      const key = steps.join("/").toLowerCase();
      const folder = `files/${id}${taken.has(key) ? `-${index}` : ""}`;
      taken.add(key);
      return [{ index, encoding, top: `${folder}/${steps[0]}`, path: [folder, ...steps].join("/") }];
    });
}

/** A name may come from anyone, and must be one that Windows can store and that attaching a folder does not pass over. */
const safeStep = (step: string) =>
  [...step.normalize()]
    .slice(-MAX_STEP_CHARACTERS)
    .join("")
    .replace(/[\p{Cc}\p{Cs}<>:"|?*]|^[.~#]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/giu, "_") || "_";
