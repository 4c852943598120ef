// A fictional claim, and model-written replies for the built-in claims team: one revision, one flag, and lasting dissent.
import type { Answer, ChatRequest } from "../../support/model-server.ts";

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

export function answerClaim({ system, prompt, schema }: ChatRequest): Answer {
  const role = system.match(/You are the (\w+) specialist/)?.[1];
  if (!role) return SUMMARY;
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
