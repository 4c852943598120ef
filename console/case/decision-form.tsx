import { useMutation } from "@tanstack/react-query";
import type { Turn } from "../../contracts/case.ts";
import { verdictsOf } from "../../contracts/team-names.ts";
import { callApi } from "../api/call-api.ts";
import { Chip, Labelled } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";
import { labelOf } from "../ui/format.ts";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { showTop } from "../ui/show-top.ts";
import { useDraft } from "../ui/use-draft.ts";
import { DissentBadge } from "./dissent.tsx";

/** Once the turn is no longer `awaiting`, it shows only a decision that was begun here and came too late. */
export function DecisionForm({ caseId, turn, awaiting }: { caseId: string; turn: Turn; awaiting: boolean }) {
  const [note, setNote] = useDraft<string>(`decision ${caseId}`);
  const { mutate, reset, isPending, error } = useMutation({
    mutationFn: (form: FormData) =>
      callApi(["cases", caseId, "decision"], {
        method: "POST",
        body: { verdict: form.get("verdict"), note: note ?? "", turn: turn.index },
      }),
    onSuccess() {
      setNote(null);
      showTop();
    },
  });
  if (!awaiting) {
    if (isPending || (!note && !error)) return null;
    const { decision } = turn;
    return (
      <Notice tone="warn" role="alert" title="This case no longer awaits your decision">
        {decision && (
          <p>
            {decision.by} has decided: {labelOf(decision.verdict)}.
          </p>
        )}
        {note && <p className="verbatim">Your unsent note: {note}</p>}
        <button
          type="button"
          className="button small"
          onClick={() => {
            setNote(null);
            reset();
          }}
        >
          Dismiss
        </button>
      </Notice>
    );
  }
  return (
    <Form id="decision" className="card decision" aria-label="Your decision" onSend={mutate}>
      <div className="card-head">
        <h2>Your decision</h2>
        <DissentBadge turn={turn} />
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
    </Form>
  );
}
