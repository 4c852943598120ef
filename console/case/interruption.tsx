import type { CaseStatus, Turn } from "../../contracts/case.ts";
import { Notice } from "../ui/notice.tsx";

/** Why a turn did not run to its end. */
export function Interruption({ turn: { error }, status }: { turn: Turn; status: CaseStatus | null }) {
  if (status === "on_hold") {
    return (
      <Notice tone="info" title="This case is on hold">
        <p>Finished work is kept. Resume it to go on from here.</p>
      </Notice>
    );
  }
  if (status === "canceled" || error?.code === "canceled") {
    return (
      <Notice tone="info" title="This turn was canceled">
        <p>Finished opinions are kept. A follow-up opens the case again.</p>
      </Notice>
    );
  }
  return (
    error && (
      <Notice tone="bad" role="alert" title="This turn failed">
        <p>{error.message}</p>
      </Notice>
    )
  );
}
