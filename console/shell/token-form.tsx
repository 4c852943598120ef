import { useMutation } from "@tanstack/react-query";
import type { Status } from "../../contracts/api.ts";
import { hasCode, readApi, setToken } from "../api/call-api.ts";
import { queryClient } from "../api/queries.ts";
import { claimDrafts } from "../drafts/drafts.ts";
import icon from "../icon.svg";
import { SendForm } from "../ui/fields.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { useTitle } from "../ui/page.tsx";

export function TokenForm() {
  useTitle("Sign in");
  const { mutate, error, isPending } = useMutation({
    async mutationFn(token: string) {
      const { caller } = await readApi<Status>(["status"], { headers: { Authorization: `Bearer ${token}` } });
      claimDrafts(caller);
      setToken(token);
      await queryClient.resetQueries();
    },
  });
  return (
    <main className="gate">
      <SendForm className="card stack" onSend={(form) => mutate(String(form.get("token")).trim())}>
        <img src={icon} alt="" width={36} height={36} />
        <h1>Sign in to Plenum</h1>
        <p className="muted">
          Whoever runs this server can give you a token. It is kept until you close this tab, and your decisions are
          recorded under its name.
        </p>
        <label className="field">
          <span>Access token</span>
          <input
            name="token"
            type="password"
            autoComplete="current-password"
            pattern="[ -~]+"
            title="A token has only ASCII characters."
            required
          />
        </label>
        <ErrorNotice error={hasCode(error, "unauthorized") ? "That token was not accepted." : error?.message} />
        <button type="submit" className="button primary" disabled={isPending}>
          Sign in
        </button>
      </SendForm>
    </main>
  );
}
