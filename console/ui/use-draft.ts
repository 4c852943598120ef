import { useState } from "react";

const drafts = new Map<string, unknown>();

addEventListener("beforeunload", (event) => drafts.size > 0 && event.preventDefault());

/** Unsent input, which outlives its page and holds up closing the tab. `key` must not change; null drops the draft. */
export function useDraft<Value>(key: string): [Value | null, (value: Value | null) => void] {
  const [value, setValue] = useState((drafts.get(key) ?? null) as Value | null);
  const keep = (next: Value | null) => {
    if (next === null) drafts.delete(key);
    else drafts.set(key, next);
    setValue(next);
  };
  return [value, keep];
}
