import { useMutation } from "@tanstack/react-query";
import type { Turn } from "../../contracts/case.ts";
import { verdictsOf } from "../../contracts/team-names.ts";
import { callApi } from "../api/call-api.ts";
import { Chip, Labelled } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";
import { labelOf } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { showTop } from "../ui/show-top.ts";
import { useDraft } from "../ui/use-draft.ts";
import { DissentBadge } from "./dissent.tsx";

export function DecisionForm({ caseId, turn }: { caseId: string; turn: Turn }) {
  const [note, setNote] = useDraft<string>(`decision ${caseId}`);
  const { mutate, isPending, error } = useMutation({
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
