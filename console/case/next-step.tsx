import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { CaseStatus, Turn } from "../../contracts/case.ts";
import { verdictsOf } from "../../contracts/team-names.ts";
import { callApi, withFiles } from "../api/call-api.ts";
import { Composer } from "../ask/composer.tsx";
import { ConsultChoices } from "../ask/consult-choices.tsx";
import { type Message, useMessage } from "../ask/use-message.ts";
import { Chip, Labelled, Toggle } from "../ui/fields.tsx";
import { count, labelOf } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { showTop } from "../ui/show-top.ts";
import { useDraft } from "../ui/use-draft.ts";

/** What a person can do once the team has paused: decide, or ask more. */
export function NextStep({ id, status, turn }: { id: string; status: CaseStatus; turn: Turn }) {
  if (status === "running" || status === "on_hold") return null;
  const deciding = status === "awaiting_decision";
  return (
    <div className="next-step screen-only">
      {deciding && <DecisionForm key={turn.index} id={id} turn={turn} />}
      <section className="stack">
        <h2>{deciding ? "Or send it back with a question" : "Follow up"}</h2>
        <FollowUpForm id={id} turn={turn} />
      </section>
    </div>
  );
}

function FollowUpForm({ id, turn }: { id: string; turn: Turn }) {
  const [message, setMessage] = useMessage(`follow-up ${id}`);
  const [review, setReview] = useState(turn.options.review);
  const [only, setOnly] = useState(turn.options.only ?? []);

  async function send({ request, files }: Message) {
    const fields = { request, review, only: only.length > 0 ? only : null };
    await callApi(["cases", id, "turns"], { method: "POST", body: withFiles(fields, files) });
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
        <Toggle label="Peer review" checked={review} onChange={setReview} />
      </Composer>
      <ConsultChoices team={turn.team} only={only} onChange={setOnly} />
    </>
  );
}

function DecisionForm({ id, turn }: { id: string; turn: Turn }) {
  const [note, setNote] = useDraft<string>(`decision ${id}`);
  const open = turn.review?.dissent.length ?? 0;
  const { mutate, isPending, error } = useMutation({
    mutationFn: (form: FormData) =>
      callApi(["cases", id, "decision"], {
        method: "POST",
        body: { verdict: form.get("verdict"), note: note ?? "", turn: turn.index },
      }),
    onSuccess() {
      setNote(null);
      showTop();
    },
  });
  return (
    <form
      id="decision"
      className="card decision"
      aria-label="Your decision"
      onSubmit={(event) => {
        event.preventDefault();
        mutate(new FormData(event.currentTarget));
      }}
    >
      <div className="card-head">
        <h2>Your decision</h2>
        {open > 0 && (
          <span className="badge" data-tone="bad">
            {count(open, "open objection")}
          </span>
        )}
      </div>
      <fieldset className="row" aria-label="Verdict">
        {verdictsOf(turn.team).map((verdict) => (
          <Chip key={verdict} type="radio" name="verdict" value={verdict} required>
            {labelOf(verdict)}
          </Chip>
        ))}
      </fieldset>
      <Labelled label="Note">
        <textarea
          placeholder="Your reasons, for the record"
          value={note ?? ""}
          onChange={(event) => setNote(event.target.value || null)}
        />
      </Labelled>
      <ErrorNotice error={error} />
      <div className="row">
        <span className="hint">The team advises. The decision is yours.</span>
        <button type="submit" className="button primary push" disabled={isPending}>
          Record the decision
        </button>
      </div>
    </form>
  );
}
