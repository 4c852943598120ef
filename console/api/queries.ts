import { MutationCache, QueryCache, QueryClient, queryOptions, useSuspenseQuery } from "@tanstack/react-query";
import type { People, Status, TeamList, TeamView } from "../../contracts/api.ts";
import { hasCode, readApi } from "./call-api.ts";

/** The server's name for a caller who has not signed in, such as the command line. */
export const LOCAL = "local";

export const statusQuery = queryOptions({ queryKey: ["status"], queryFn: () => readApi<Status>(["status"]) });

/** The app reads the status before it shows any page, so this never suspends inside a page. */
export function useStatus(): Status & { isShared: boolean } {
  const { data } = useSuspenseQuery({ ...statusQuery, refetchOnMount: false });
  return { ...data, isShared: data.caller !== LOCAL };
}

export const peopleQuery = queryOptions({ queryKey: ["people"], queryFn: () => readApi<People>(["people"]) });

/** How soon a team that was still loading is asked for again. */
const STILL_LOADING_MS = 1500;

export const teamsQuery = queryOptions({
  queryKey: ["teams"],
  queryFn: async () => (await readApi<TeamList>(["teams"])).teams,
  refetchInterval: ({ state }) => state.data?.some(({ error }) => error?.code === "busy") && STILL_LOADING_MS,
});

export const teamQuery = (name: string) =>
  queryOptions({ queryKey: ["teams", name], queryFn: () => readApi<TeamView>(["teams", name]) });

export const refreshCaseList = () => queryClient.invalidateQueries({ queryKey: ["cases"] });

/**
 * A token can be withdrawn at any time. Reading the status again then fails too, which makes the app ask for a new
 * token.
 */
export function noticeRefusedToken(error: unknown): void {
  const known = queryClient.getQueryState(statusQuery.queryKey)?.error;
  if (hasCode(error, "unauthorized") && !known) void queryClient.invalidateQueries(statusQuery);
}

// Requests are sent even when the browser says that it is offline, since the server may be on the same machine.
const networkMode = "always";

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeRefusedToken }),
  mutationCache: new MutationCache({ onError: noticeRefusedToken }),
  defaultOptions: {
    queries: { networkMode, retry: (count, error) => count < 1 && hasCode(error, "unreachable") },
    mutations: { networkMode },
  },
});
