import { Menu } from "@base-ui/react/menu";
import { useMutation } from "@tanstack/react-query";
import { Ban, Download, Ellipsis, Pause, Pencil, Play, Printer, RotateCw, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { canRetry } from "../../contracts/can-retry.ts";
import type { Case } from "../../contracts/case.ts";
import { languageTag } from "../../contracts/language.ts";
import { download, writeApi } from "../api/call-api.ts";
import { refreshCaseList, useStatus } from "../api/queries.ts";
import { useDraft } from "../drafts/use-draft.ts";
import { t } from "../i18n/translate.ts";
import { Confirm } from "../ui/confirm.tsx";
import { explain } from "../ui/explain.ts";
import { moment } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { useTitle } from "../ui/page.tsx";
import { StatusBadge } from "../ui/status-badge.tsx";
import { personName, useTeamTitle, useWords } from "../ui/words.ts";

import { AssignButton } from "./assign-button.tsx";

export function CaseHeader({ current }: { current: Case }) {
  const words = useWords();
  const { id, title, status, team, createdAt, updatedAt, createdBy, waitingActions, turns } = current;
  const { isShared } = useStatus();
  const teamTitle = useTeamTitle();
  useTitle(title);
  const [, navigate] = useLocation();
  const [asking, setAsking] = useState<"rename" | "cancel" | "delete" | null>(null);
  // The key includes `updatedAt`, so that an error disappears once the case changes.
  const steering = useDraft(`steer ${id} ${updatedAt}`, t("The case “{{title}}”", { title }), {});
  const exporting = useMutation({
    mutationFn: (format: string) =>
      download(`${title}.${format === "json" ? "json" : "md"}`, ["cases", id, "export"], { query: { format } }),
  });
  const close = () => setAsking(null);
  const latest = turns.at(-1);
  const active = status === "running" || status === "awaiting_decision";

  const steer = (action: string) => steering.send({ send: (key) => writeApi(key, ["cases", id, action]) });

  return (
    <header className="case-header">
      <div className="case-heading">
        <h1 title={title} lang={languageTag(title)}>
          {title}
        </h1>
        <p className="row hint">
          <span role="status">
            <StatusBadge status={status} />
          </span>
          {latest?.decision && (
            <strong>
              {t("{{name}} decided: {{verdict}}", {
                name: personName(latest.decision.by),
                verdict: words.label(latest.decision.verdict),
              })}
            </strong>
          )}
          <Link href={`/teams/${team}`}>{t("{{team}} team", { team: teamTitle(team) })}</Link>
          <span>
            {createdBy
              ? t("Opened {{when}} by {{name}}", { when: moment(createdAt), name: personName(createdBy) })
              : t("Opened {{when}}", { when: moment(createdAt) })}
          </span>
          {isShared && <AssignButton current={current} />}
        </p>
      </div>
      <div className="row screen-only">
        {latest && canRetry(status, latest) && (
          <button type="button" className="button" aria-disabled={steering.sending} onClick={() => steer("resume")}>
            <RotateCw /> {t("Retry what failed")}
          </button>
        )}
        {(active || status === "on_hold") && (
          <button
            type="button"
            className={active ? "button" : "button primary"}
            aria-disabled={steering.sending}
            onClick={() => steer(active ? "hold" : "resume")}
          >
            {active ? <Pause /> : <Play />} {active ? t("Hold") : t("Resume")}
          </button>
        )}
        {(active || status === "on_hold") && (
          <button type="button" className="button" onClick={() => setAsking("cancel")}>
            <Ban /> {t("Cancel")}
          </button>
        )}
        {waitingActions > 0 && (
          <button
            type="button"
            className="button"
            data-tone="warn"
            onClick={() => document.getElementById("actions")?.focus()}
          >
            {t("{{count, number}} actions to approve", { count: waitingActions })}
          </button>
        )}
        {status === "awaiting_decision" && (
          <button
            type="button"
            className="button primary"
            onClick={() => document.querySelector<HTMLElement>("#decision input")?.focus()}
          >
            {t("Decide")}
          </button>
        )}
        <Menu.Root onOpenChange={(open) => open && exporting.reset()}>
          <Menu.Trigger className="button icon" aria-label={t("More actions")}>
            <Ellipsis />
          </Menu.Trigger>
          <Menu.Portal>
            <Menu.Positioner className="menu-anchor" align="end" sideOffset={6}>
              <Menu.Popup className="menu">
                <Menu.Item onClick={() => setAsking("rename")}>
                  <Pencil /> {t("Rename")}
                </Menu.Item>
                <Menu.Item onClick={() => exporting.mutate("markdown")}>
                  <Download /> {t("Export as Markdown")}
                </Menu.Item>
                <Menu.Item onClick={() => exporting.mutate("json")}>
                  <Download /> {t("Export as JSON")}
                </Menu.Item>
                <Menu.Item onClick={() => setTimeout(print)}>
                  <Printer /> {t("Print")}
                </Menu.Item>
                <Menu.Separator />
                <Menu.Item data-tone="bad" onClick={() => setAsking("delete")}>
                  <Trash2 /> {t("Delete")}
                </Menu.Item>
              </Menu.Popup>
            </Menu.Positioner>
          </Menu.Portal>
        </Menu.Root>
      </div>
      <ErrorNotice error={steering.error ?? explain(exporting.error)} />
      {asking === "rename" && (
        <Confirm
          id={`rename ${id}`}
          title={t("Rename the case")}
          label={t("Rename")}
          input={{ "aria-label": t("Title"), value: title }}
          send={(key, title) => writeApi(key, ["cases", id], { method: "PATCH", body: { title } })}
          onClose={close}
        />
      )}
      {asking === "cancel" && (
        <Confirm
          id={`cancel ${id}`}
          title={t("Cancel this case?")}
          label={t("Cancel the case")}
          send={(key) => writeApi(key, ["cases", id, "cancel"])}
          onClose={close}
        >
          <p>
            {t("The team stops, and finished opinions stay. To go on with this turn later, put it on hold instead.")}
          </p>
        </Confirm>
      )}
      {asking === "delete" && (
        <Confirm
          id={`delete ${id}`}
          title={t("Delete this case?")}
          label={t("Delete the case")}
          send={(key) => writeApi(key, ["cases", id], { method: "DELETE" })}
          onDone={() => {
            void refreshCaseList();
            navigate("/", { replace: true });
          }}
          onClose={close}
        >
          <p>{t("Its requests, attachments, opinions and decisions are removed for good.")}</p>
        </Confirm>
      )}
    </header>
  );
}
