import { useMutation } from "@tanstack/react-query";
import type { Status } from "../../contracts/api.ts";
import { hasCode, readApi, setToken } from "../api/call-api.ts";
import { queryClient } from "../api/queries.ts";
import { dropBatch } from "../batch/batch-store.ts";
import { claimDrafts } from "../drafts/drafts.ts";
import { LanguageSwitch } from "../i18n/language-switch.tsx";
import { t } from "../i18n/translate.ts";
import icon from "../icon.svg";
import { explain } from "../ui/explain.ts";
import { SendForm } from "../ui/fields.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { useTitle } from "../ui/page.tsx";

export function TokenForm() {
  useTitle(t("Sign in"));
  const { mutate, error, isPending } = useMutation({
    async mutationFn(token: string) {
      const { caller } = await readApi<Status>(["status"], { headers: { Authorization: `Bearer ${token}` } });
      if (claimDrafts(caller)) dropBatch();
      setToken(token);
      await queryClient.resetQueries();
    },
  });
  return (
    <main className="gate">
      <SendForm className="card stack" onSend={(form) => mutate(String(form.get("token")).trim())}>
        <img src={icon} alt="" width={36} height={36} />
        <h1>{t("Sign in to Plenum")}</h1>
        <p className="muted">
          {t(
            "Whoever runs this server can give you a token. It is kept until you close this tab, and your decisions are recorded under its name.",
          )}
        </p>
        <label className="field">
          <span>{t("Access token")}</span>
          <input
            name="token"
            type="password"
            autoComplete="current-password"
            pattern="[ -~]+"
            title={t("A token has only ASCII characters.")}
            required
          />
        </label>
        <ErrorNotice error={hasCode(error, "unauthorized") ? t("That token was not accepted.") : explain(error)} />
        <button type="submit" className="button primary" disabled={isPending}>
          {t("Sign in")}
        </button>
      </SendForm>
      <LanguageSwitch />
    </main>
  );
}
