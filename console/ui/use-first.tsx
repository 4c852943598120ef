import { type ReactNode, useState } from "react";
import { t } from "../i18n/translate.ts";

const STEP = 50;

/** The start of a list that may hold thousands, and a button that shows more of it. */
export function useFirst<Item>(items: Item[], first = STEP): [shown: Item[], button: ReactNode] {
  const [most, setMost] = useState(first);
  const more = Math.min(items.length - most, Math.max(most, STEP));
  return [
    items.slice(0, most),
    more > 0 && (
      <button key="more" type="button" className="button quiet" onClick={() => setMost(most + more)}>
        {t("Show {{more}} more", { more })}
      </button>
    ),
  ];
}
