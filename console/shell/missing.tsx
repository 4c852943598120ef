import { Link } from "wouter";
import { LeftBehind } from "../drafts/unsent.tsx";
import { t } from "../i18n/translate.ts";
import { useTitle } from "../ui/page.tsx";

export function Missing({ title, detail, reload }: { title: string; detail?: string; reload?: boolean }) {
  useTitle(title);
  return (
    <div className="missing">
      <h1>{title}</h1>
      {detail && <p className="muted">{detail}</p>}
      <LeftBehind />
      {reload ? (
        <button type="button" className="button" onClick={() => location.reload()}>
          {t("Reload")}
        </button>
      ) : (
        <Link className="button" href="~/">
          {t("Start a new case")}
        </Link>
      )}
    </div>
  );
}
