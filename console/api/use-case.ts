import { startTransition, useEffect, useRef, useState, useSyncExternalStore } from "react";
import type { Case } from "../../contracts/case.ts";
import { followCase, type Position } from "./follow-case.ts";
import { noticeRefusedToken, refreshCaseList } from "./queries.ts";

function onVisibilityChange(listener: () => void) {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

/** Follows a case as it changes. However many events arrive, the component is redrawn at most once a frame. */
export function useCase(id: string): { current: Case | null; trouble: unknown } {
  const [current, setCurrent] = useState<Case | null>(null);
  const [trouble, setTrouble] = useState<unknown>(null);
  const latest = useRef<Position | null>(null);
  // A browser allows six connections to one server across all its tabs, so a hidden tab closes its stream.
  const hidden = useSyncExternalStore(onVisibilityChange, () => document.hidden);

  useEffect(() => {
    if (hidden) return;
    const controller = new AbortController();
    let frame = 0;
    const show = () => {
      frame = 0;
      startTransition(() => setCurrent(latest.current?.current ?? null));
    };
    void followCase(id, latest.current, {
      signal: controller.signal,
      onChange(position) {
        if (latest.current?.current.updatedAt !== position.current.updatedAt) void refreshCaseList();
        latest.current = position;
        if (frame === 0) frame = requestAnimationFrame(show);
      },
      onTrouble(error) {
        noticeRefusedToken(error);
        setTrouble(error);
      },
    });
    return () => controller.abort();
  }, [id, hidden]);

  return { current, trouble };
}
