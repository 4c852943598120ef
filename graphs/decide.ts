import { interrupt } from "@langchain/langgraph";
import { z } from "zod";
import { verdictsOf } from "../contracts/team.ts";
import { type Config, emit, now, type State, type Update } from "./state.ts";

/** Waits for a person. The schema turns an invalid resume away before it can spoil the thread. */
export function decide({ turn }: State, config: Config): Update {
  const verdicts = verdictsOf(turn.team);
  const responseSchema = z.object({
    verdict: z.enum(verdicts),
    note: z.string().default(""),
    by: z.string().default("local"),
  });
  const question = {
    question: "What is your decision? To ask the team more instead, send a new message.",
    verdicts,
    answer: turn.answer,
  };
  const decision = responseSchema.parse(interrupt(question, { responseSchema }));
  return { turn: [emit(config, { type: "decision.made", decision: { ...decision, at: now() } })] };
}
