import type { Turn } from "./case.ts";
import type { DecisionRequest } from "./case-requests.ts";
import { PlenumError } from "./errors.ts";
import type { EventOf } from "./event.ts";
import { findLabelled } from "./labels.ts";
import { phrase } from "./language.ts";
import { verdictsOf } from "./team-names.ts";
import { verdictChoices } from "./turn-words.ts";

const noSuchVerdict = phrase<{ given: string; choices: string }>({
  en: ({ given, choices }) => `${given} is not a verdict of this team. Use one of: ${choices}.`,
  ja: ({ given, choices }) => `${given}はこのチームの結論にありません。次の中から選んでください: ${choices}`,
  ko: ({ given, choices }) => `${given} 값은 이 팀의 결론에 없습니다. 다음 중에서 고르세요: ${choices}`,
});

/**
 * Returns the event that records a person's decision on a turn. The verdict may be given by its name or its label.
 * Throws `bad_request` if the team has no such verdict.
 */
export function decisionMade(
  { team, language }: Pick<Turn, "team" | "language">,
  { verdict: typed, amount, note = "", by }: Omit<DecisionRequest, "turn"> & { by: string },
  at = new Date().toISOString(),
): EventOf<"decision.made"> {
  const verdict = findLabelled(team, verdictsOf(team), typed);
  if (verdict === undefined) {
    const given = JSON.stringify(typed.slice(0, 80));
    const choices = verdictChoices({ team, language }).join(", ");
    throw new PlenumError("bad_request", noSuchVerdict(language, { given, choices }));
  }
  return { type: "decision.made", decision: { verdict, ...(amount !== undefined && { amount }), note, by, at } };
}
