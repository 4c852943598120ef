// A fictional claim, a small claims team, and model-written replies for it: one revision, one flag, and lasting dissent.
import type { Answer, ChatRequest } from "../../support/model-server.ts";
import { roleOf } from "./start-plenum.ts";

export const CLAIM = {
  request:
    "A hidden pipe leaked under the shower and rotted the floor. The owner found it on June 2, 2026 and reported it the next day. Repairs cost $11,600. Is it covered?",
  files: {
    "claim-form.txt":
      "Claim form. The floor felt soft on June 2, 2026. There was no stain, smell or sound before that day. The house has one bathroom. The repair estimate is $11,600.",
    "plumber-report.txt":
      "Plumber's report. A joint failed inside the wall cavity, out of sight. I estimate ten days of leakage. A second plumber judged the rot to be about two months old.",
  },
};

const roleFile = (name: string, more = "") => `---\ndescription: The ${name} view.\n${more}---\nYou are ${name}.\n`;

/** It takes the place of the built-in team, so that these tests do not depend on that team's prompts. */
export const CLAIMS_TEAM = {
  "teams/claims/team.yaml": `description: Reviews a home insurance claim.
order: [legal, customer, business]
route: all
review: true
stances: [pay, deny, need_information]
decision: true
tools: ./tools.ts
facts: facts
`,
  "teams/claims/legal.md": roleFile("legal", "documents: [documents/policy.md]\n"),
  "teams/claims/customer.md": roleFile("customer", "grounding: [next_steps]\n"),
  "teams/claims/business.md": roleFile("business", "grounding: [payout]\noutput: payable\n"),
  "teams/claims/documents/policy.md": `# Water

We cover a sudden and accidental escape of water from a pipe. We do not cover a leak of more than 14 days, unless both the leak and its damage were hidden.
`,
  "teams/claims/tools.ts": `import { tool } from "plenum-agents";
import { z } from "zod";

export const facts = z.object({
  lossDate: z.iso.date().optional(),
  repairCost: z.number().optional(),
  deductible: z.number().default(1000),
  ownPolicy: z.boolean().default(false),
  items: z.array(z.object({ name: z.string(), cost: z.number().nullable() })).optional(),
});
export const payable = z.object({ payable: z.number(), currency: z.string(), workings: z.array(z.string()) });

const dollars = (sum) => "$" + sum.toLocaleString("en");

export const payout = tool({
  name: "payout",
  description: "What we would owe.",
  schema: z.object({}),
  run(_, { facts: { repairCost = 0, deductible } }) {
    const payable = repairCost - deductible;
    const text = dollars(repairCost) + " - " + dollars(deductible) + " = " + dollars(payable);
    const bars = [["We pay", payable], ["The owner pays", deductible]].map(([label, value]) => ({ label, value, text: dollars(value) }));
    const output = { payable, currency: "USD", workings: [text] };
    return [{ source: "Payout", text, output, figure: { kind: "bars", title: "Who pays what", bars } }];
  },
});

export const nextSteps = tool({
  name: "next_steps",
  description: "What the owner is told.",
  schema: z.object({}),
  run: () => [
    {
      source: "Next steps",
      text: "We call the owner, and then decide.",
      figure: { kind: "steps", steps: [{ at: "Day 1", label: "Call the owner", detail: "Explain the deductible" }, { at: "Day 5", label: "Decide" }] },
    },
    { source: "Who does what", text: "The handler calls.", figure: { kind: "table", columns: ["Task", "Who"], rows: [["Call", "The handler"]] } },
  ],
});
`,
};

const FACTS = [
  { quote: "found it on June 2, 2026", lossDate: "2026-06-02" },
  { quote: "Repairs cost $11,600", repairCost: 11600 },
];

type Cite = (words: string) => string;

const OPINIONS: Record<string, (cite: Cite, revised: boolean) => string> = {
  legal: (cite) =>
    `**The loss is covered on either plumber's account.**\n\n- At ten days it is a "sudden and accidental escape of water" ${cite("sudden and accidental escape")}.\n- At two months the seepage exclusion applies "unless both the leak and its damage were hidden" ${cite("unless both the leak")}. The joint was "inside the wall cavity, out of sight" ${cite("wall cavity")}.\n\nNotice came in time. I recommend paying.`,
  customer: (cite, revised) =>
    `**The owner could not have known.** There was "no stain, smell or sound before that day" ${cite("no stain")}, and they reported it at once.\n\nThe house has one bathroom ${cite("one bathroom")}, so ${revised ? "ask whether they need to stay elsewhere during the work" : "advance $2,750 for a hotel today"}. Tell them that the deductible comes off, and pay without waiting for the plumbers to agree.`,
  business: (cite) =>
    `**We would owe $11,600 less the $1,000 deductible, or $10,600**, if the damage was hidden.\n\nOne plumber puts the rot at "about two months old" ${cite("two months old")}, and a floor that far gone may have shown signs. An inspection costs about $450. Get one before we pay.`,
};

const STANCES = { legal: "pay", customer: "pay", business: "need_information" };

function replyOf(role: string, prompt: string) {
  if (role === "customer") return { action: "revise", reply: "The sum had no source, so I took it out." };
  const again = prompt.includes("ours to prove");
  return {
    action: "hold",
    reply: again
      ? "That is why I would look before we pay."
      : "Only the owner says that nothing showed. One visit would settle it.",
  };
}

const SUMMARY =
  "Legal and customer advise paying: the leak was hidden, so it is covered however long it ran. That comes to $10,600 after the deductible. Business wants an inspection first, since rot two months old may have been visible.";

export function answerClaim({ prompt, schema }: ChatRequest): Answer {
  const role = roleOf({ prompt });
  if (!role)
    return schema
      ? {
          json: schema.properties.facts
            ? { facts: FACTS }
            : { stance: "pay", question: "Was there any sign of the leak before June 2?" },
        }
      : SUMMARY;
  const cite: Cite = (words) =>
    prompt
      .slice(0, prompt.indexOf(words))
      .match(/^\[e\d+\]/gm)
      ?.at(-1) ?? "";
  if (!schema) return OPINIONS[role](cite, prompt.includes("$2,750"));
  if (schema.properties.stance)
    return { json: { ...(schema.properties.reply && replyOf(role, prompt)), stance: STANCES[role] } };

  const objection = (author: string) => {
    if (role === "legal" && author === "business")
      return prompt.includes("business replied")
        ? "A doubt is not evidence. The exclusion is ours to prove."
        : "Nothing on file suggests a visible sign, so there is no ground to delay payment.";
    if (role === "business" && author === "customer" && prompt.includes("advance $2,750"))
      return "No document supports the hotel advance.";
    return undefined;
  };
  const verdicts = Object.keys(schema.properties).map((author) => [
    author,
    { reason: objection(author) ?? "It follows from the evidence.", verdict: objection(author) ? "object" : "agree" },
  ]);
  return { json: Object.fromEntries(verdicts) };
}

/** Everyone says `pay` with nothing invented, and so does the independent check. */
export function agreeOnClaim(request: ChatRequest): Answer {
  if (!roleOf(request)) return answerClaim(request);
  return request.schema ? undefined : "The leak was hidden, so it is covered [e1].";
}
