import { useMutation } from "@tanstack/react-query";
import { FileText, Trash2, Upload } from "lucide-react";
import { useState } from "react";
import type { SearchResult, SpecialistView, TeamView } from "../../contracts/api.ts";
import { readApi, withFiles } from "../api/call-api.ts";
import { PassageView } from "../text/passage-view.tsx";
import { Confirm } from "../ui/confirm.tsx";
import { FileButton } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";
import { count, dotted } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { editTeam } from "./edit-team.ts";

export function RoleDocuments({ team, role }: { team: TeamView; role: SpecialistView }) {
  const [removing, setRemoving] = useState<SpecialistView["files"][number] | null>(null);
  const path = [team.name, "specialists", role.name];
  const query = { version: team.version };
  const upload = useMutation({
    mutationFn: (files: File[]) =>
      editTeam([...path, "documents"], { method: "POST", query, body: withFiles({}, files) }),
  });

  return (
    <section className="card form" aria-label="Documents">
      <div className="card-head">
        <h2>Documents</h2>
        <FileButton className="button small push" disabled={upload.isPending} onFiles={upload.mutate}>
          <Upload /> {upload.isPending ? "Reading…" : "Upload"}
        </FileButton>
      </div>
      <ErrorNotice error={upload.error} />
      {role.files.length === 0 ? (
        <p className="muted">
          None yet. Only this role searches its documents, and cites what it finds. PDF, DOCX, Markdown, HTML, CSV and
          text all work.
        </p>
      ) : (
        <>
          <ul className="card list">
            {role.files.map((file) => (
              <li key={file.id}>
                <FileText />
                <span className="grow">{file.name}</span>
                <span className="hint">
                  {dotted(
                    file.pages !== null && count(file.pages, "page"),
                    file.unreadPages.length > 0 && `no text on page ${file.unreadPages.join(", ")}`,
                  )}
                </span>
                <button
                  type="button"
                  className="button quiet icon small"
                  aria-label={`Remove ${file.name}`}
                  onClick={() => setRemoving(file)}
                >
                  <Trash2 />
                </button>
              </li>
            ))}
          </ul>
          <TrySearch key={role.files.map(({ id }) => id).join()} path={path} />
        </>
      )}
      {removing && (
        <Confirm
          title={`Remove ${removing.name}?`}
          action="Remove the document"
          destructive
          run={() => editTeam([...path, "documents", removing.id], { method: "DELETE", query })}
          onClose={() => setRemoving(null)}
        >
          <p>This role will no longer search it. Past turns keep the passages that they cited.</p>
        </Confirm>
      )}
    </section>
  );
}

function TrySearch({ path }: { path: string[] }) {
  const { mutate, data, error } = useMutation({
    mutationFn: (q: string) => readApi<SearchResult>(["teams", ...path, "search"], { query: { q } }),
  });
  return (
    <>
      <Form className="row" onSend={(form) => mutate(String(form.get("q")))}>
        <input className="grow" type="search" name="q" aria-label="Try a search" placeholder="Try a search…" required />
        <button type="submit" className="button">
          Search
        </button>
      </Form>
      <ErrorNotice error={error} />
      {data && (
        <p className="hint" role="status">
          {data.passages.length > 0 ? `${count(data.passages.length, "passage")}, best first` : "No passage matches."}
        </p>
      )}
      {data?.passages.map((passage) => (
        <PassageView key={passage.source + passage.text} item={passage} />
      ))}
    </>
  );
}
