import { ChartColumn, History, type LucideIcon, Menu, Moon, Plus, Sheet, Sun, Users, X } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import { Link, useLocation } from "wouter";
import type { Status } from "../../contracts/api.ts";
import { forgetToken } from "../api/call-api.ts";
import { dropBatch, useIsSending } from "../batch/batch-store.ts";
import { dropDrafts, hasUnsentWork } from "../drafts/drafts.ts";
import { UnseenFailures, UnsentButton } from "../drafts/unsent.tsx";
import { LanguageSwitch } from "../i18n/language-switch.tsx";
import { t } from "../i18n/translate.ts";
import icon from "../icon.svg";
import { Confirm } from "../ui/confirm.tsx";
import { dotted } from "../ui/format.ts";
import { showTop } from "../ui/page.tsx";
import { CaseList } from "./case-list.tsx";

const THEME_KEY = "plenum-theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function onSystemChange(listener: () => void) {
  prefersDark.addEventListener("change", listener);
  return () => prefersDark.removeEventListener("change", listener);
}

/** Follows the system until the person picks the other theme, and again once they switch back. */
function useTheme(): [theme: string, switchTheme: () => void] {
  const system = useSyncExternalStore(onSystemChange, () => (prefersDark.matches ? "dark" : "light"));
  const [chosen, setChosen] = useState(localStorage.getItem(THEME_KEY) ?? "");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosen;
    localStorage.setItem(THEME_KEY, chosen);
  }, [chosen]);
  const theme = chosen || system;
  const other = theme === "dark" ? "light" : "dark";
  return [theme, () => setChosen(other === system ? "" : other)];
}

function signOut() {
  dropDrafts();
  dropBatch();
  forgetToken();
  location.reload();
}

export function Shell({ status, children }: { status: Status; children: ReactNode }) {
  const [path] = useLocation();
  const [menuOpen, setMenuOpen] = useState(false);
  const [theme, switchTheme] = useTheme();
  const [leaving, setLeaving] = useState(false);
  const shown = useRef(path);
  const isSending = useIsSending();
  const places: [href: string, icon: LucideIcon, label: string][] = [
    ["/batch", Sheet, t("Batch")],
    ["/report", ChartColumn, t("Report")],
    ["/teams", Users, t("Teams")],
  ];
  if (status.lead) places.push(["/history", History, t("History")]);

  useEffect(() => {
    if (shown.current === path) return;
    shown.current = path;
    setMenuOpen(false);
    showTop();
  }, [path]);

  return (
    <div className="shell" data-menu-open={menuOpen}>
      <header className="sidebar">
        <button type="button" className="button skip" onClick={showTop}>
          {t("Skip to the content")}
        </button>
        <div className="brand">
          <Link href="/" onClick={() => setMenuOpen(false)}>
            <img src={icon} alt="" width={26} height={26} />
            Plenum
          </Link>
          <Link href="/" className="button small" onClick={() => setMenuOpen(false)}>
            <Plus /> {t("New case")}
          </Link>
          <button
            type="button"
            className="button quiet icon menu-button"
            aria-label={t("Cases and teams")}
            aria-expanded={menuOpen}
            onClick={() => setMenuOpen(!menuOpen)}
          >
            {menuOpen ? <X /> : <Menu />}
          </button>
        </div>
        <CaseList onChoose={() => setMenuOpen(false)} />
        <div className="sidebar-foot">
          <UnsentButton key={path} />
          <nav className="places" aria-label={t("Pages")}>
            {places.map(([href, Icon, label]) => (
              <Link
                key={href}
                href={href}
                className="button quiet"
                aria-current={path.startsWith(href) && "page"}
                onClick={() => setMenuOpen(false)}
              >
                <Icon /> {label}
                {href === "/batch" && isSending && <span className="working" role="img" aria-label={t("Sending…")} />}
              </Link>
            ))}
          </nav>
          <div className="row">
            <LanguageSwitch />
            <span
              className="badge status model"
              data-tone={status.model ? "plain" : "warn"}
              title={dotted(t("The default model"), status.model)}
            >
              <span>{status.model ?? t("No model set")}</span>
            </span>
            <button
              type="button"
              className="button quiet icon"
              aria-label={theme === "dark" ? t("Use the light theme") : t("Use the dark theme")}
              onClick={switchTheme}
            >
              {theme === "dark" ? <Sun /> : <Moon />}
            </button>
          </div>
          {status.tokenRequired && (
            <p className="row caller">
              <span>{dotted(t("Signed in as {{name}}", { name: status.caller }), status.lead && t("Lead"))}</span>
              <button
                type="button"
                className="button quiet small"
                onClick={() => (hasUnsentWork() || isSending ? setLeaving(true) : signOut())}
              >
                {t("Sign out")}
              </button>
            </p>
          )}
        </div>
      </header>
      <main tabIndex={-1}>{children}</main>
      <div className="toast stack screen-only">
        <UnseenFailures />
      </div>
      {leaving && (
        <Confirm
          id="sign out"
          title={t("Sign out, and discard what you have not sent?")}
          label={t("Discard and sign out")}
          send={async () => signOut()}
          onClose={() => setLeaving(false)}
        >
          <p>{t("Your drafts are removed from this browser, so that the next person cannot read them.")}</p>
        </Confirm>
      )}
    </div>
  );
}
