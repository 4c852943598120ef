import { Menu, Moon, Plus, Sun, Users, X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Link, useLocation } from "wouter";
import type { Status } from "../../contracts/api.ts";
import { forgetToken } from "../api/call-api.ts";
import icon from "../icon.svg";
import { showTop } from "../ui/show-top.ts";
import { CaseList } from "./case-list.tsx";
import { useTheme } from "./use-theme.ts";

export function Shell({ status, children }: { status: Status; children: ReactNode }) {
  const [path] = useLocation();
  const [menuOpen, setMenuOpen] = useState(false);
  const [theme, switchTheme] = useTheme();
  const shown = useRef(path);

  useEffect(() => {
    if (shown.current === path) return;
    shown.current = path;
    setMenuOpen(false);
    showTop();
  }, [path]);

  const signOut = () => {
    forgetToken();
    location.reload();
  };

  return (
    <div className="shell" data-menu-open={menuOpen}>
      <header className="sidebar">
        <button type="button" className="button skip" onClick={showTop}>
          Skip to the content
        </button>
        <div className="brand">
          <Link href="/" onClick={() => setMenuOpen(false)}>
            <img src={icon} alt="" width={26} height={26} />
            Plenum
          </Link>
          <Link href="/" className="button small" onClick={() => setMenuOpen(false)}>
            <Plus /> New case
          </Link>
          <button
            type="button"
            className="button quiet icon menu-button"
            aria-label="Cases and teams"
            aria-expanded={menuOpen}
            onClick={() => setMenuOpen(!menuOpen)}
          >
            {menuOpen ? <X /> : <Menu />}
          </button>
        </div>
        <CaseList onChoose={() => setMenuOpen(false)} />
        <div className="sidebar-foot">
          <div className="row">
            <Link href="/teams" className="button quiet" onClick={() => setMenuOpen(false)}>
              <Users /> Teams
            </Link>
            <span className="badge status model" data-tone={status.model ? "good" : "warn"} title="The default model">
              <span>{status.model ?? "No model set"}</span>
            </span>
            <button
              type="button"
              className="button quiet icon"
              aria-label={theme === "dark" ? "Use the light theme" : "Use the dark theme"}
              onClick={switchTheme}
            >
              {theme === "dark" ? <Sun /> : <Moon />}
            </button>
          </div>
          {status.tokenRequired && (
            <p className="row caller">
              Signed in as {status.caller}
              <button type="button" className="button quiet small" onClick={signOut}>
                Sign out
              </button>
            </p>
          )}
        </div>
      </header>
      <main tabIndex={-1}>{children}</main>
    </div>
  );
}
