import { ArrowUp, FolderOpen, Paperclip } from "lucide-react";
import type { KeyboardEvent, ReactNode, Ref } from "react";
import { descriptionOf } from "../../contracts/labels.ts";
import type { TeamSnapshot } from "../../contracts/team.ts";
import type { Attachments, ChosenFile } from "../api/attachments.ts";
import type { Form } from "../drafts/use-draft.ts";
import { language, t } from "../i18n/translate.ts";
import { Avatar } from "../ui/avatar.tsx";
import { Chip, SendForm, Toggle } from "../ui/fields.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { shownTitle } from "../ui/words.ts";
import { ChosenFiles, droppedFiles, FileButton, withMore } from "./files.tsx";

// Safari ends an IME composition before the Enter that confirms it. Only this key code tells that Enter from a real
// one.
const COMPOSING_KEY_CODE = 229;

export interface Message extends Attachments {
  request: string;
}

/** An empty `only` leaves the choice of specialists to the team. */
export interface Choices {
  review: boolean;
  only: string[];
}

type Team = Pick<TeamSnapshot, "route" | "specialists">;

/** Returns those of `names` that the team still has and that write opinions. */
export const consultable = ({ specialists }: Team, names: string[]) =>
  specialists.filter(({ name, critic }) => !critic && names.includes(name)).map(({ name }) => name);

interface Props {
  label: string;
  placeholder: string;
  action: string;
  form: Pick<Form<Message>, "values" | "change" | "sending" | "attempt" | "error">;
  /** While there is no team, a message can be written but not sent. */
  team: Team | undefined;
  choices: Choices;
  onChoose(choices: Partial<Choices>): void;
  onSend(): void;
  ref?: Ref<HTMLTextAreaElement>;
  /** More fields, under the choices. */
  children?: ReactNode;
}

/** The form for a request and its files. It is locked while it is being sent, so that what it shows is what arrives. */
export function Composer({ label, placeholder, action, form, team, choices, onChoose, onSend, ref, children }: Props) {
  const { values, change, sending } = form;
  const ready = values.request.trim() !== "" && team !== undefined;
  const attach = (more: ChosenFile[]) => change({ files: withMore(values.files, more) });

  function sendOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
    const composing = event.nativeEvent.isComposing || event.keyCode === COMPOSING_KEY_CODE;
    // An on-screen keyboard has no Shift+Enter, so there Enter stays a new line.
    if (event.key !== "Enter" || event.shiftKey || composing || matchMedia("(pointer: coarse)").matches) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }

  return (
    <SendForm
      className="stack"
      onSend={() => ready && onSend()}
      onDragOver={(event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        if (sending) event.dataTransfer.dropEffect = "none";
      }}
      onDrop={(event) => {
        if (event.dataTransfer.files.length === 0) return;
        event.preventDefault();
        void droppedFiles(event.dataTransfer).then(attach);
      }}
    >
      <div className="composer">
        <textarea
          ref={ref}
          aria-label={label}
          placeholder={placeholder}
          value={values.request}
          readOnly={sending}
          onChange={(event) => change({ request: event.target.value })}
          onKeyDown={sendOnEnter}
        />
        <ChosenFiles form={form} />
        <div className="row">
          <FileButton className="button quiet" disabled={sending} onFiles={attach}>
            <Paperclip /> {t("Attach")}
          </FileButton>
          <FileButton className="button quiet folder" folder disabled={sending} onFiles={attach}>
            <FolderOpen /> {t("Folder")}
          </FileButton>
          <Toggle
            label={t("Peer review")}
            checked={choices.review}
            disabled={sending}
            onChange={(review) => onChoose({ review })}
          />
          <button type="submit" className="button primary push" disabled={!ready} aria-disabled={sending || !ready}>
            {sending ? t("Sending…") : action} <ArrowUp />
          </button>
        </div>
      </div>
      <ErrorNotice error={form.error} />
      <fieldset className="stack" disabled={sending}>
        {team && <ConsultChoices team={team} only={choices.only} onChange={(only) => onChoose({ only })} />}
        {children}
      </fieldset>
    </SendForm>
  );
}

function ConsultChoices({ team, only, onChange }: { team: Team; only: string[]; onChange(only: string[]): void }) {
  const authors = team.specialists.filter(({ critic }) => !critic);
  if (authors.length < 2) return null;
  return (
    <fieldset className="row" aria-label={t("Specialists to consult")}>
      <span className="hint">{t("Consult")}</span>
      <Chip type="checkbox" checked={only.length === 0} onChange={() => onChange([])}>
        {team.route === "all" ? t("Everyone") : t("Whoever fits")}
      </Chip>
      {authors.map(({ name, ...role }) => (
        <Chip
          key={name}
          type="checkbox"
          title={descriptionOf(role, language())}
          checked={only.includes(name)}
          onChange={() => onChange(only.includes(name) ? only.filter((other) => other !== name) : [...only, name])}
        >
          <Avatar name={name} team={team} />
          {shownTitle({ name, ...role })}
        </Chip>
      ))}
    </fieldset>
  );
}
