import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Turn } from "../../contracts/case.ts";
import { callApi, withFiles } from "../api/call-api.ts";
import { teamQuery } from "../api/queries.ts";
import { Composer } from "../ask/composer.tsx";
import { ConsultChoices } from "../ask/consult-choices.tsx";
import { type Message, useMessage } from "../ask/use-message.ts";
import { Toggle } from "../ui/fields.tsx";
import { showTop } from "../ui/show-top.ts";

/** Starts from the choices of `turn`, except where its team has been edited since. */
export function FollowUpForm({ caseId, turn }: { caseId: string; turn: Turn }) {
  const team = useQuery(teamQuery(turn.team.name)).data ?? turn.team;
  const [message, setMessage] = useMessage(`follow-up ${caseId}`);
  const [switched, setSwitched] = useState<boolean>();
  const [chosen, setChosen] = useState(turn.options.only ?? []);
  const review = switched ?? (team.review === turn.team.review ? turn.options.review : team.review);
  const only = team.specialists.filter(({ name, critic }) => !critic && chosen.includes(name)).map(({ name }) => name);

  async function send({ request, files }: Message) {
    await callApi(["cases", caseId, "turns"], { method: "POST", body: withFiles({ request, review, only }, files) });
    showTop();
  }

  return (
    <>
      <Composer
        label="Follow-up"
        placeholder="The team remembers this case and its files…"
        action="Send"
        message={message}
        onChange={setMessage}
        send={send}
      >
        <Toggle label="Peer review" checked={review} onChange={setSwitched} />
      </Composer>
      <ConsultChoices team={team} only={only} onChange={setChosen} />
    </>
  );
}
