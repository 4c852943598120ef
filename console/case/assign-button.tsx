import { useQuery } from "@tanstack/react-query";
import { UserRound } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import type { Case } from "../../contracts/case.ts";
import { writeApi } from "../api/call-api.ts";
import { peopleQuery, refreshCaseList, useStatus } from "../api/queries.ts";
import { t } from "../i18n/translate.ts";
import { Confirm } from "../ui/confirm.tsx";

/** Shows who the case is assigned to, and lets a person reassign it. */
export function AssignButton({ current: { id, createdBy, assignee } }: { current: Case }) {
  const [, navigate] = useLocation();
  const [asking, setAsking] = useState(false);
  const { caller, lead } = useStatus();
  const { people = [], complete = false } = useQuery(peopleQuery).data ?? {};
  const keepsAccess = lead || createdBy === caller;

  // Where the server cannot list everyone, any name can be typed, and those that it knows are offered.
  const control = (props: object) =>
    complete ? (
      <select {...props}>
        <option value="">{t("Nobody")}</option>
        {[...new Set([...people, assignee ?? ""])].filter(Boolean).map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    ) : (
      <>
        <input list="people" placeholder={t("Nobody")} autoComplete="off" {...props} />
        <datalist id="people">
          {people.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </>
    );

  return (
    <>
      <button type="button" className="link assignee" aria-haspopup="dialog" onClick={() => setAsking(true)}>
        <UserRound /> {assignee ? t("Assignee: {{name}}", { name: assignee }) : t("Assign")}
      </button>
      {asking && (
        <Confirm
          id={`assign ${id}`}
          title={t("Assign the case")}
          label={t("Assign")}
          input={{ "aria-label": t("Assignee"), value: assignee ?? "" }}
          control={control}
          send={(key, name) =>
            writeApi<Case>(key, ["cases", id], { method: "PATCH", body: { assignee: name || null } })
          }
          onDone={(now) => {
            void refreshCaseList();
            const isOpenToAll = now.createdBy === null && now.assignee === null;
            if (!keepsAccess && now.assignee !== caller && !isOpenToAll) navigate("/", { replace: true });
          }}
          onClose={() => setAsking(false)}
        >
          <p className="muted">
            {t("A case is seen by whoever opened it, its assignee and the leads.")}{" "}
            {!keepsAccess && <strong>{t("Once it is someone else's, you will no longer see it.")}</strong>}
          </p>
        </Confirm>
      )}
    </>
  );
}
