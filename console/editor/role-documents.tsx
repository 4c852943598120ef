import { useMutation } from "@tanstack/react-query";
import { FileText, Trash2, Upload } from "lucide-react";
import { useState } from "react";
import type { SearchResult, SpecialistView, TeamView } from "../../contracts/api.ts";
import { type ChosenFile, NO_ATTACHMENTS, withFiles } from "../api/attachments.ts";
import { readApi } from "../api/call-api.ts";
import { ChosenFiles, FileButton, withMore } from "../ask/files.tsx";
import { useDraft } from "../drafts/use-draft.ts";
import { t } from "../i18n/translate.ts";
import { Originals, readingOf } from "../text/original.tsx";
import { PassageView } from "../text/passage-view.tsx";
import { Confirm } from "../ui/confirm.tsx";
import { explain } from "../ui/explain.ts";
import { SendForm } from "../ui/fields.tsx";
import { dotted } from "../ui/format.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { shownTitle } from "../ui/words.ts";
import { editTeam } from "./edit-team.ts";

export function RoleDocuments({ team, role }: { team: TeamView; role: SpecialistView }) {
  const [removing, setRemoving] = useState<SpecialistView["files"][number] | null>(null);
  const path = ["specialists", role.name, "documents"];
  const title = t("The upload for {{role}} in the team {{team}}", { role: shownTitle(role), team: shownTitle(team) });
  const form = useDraft(`documents ${team.name} ${role.name}`, title, NO_ATTACHMENTS, ["encoding"]);
  const waiting = form.values.files;

  function upload(files: ChosenFile[]) {
    form.change({ files });
    form.send({
      send: async (key) => editTeam(key, team, { path, body: await withFiles({}, { ...form.values, files }) }),
    });
  }

  return (
    <section className="card form" aria-label={t("Documents")}>
      <div className="card-head">
        <h2>{t("Documents")}</h2>
        <FileButton
          className="button small push"
          disabled={form.sending}
          onFiles={(more) => upload(withMore(waiting, more))}
        >
          <Upload /> {form.sending ? t("Reading…") : t("Upload")}
        </FileButton>
      </div>
      <ChosenFiles form={form} />
      <ErrorNotice error={form.error} />
      {waiting.length > 0 && !form.sending && (
        <p className="row hint">
          {t("Not uploaded yet.")}
          <button type="button" className="button small" onClick={() => upload(waiting)}>
            {t("Upload {{count, number}} files", { count: waiting.length })}
          </button>
        </p>
      )}
      {role.files.length === 0 ? (
        <p className="muted">
          {t(
            "None yet. Only this specialist searches its documents, and cites what it finds. It reads PDF, Word, Excel, e-mail, text, scans and more.",
          )}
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
                    file.pages !== null && t("{{count, number}} pages", { count: file.pages }),
                    readingOf(file),
                    file.error,
                  )}
                </span>
                <button
                  type="button"
                  className="button quiet icon small"
                  aria-label={t("Remove {{name}}", { name: file.name })}
                  onClick={() => setRemoving(file)}
                >
                  <Trash2 />
                </button>
              </li>
            ))}
          </ul>
          <Originals
            value={(name) => [{ name, from: t("The team's documents"), path: ["teams", team.name, "documents", name] }]}
          >
            <TrySearch key={role.files.map(({ id }) => id).join()} path={[team.name, "specialists", role.name]} />
          </Originals>
        </>
      )}
      {removing && (
        <Confirm
          id={`remove ${team.name} ${role.name} ${removing.id}`}
          title={t("Remove {{name}}?", { name: removing.name })}
          label={t("Remove the document")}
          send={(key) => editTeam(key, team, { path: [...path, removing.id], method: "DELETE" })}
          onClose={() => setRemoving(null)}
        >
          <p>
            {removing.upload ? t("The uploaded file is deleted.") : t("This specialist will no longer search it.")}{" "}
            {t("Past turns keep the passages that they cited.")}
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
        <input
          className="grow"
          type="search"
          name="q"
          aria-label={t("Try a search")}
          placeholder={t("Try a search…")}
          required
        />
        <button type="submit" className="button">
          {t("Search")}
        </button>
      </SendForm>
      <ErrorNotice error={explain(error)} />
      {data && (
        <p className="hint" role="status">
          {data.passages.length > 0
            ? t("{{count, number}} passages, best first", { count: data.passages.length })
            : t("No passage matches.")}
        </p>
      )}
      {data?.passages.map((passage) => (
        <PassageView key={passage.source + passage.text} item={passage} />
      ))}
    </>
  );
}
