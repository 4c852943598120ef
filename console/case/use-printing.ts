import { useEffect, useState } from "react";
import { flushSync } from "react-dom";

/** True while the browser lays the page out for paper, which it does straight after `beforeprint`. */
export function usePrinting(): boolean {
  const [printing, setPrinting] = useState(false);
  useEffect(() => {
    const controller = new AbortController();
    addEventListener("beforeprint", () => flushSync(() => setPrinting(true)), { signal: controller.signal });
    addEventListener("afterprint", () => setPrinting(false), { signal: controller.signal });
    return () => controller.abort();
  }, []);
  return printing;
}
