import { useLayoutEffect, useState, useSyncExternalStore } from "react";

const THEME_KEY = "plenum-theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function onSystemChange(listener: () => void) {
  prefersDark.addEventListener("change", listener);
  return () => prefersDark.removeEventListener("change", listener);
}

/** Follows the system until the person picks the other theme, and again once they switch back. */
export function useTheme(): [theme: string, switchTheme: () => void] {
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
