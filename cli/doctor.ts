import { statusOf, toFailure } from "../contracts/errors.ts";
import { nameAndTitle } from "../contracts/labels.ts";
import { notice } from "../contracts/notices/notice.ts";
import type { Endpoint } from "../contracts/team.ts";
import { EMBEDDED_ENDPOINT } from "../model/chat-source.ts";
import { configureModels, defaultEndpoint } from "../model/configure-models.ts";
import { engineFor } from "../model/embedded/engine.ts";
import type { Model, Models } from "../model/model.ts";
import { plain } from "../model/plain.ts";
import { findTeam, listTeams } from "../team-files/find-team.ts";
import type { Team } from "../team-files/team.ts";
import { modelOf } from "../team-files/team.ts";
import { type Check, fail, warn } from "./doctor/check.ts";
import { checkEngine } from "./doctor/check-engine.ts";
import { checkModel } from "./doctor/check-model.ts";
import { checkTeam } from "./doctor/check-team.ts";
import { colors, print } from "./terminal.ts";

const PAINT = { ok: colors.green, warn: colors.yellow, FAIL: colors.red };

/** Tries the model, then each team and any model of its own. One failure does not hide the rest. */
export async function doctor({ team: names = [...listTeams().keys()] }: { team?: string[] }): Promise<void> {
  const checked = new Set<Model>();
  let exitCode = 0;

  function show({ result, name, detail }: Check): void {
    print(`  ${PAINT[result](result.padEnd(4))}  ${plain(name).padEnd(17)}  ${plain(detail).replaceAll("\n", " ")}`);
    if (result === "FAIL") exitCode ||= 1;
  }

  function showBroken(heading: string, error: unknown): null {
    const { code, message } = toFailure(error);
    showHeading(heading);
    show({ name: "settings", ...fail(message) });
    exitCode = Math.max(exitCode, statusOf(code).exit);
    return null;
  }

  async function showModel(model: Model | null | undefined, endpoint = defaultEndpoint()): Promise<void> {
    if (!model || checked.has(model)) return;
    checked.add(model);
    showHeading(`Model ${model.name} at ${model.endpoint}`);
    const engine = model.endpoint === EMBEDDED_ENDPOINT && engineFor(process.env);
    for await (const check of engine ? checkEngine(engine) : []) {
      show(check);
      if (check.result === "FAIL") return;
    }
    for await (const check of checkModel(model, endpoint)) show(check);
  }

  const models = await configureModels().catch((error) => showBroken("Model", error));
  if (models && !models()) {
    showHeading("Model");
    show({ name: "settings", ...warn(notice("no_model").text) });
  }
  await showModel(models?.());

  for (const name of names) {
    try {
      const team = await findTeam(name);
      const own = models ? modelsOf(team, models) : [];
      showHeading(`Team ${nameAndTitle(team)}: ${team.specialists.map(nameAndTitle).join(", ")}`);
      for await (const check of checkTeam(team)) show(check);
      for (const [model, endpoint] of own) await showModel(model, endpoint);
    } catch (error) {
      showBroken(`Team ${name}`, error);
    }
  }
  process.exitCode = exitCode;
}

const showHeading = (heading: string) => print(colors.bold(plain(heading)));

const modelsOf = (team: Team, models: Models): [Model | null, Endpoint | undefined][] =>
  team.specialists
    .filter(({ remote }) => !remote)
    .map((one) => [modelOf(team, one, models), one.endpoint ? team.resources.endpoints[one.endpoint] : undefined]);
