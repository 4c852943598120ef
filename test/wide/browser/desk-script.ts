// A desk of three people, and a team with a tool that writes.
import type { Answer, ChatRequest } from "../../support/model-server.ts";
import { roleOf, teamFiles } from "./start-plenum.ts";

export const TOKENS = {
  mina: "the-secret-of-mina-the-lead",
  omar: "the-own-secret-of-omar",
  yuki: "the-own-secret-of-yuki",
};

export const DESK = {
  token: TOKENS.mina,
  env: {
    PLENUM_TOKENS: Object.entries(TOKENS)
      .map((pair) => pair.join(":"))
      .join(),
    PLENUM_LEADS: "mina",
  },
};

/** Its tool adds a line to `tickets.txt` for each run. It fails once for a subject that starts with "Flaky". */
export const SUPPORT_TEAM = {
  ...teamFiles("support", [], "tools: ./tools.ts\n"),
  "teams/support/agent.md": "---\ndescription: Files tickets.\ntools: [file_ticket]\n---\nYou are agent.\n",
  "teams/support/tools.ts": `import { appendFileSync, readFileSync } from "node:fs";
import { tool } from "plenum-agents";
import { z } from "zod";

export const fileTicket = tool({
  name: "file_ticket",
  description: "Files a ticket.",
  writes: true,
  schema: z.object({ subject: z.string(), account: z.number() }),
  run({ subject }) {
    const before = readFileSync("tickets.txt", "utf8");
    appendFileSync("tickets.txt", subject + "\\n");
    if (subject.startsWith("Flaky") && !before.includes(subject)) throw new Error("The ticket system timed out.");
    return "Filed as T-17.";
  },
});
`,
  "tickets.txt": "",
};

export const proposeTicket =
  (subject: string) =>
  (request: ChatRequest): Answer =>
    roleOf(request) === "agent" && request.body.tools && request.body.messages.at(-1).role !== "tool"
      ? { calls: [{ name: "file_ticket", args: { subject, account: 1234567 } }] }
      : undefined;
