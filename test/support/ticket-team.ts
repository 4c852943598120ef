// A team whose specialists can file a ticket, which is a tool that writes.
import { z } from "zod";
import { tool } from "../../tools/tool.ts";
import { testCases } from "./test-cases.ts";

/** `runs` gets each run. `does.next` stands in for what the tool does, for as long as it is set. */
export function ticketTool(schema = z.object({ title: z.string(), priority: z.string().default("low") })) {
  const runs = [];
  const does = { next: undefined };
  const fileTicket = tool({
    name: "file_ticket",
    description: "Files a ticket.",
    schema,
    writes: true,
    async run(args, task) {
      runs.push({ args, task });
      return does.next ? does.next(task) : [{ source: "tracker", text: `Filed as T-${runs.length}.` }];
    },
  });
  return { fileTicket, runs, does };
}

/** A specialist that files these tickets in one step, then answers. */
export const filing =
  (...titles) =>
  ({ messages, schema, tools }) => {
    if (schema) return { json: {} };
    if (messages.at(-1).role === "tool" || tools.length === 0) return "I have proposed a ticket.";
    return { calls: titles.map((title) => ({ name: "file_ticket", args: { title } })) };
  };

export const roles = (...tools) =>
  ["ann", "bob", "cat"].map((name) => ({
    name,
    description: `The view of ${name}.`,
    prompt: `You are ${name}.`,
    tools,
  }));

/** Stored cases in which ann proposes a ticket. */
export async function ticketCases({ team = {}, ...options } = {}) {
  const ticket = ticketTool();
  const here = await testCases({ ...options, team: { specialists: roles(ticket.fileTicket), ...team } });
  here.overrides.ann = filing("Leak");
  async function propose(input = {}, cases = here.cases) {
    const { id } = (await cases.create({ team: "panel", request: "The roof leaks.", ...input })).case;
    return { id, action: (await cases.settled(id)).turns[0].actions[0].id };
  }
  const actionsOf = async (id) => (await here.cases.get(id)).turns.flatMap(({ actions }) => actions);
  return { ...here, ...ticket, propose, actionsOf };
}

/** The same in a folder, where ann proposes a ticket with no model's help. Each run adds a line to tickets.log. */
export const ticketFiles = (folder) => ({
  [`${folder}/team.yaml`]: "description: A desk.\nroute: all\ntools: ./tools.ts\n",
  [`${folder}/ann.md`]: "---\ndescription: Files.\ngrounding: [file_ticket]\n---\nYou are drill-ann.\n",
  [`${folder}/tools.ts`]: `import { appendFileSync, existsSync } from "node:fs";
    import { setTimeout as sleep } from "node:timers/promises";
    import { tool, z } from "plenum-agents";
    export const fileTicket = tool({
      name: "file_ticket",
      description: "Files a ticket.",
      schema: z.object({ queue: z.string().default("claims") }),
      writes: true,
      async run({ queue }, { caller, key }) {
        appendFileSync("tickets.log", \`\${queue} \${caller} \${key}\\n\`);
        if (existsSync("crash")) process.kill(process.pid, "SIGKILL");
        while (existsSync("slow")) await sleep(20);
        return [{ source: "tracker", text: "Filed as T-1." }];
      },
    });`,
});
