import { CornerDownRight } from "lucide-react";
import { useRef, useState } from "react";
import { useLocation } from "wouter";
import type { TeamView } from "../../contracts/api.ts";
import type { Case } from "../../contracts/case.ts";
import { readApi, withFiles } from "../api/call-api.ts";
import { refreshCaseList } from "../api/queries.ts";
import { Toggle } from "../ui/fields.tsx";
import { Composer } from "./composer.tsx";
import { ConsultChoices } from "./consult-choices.tsx";
import { type Message, useMessage } from "./use-message.ts";

const MOST_EXAMPLES = 4;

export function NewCaseForm({ team }: { team: TeamView }) {
  const [, navigate] = useLocation();
  const [message, setMessage] = useMessage("new case");
  const [review, setReview] = useState<boolean>();
  const [only, setOnly] = useState<string[]>([]);
  const input = useRef<HTMLTextAreaElement>(null);
  const examples =
    team.examples.length > 0 ? team.examples : team.specialists.flatMap((role) => role.examples.slice(0, 1));

  async function send({ request, files }: Message) {
    const fields = { team: team.name, request, review, only: only.length > 0 ? only : undefined };
    const { id } = await readApi<Case>(["cases"], { method: "POST", body: withFiles(fields, files) });
    void refreshCaseList();
    navigate(`/cases/${id}`);
  }

  return (
    <>
      <div className="stack">
        <Composer
          ref={input}
          label="Request"
          placeholder={`Write to the ${team.name} team, and drop in any documents…`}
          action="Ask"
          message={message}
          onChange={setMessage}
          send={send}
        >
          <Toggle label="Peer review" checked={review ?? team.review} onChange={setReview} />
        </Composer>
        <ConsultChoices team={team} only={only} onChange={setOnly} />
      </div>
      {examples.length > 0 && (
        <section className="examples">
          <h2 className="eyebrow">Try an example</h2>
          {[...new Set(examples)].slice(0, MOST_EXAMPLES).map((request) => (
            <button
              key={request}
              type="button"
              onClick={() => {
                setMessage({ ...message, request });
                input.current?.focus();
              }}
            >
              <CornerDownRight />
              <span className="clamp">{request}</span>
            </button>
          ))}
        </section>
      )}
    </>
  );
}
