import { t } from "../i18n/translate.ts";
import { labelOf } from "../ui/format.ts";

/**
 * Returns the label of a draft's field, for where it is shown without its form. A team's facts are labelled by their
 * own names.
 */
export function fieldLabel(name: string): string {
  const labels: Record<string, string> = {
    request: t("Request"),
    files: t("Files"),
    facts: t("Facts"),
    verdict: t("Verdict"),
    amount: t("Amount"),
    note: t("Note"),
    name: t("Name"),
    title: t("Title"),
    description: t("Description"),
    prompt: t("Prompt"),
    model: t("Model"),
    critic: t("Critic"),
    tools: t("Tools"),
    grounding: t("Before every answer"),
    examples: t("Example requests"),
    role: t("Specialist name"),
    roleDescription: t("What the specialist does"),
    route: t("Who is consulted"),
    review: t("Peer review"),
    rounds: t("Rounds of review"),
    decision: t("A person decides"),
    summary: t("Summary"),
    stances: t("Stances"),
  };
  return Object.hasOwn(labels, name) ? (labels[name] ?? name) : labelOf(name);
}
