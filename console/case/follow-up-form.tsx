import { useQuery } from "@tanstack/react-query";
import type { Case, Turn } from "../../contracts/case.ts";
import type { TurnRequest } from "../../contracts/case-requests.ts";
import { NO_ATTACHMENTS, withFiles } from "../api/attachments.ts";
import { writeApi } from "../api/call-api.ts";
import { teamQuery } from "../api/queries.ts";
import { type Choices, Composer, consultable, type Message } from "../ask/composer.tsx";
import { useDraft } from "../drafts/use-draft.ts";
import { t } from "../i18n/translate.ts";
import { showTop } from "../ui/page.tsx";

/**
 * Returns the team as it is now, and the default choices for the next turn. They are those of `turn`, unless the team
 * has been edited since.
 */
export function useNextTurn(teamName: string, turn: Turn) {
  const team = useQuery(teamQuery(teamName)).data ?? turn.team;
  const review = team.review === turn.team.review ? turn.options.review : team.review;
  return { team, choices: { review, only: consultable(team, turn.options.only ?? []) } };
}

export const followUp = (caseId: string, fields: TurnRequest, attachments = NO_ATTACHMENTS) => ({
  send: async (key: string) =>
    writeApi(key, ["cases", caseId, "turns"], { body: await withFiles(fields, attachments) }),
  onDone: showTop,
});

export function FollowUpForm({ current: { id, title, team: teamName }, turn }: { current: Case; turn: Turn }) {
  const { team, choices } = useNextTurn(teamName, turn);
  const start: Message & Choices = { request: "", ...NO_ATTACHMENTS, ...choices };
  const form = useDraft(`follow-up ${id}`, t("The follow-up to “{{title}}”", { title }), start, [
    "review",
    "only",
    "encoding",
  ]);
  const { request, review } = form.values;
  const only = consultable(team, form.values.only);
  return (
    <Composer
      label={t("Follow-up")}
      placeholder={t("The team remembers this case and its files…")}
      action={t("Send")}
      form={form}
      team={team}
      choices={{ review, only }}
      onChoose={form.change}
      onSend={() => form.send(followUp(id, { request, review, only }, form.values))}
    />
  );
}
