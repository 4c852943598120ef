// A team in code, and a model that plays it from a plan of verdicts and failures.

import { z } from "zod";
import { PlenumError } from "../../contracts/errors.ts";
import { runTurn } from "../../graphs/run-turn.ts";
import { scriptedModel } from "../../model/scripted-model.ts";
import { defineTeam } from "../../team-files/define-team.ts";
import { tool } from "../../tools/tool.ts";

const factsOf = (name) =>
  tool({
    name: `${name}_facts`,
    description: `Facts for ${name}.`,
    schema: z.object({ topic: z.string().optional() }),
    run: ({ topic }) =>
      topic
        ? [{ source: `${name}.md, ${topic}`, text: `More on ${topic}.` }]
        : [
            { source: `${name}.md`, text: `Public fact of ${name}.` },
            { source: `${name}-notes.md`, text: `Private note of ${name}.` },
          ],
  });

/** Each specialist is a name, or a name with more settings. */
export const smallTeam = (specialists, settings = {}) =>
  defineTeam({
    name: "small",
    description: "A small team.",
    route: "all",
    ...settings,
    specialists: specialists
      .map((given) => (typeof given === "string" ? { name: given } : given))
      .map((own) => ({
        description: `Knows ${own.name}.`,
        prompt: `You are ${own.name}.`,
        grounding: [factsOf(own.name)],
        ...own,
      })),
  });

export const failure = () => new PlenumError("model_failed", "The server broke.");

/**
 * `objects(from, to, round)`, `fails(agent, step, round)`, `holds(agent)`, `invents(agent, version)` and `stance(agent, version)` say how review goes.
 * A step is draft, stance, critique or revise. Each version's text names its author and its number.
 */
export function reviewModel(team, plan = {}) {
  const { objects = () => false, fails = () => false, holds = () => false, stance = () => team.stances[0] } = plan;
  const play =
    (agent) =>
    ({ messages, schema }) => {
      const prompt = messages.map(({ content }) => content).join("\n");
      const numberOf = (author) =>
        Number([...prompt.matchAll(new RegExp(`Version (\\d) by ${author}\\.`, "g"))].at(-1)?.[1] ?? -1);
      if (!schema) {
        const version = numberOf(agent) + 1;
        if (fails(agent, version ? "revise" : "draft", version)) return failure();
        return `Version ${version} by ${agent}. ${plan.invents?.(agent, version) ? `It costs $${version + 7},999. ` : ""}${/\[e\d+\]/.exec(prompt)?.[0] ?? ""}`.trim();
      }
      const keys = Object.keys(schema.properties);
      if (keys.includes("stance") || keys.includes("action")) {
        const version = numberOf(agent);
        if (fails(agent, "stance", version)) return failure();
        return {
          json: {
            stance: stance(agent, version),
            action: holds(agent) ? "hold" : "revise",
            reply: `Reply ${version} by ${agent}.`,
          },
        };
      }
      const round = Math.max(...keys.map(numberOf)) + 1;
      if (fails(agent, "critique", round)) return failure();
      const verdictOn = (to) => ({
        verdict: objects(agent, to, round) ? "object" : "agree",
        reason: `${agent} on ${to} in round ${round}.`,
      });
      return { json: Object.fromEntries(keys.map((to) => [to, verdictOn(to)])) };
    };
  const scripts = {
    supervisor({ schema }) {
      if (schema) return { json: { stance: stance("supervisor", 0), question: "When?" } };
      return plan.summaryFails ? failure() : "A summary.";
    },
    ...Object.fromEntries(team.specialists.map(({ name }) => [name, play(name)])),
  };
  return { ...scriptedModel(scripts), scripts };
}

/** Runs one turn, and gives it with its events. */
export async function ask(team, model, options = {}) {
  const events = [];
  const turn = await runTurn({
    team,
    models: () => model,
    request: "What now?",
    onEvent: (event) => events.push(event),
    ...options,
  });
  return { turn, events };
}

export const promptsOf = (model, caller) =>
  model.calls
    .filter((call) => call.caller === caller)
    .map(({ messages }) => messages.map(({ content }) => content).join("\n"));
