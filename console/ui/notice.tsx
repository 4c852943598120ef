import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { BrokenTeam } from "../../contracts/api.ts";
import { t } from "../i18n/translate.ts";

const ICONS = { info: Info, warn: TriangleAlert, bad: CircleAlert };

interface Props {
  tone: keyof typeof ICONS;
  title?: string;
  role?: "alert" | "status";
  children?: ReactNode;
}

export function Notice({ tone, title, role, children }: Props) {
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={role}>
      <Icon />
      <div>
        {title && <strong>{title}</strong>}
        {children}
      </div>
    </div>
  );
}

/** Why the last action was refused, if it was. */
export function ErrorNotice({ error }: { error: string | undefined }) {
  if (!error) return null;
  return (
    <Notice tone="bad" role="alert">
      <p className="verbatim">{error}</p>
    </Notice>
  );
}

export function BrokenTeamNotice({ team }: { team: BrokenTeam }) {
  if (team.error.code === "busy")
    return <Notice tone="info" title={t("The team “{{team}}” is still loading", { team: team.name })} />;
  return (
    <Notice tone="bad" title={t("The team “{{team}}” does not load", { team: team.name })}>
      <p>{team.error.message}</p>
    </Notice>
  );
}
