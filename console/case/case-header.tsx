import { Menu } from "@base-ui/react/menu";
import { useMutation } from "@tanstack/react-query";
import { Ban, Download, Ellipsis, Pause, Pencil, Play, Printer, RotateCw, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { canRetry } from "../../contracts/can-retry.ts";
import type { Case } from "../../contracts/case.ts";
import { languageTag } from "../../contracts/language.ts";
import { callApi, download } from "../api/call-api.ts";
import { refreshCaseList } from "../api/queries.ts";
import { Confirm } from "../ui/confirm.tsx";
import { labelOf, moment } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { StatusBadge } from "../ui/status-badge.tsx";
import { useTitle } from "../ui/use-title.ts";

export function CaseHeader({ current }: { current: Case }) {
  const { id, title, status, team, createdAt, turns } = current;
  useTitle(title);
  const [, navigate] = useLocation();
  const [asking, setAsking] = useState<"rename" | "cancel" | "delete" | null>(null);
  const { mutate, isPending, error } = useMutation({ mutationFn: (act: () => Promise<unknown>) => act() });
  const post = (action: string) => () => callApi(["cases", id, action], { method: "POST" });
  const save = (format: string, extension: string) => () =>
    mutate(() => download(`${title}.${extension}`, ["cases", id, "export"], { query: { format } }));
  const close = () => setAsking(null);
  const latest = turns.at(-1);
  const active = status === "running" || status === "awaiting_decision";

  async function remove() {
    await callApi(["cases", id], { method: "DELETE" });
    void refreshCaseList();
    navigate("/", { replace: true });
  }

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
          <Link href={`/teams/${team}`}>{labelOf(team)} team</Link>
          <span>Opened {moment(createdAt)}</span>
        </p>
      </div>
      <div className="row screen-only">
        {latest && canRetry(status, latest) && (
          <button type="button" className="button" disabled={isPending} onClick={() => mutate(post("resume"))}>
            <RotateCw /> Retry what failed
          </button>
        )}
        {(active || status === "on_hold") && (
          <button
            type="button"
            className={active ? "button" : "button primary"}
            aria-disabled={isPending}
            onClick={() => isPending || mutate(post(active ? "hold" : "resume"))}
          >
            {active ? <Pause /> : <Play />} {active ? "Hold" : "Resume"}
          </button>
        )}
        {(active || status === "on_hold") && (
          <button type="button" className="button" onClick={() => setAsking("cancel")}>
            <Ban /> Cancel
          </button>
        )}
        {status === "awaiting_decision" && (
          <button
            type="button"
            className="button primary"
            onClick={() => document.querySelector<HTMLElement>("#decision input")?.focus()}
          >
            Decide
          </button>
        )}
        <Menu.Root>
          <Menu.Trigger className="button icon" aria-label="More actions">
            <Ellipsis />
          </Menu.Trigger>
          <Menu.Portal>
            <Menu.Positioner className="menu-anchor" align="end" sideOffset={6}>
              <Menu.Popup className="menu">
                <Menu.Item onClick={() => setAsking("rename")}>
                  <Pencil /> Rename
                </Menu.Item>
                <Menu.Item onClick={save("markdown", "md")}>
                  <Download /> Export as Markdown
                </Menu.Item>
                <Menu.Item onClick={save("json", "json")}>
                  <Download /> Export as JSON
                </Menu.Item>
                <Menu.Item onClick={() => setTimeout(print)}>
                  <Printer /> Print
                </Menu.Item>
                <Menu.Separator />
                <Menu.Item data-tone="bad" onClick={() => setAsking("delete")}>
                  <Trash2 /> Delete
                </Menu.Item>
              </Menu.Popup>
            </Menu.Positioner>
          </Menu.Portal>
        </Menu.Root>
      </div>
      <ErrorNotice error={error} />
      {asking === "rename" && (
        <Confirm
          title="Rename the case"
          action="Rename"
          run={(form) => callApi(["cases", id], { method: "PATCH", body: { title: form.get("title") } })}
          onClose={close}
        >
          <input name="title" aria-label="Title" defaultValue={title} required />
        </Confirm>
      )}
      {asking === "cancel" && (
        <Confirm title="Cancel this case?" action="Cancel the case" destructive run={post("cancel")} onClose={close}>
          <p>The team stops, and finished opinions stay. To go on with this turn later, put it on hold instead.</p>
        </Confirm>
      )}
      {asking === "delete" && (
        <Confirm title="Delete this case?" action="Delete the case" destructive run={remove} onClose={close}>
          <p>Its requests, attachments, opinions and decisions are removed for good.</p>
        </Confirm>
      )}
    </header>
  );
}
