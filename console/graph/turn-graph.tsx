import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Drawing } from "../../contracts/api.ts";
import type { Turn } from "../../contracts/case.ts";
import { readApi } from "../api/call-api.ts";
import { Pending } from "../ui/page.tsx";
import { Graph } from "./graph.tsx";
import { type Activity, readActivity } from "./read-activity.ts";

/** The graph that this turn ran on, which a later edit of the team does not change. */
export function TurnGraph({ caseId, turn, awaiting }: { caseId: string; turn: Turn; awaiting: boolean }) {
  const query = useQuery({
    queryKey: ["graph", caseId, turn.index],
    queryFn: () => readApi<Drawing>(["cases", caseId, "turns", turn.index, "graph"]),
    staleTime: Number.POSITIVE_INFINITY,
  });
  // The round trip through JSON keeps the same object while no state changes, so streaming text does not redraw the
  // graph.
  const states = JSON.stringify(readActivity(turn, awaiting));
  const activity = useMemo((): Activity => JSON.parse(states), [states]);
  if (query.data) return <Graph drawing={query.data} team={turn.team} activity={activity} />;
  return (
    <div className="graph">
      <Pending query={query} />
    </div>
  );
}
