// What llama.cpp reads for three calls at once that share their start, with and without taking turns.
// OPENAI_BASE_URL=… OPENAI_MODEL=… npx tsx bench/shared-start.ts [sentences in the start]
import { randomUUID } from "node:crypto";
import { addUsage, NO_USAGE } from "../contracts/usage.ts";
import { configureModels } from "../model/configure-models.ts";
import type { Model } from "../model/model.ts";

const sentences = Number(process.argv[2] ?? 60);
const fresh = async () => (await configureModels())() as Model;
const ROLES = ["a lawyer", "an accountant", "a surveyor"];

// Models that are configured apart know nothing of one another's calls.
const shared = await fresh();
for (const [name, models] of [
  ["taking turns", ROLES.map(() => shared)],
  ["together", await Promise.all(ROLES.map(fresh))],
] as const) {
  const clauses = Array.from(
    { length: sentences },
    (_, at) => `Clause ${at + 1} covers the contents of room ${at + 1}.`,
  );
  // The id keeps an earlier run's cache out of this one.
  const system = `Policy ${randomUUID()}. ${clauses.join(" ")}`;
  let usage = NO_USAGE;
  const startedAt = performance.now();
  await Promise.all(
    models.map((model, at) =>
      model.write({
        caller: "bench",
        maxTokens: 30,
        prompt: () => [
          { role: "system", content: system },
          { role: "user", content: `You are ${ROLES[at]}. In one sentence, which clause covers room 7?` },
        ],
        onUsage(more) {
          usage = addUsage(usage, more);
        },
      }),
    ),
  );
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  console.log(
    `${name}: read ${usage.inputTokens - (usage.cachedTokens ?? 0)} of ${usage.inputTokens} tokens, in ${seconds} s`,
  );
}
