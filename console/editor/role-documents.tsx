import { useMutation } from "@tanstack/react-query";
import { FileText, Trash2, Upload } from "lucide-react";
import { useState } from "react";
import type { SearchResult, SpecialistView, TeamView } from "../../contracts/api.ts";
import { type ChosenFile, NO_ATTACHMENTS, readApi, withFiles } from "../api/call-api.ts";
import { ChosenFiles, FileButton, withMore } from "../ask/files.tsx";
import { useDraft } from "../drafts/use-draft.ts";
import { Originals, readingOf } from "../text/original.tsx";
import { PassageView } from "../text/passage-view.tsx";
import { Confirm } from "../ui/confirm.tsx";
import { SendForm } from "../ui/fields.tsx";
import { count, dotted } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { editTeam } from "./edit-team.ts";

export function RoleDocuments({ team, role }: { team: TeamView; role: SpecialistView }) {
  const [removing, setRemoving] = useState<SpecialistView["files"][number] | null>(null);
  const path = ["specialists", role.name, "documents"];
  const title = `The upload for ${role.name} in the team ${team.name}`;
  const form = useDraft(`documents ${team.name} ${role.name}`, title, NO_ATTACHMENTS, ["encoding"]);
  const waiting = form.values.files;

  function upload(files: ChosenFile[]) {
    form.change({ files });
    form.send({
      send: async (key) => editTeam(key, team, { path, body: await withFiles({}, { ...form.values, files }) }),
    });
  }

  return (
    <section className="card form" aria-label="Documents">
      <div className="card-head">
        <h2>Documents</h2>
        <FileButton
          className="button small push"
          disabled={form.sending}
          onFiles={(more) => upload(withMore(waiting, more))}
        >
          <Upload /> {form.sending ? "Reading…" : "Upload"}
        </FileButton>
      </div>
      <ChosenFiles form={form} />
      <ErrorNotice error={form.error} />
      {waiting.length > 0 && !form.sending && (
        <p className="row hint">
          Not uploaded yet.
          <button type="button" className="button small" onClick={() => upload(waiting)}>
            Upload {count(waiting.length, "file")}
          </button>
        </p>
      )}
      {role.files.length === 0 ? (
        <p className="muted">
          None yet. Only this role searches its documents, and cites what it finds. It reads PDF, Word, Excel, e-mail,
          text, scans and more.
        </p>
      ) : (
        <>
          <ul className="card list">
            {role.files.map((file) => (
              <li key={file.id}>
                <FileText />
                <span className="grow">{file.name}</span>
                <span className="hint">
                  {dotted(file.pages !== null && count(file.pages, "page"), readingOf(file), file.error)}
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
          <Originals
            value={(name) => [{ name, from: "The team's documents", path: ["teams", team.name, "documents", name] }]}
          >
            <TrySearch key={role.files.map(({ id }) => id).join()} path={[team.name, "specialists", role.name]} />
          </Originals>
        </>
      )}
      {removing && (
        <Confirm
          id={`remove ${team.name} ${role.name} ${removing.id}`}
          title={`Remove ${removing.name}?`}
          label="Remove the document"
          send={(key) => editTeam(key, team, { path: [...path, removing.id], method: "DELETE" })}
          onClose={() => setRemoving(null)}
        >
          <p>
            {removing.upload ? "The uploaded file is deleted." : "This role will no longer search it."} Past turns keep
            the passages that they cited.
          </p>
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
      <SendForm className="row" onSend={(form) => mutate(String(form.get("q")))}>
        <input className="grow" type="search" name="q" aria-label="Try a search" placeholder="Try a search…" required />
        <button type="submit" className="button">
          Search
        </button>
      </SendForm>
      <ErrorNotice error={error?.message} />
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
