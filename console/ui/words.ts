import { useQuery } from "@tanstack/react-query";
import { createContext, use, useMemo } from "react";
import { type Audience, labelFor, roleTitle, titleOf } from "../../contracts/labels.ts";
import { LOCAL, teamsQuery } from "../api/queries.ts";
import { language, t } from "../i18n/translate.ts";
import { labelOf, wordsOf } from "./format.ts";

type Team = Audience["team"];

/**
 * Titles are written to stand inside a sentence, so the first letter is raised here. A title such as "iOS" is left
 * alone.
 */
const capitalised = (text: string) => text.replace(/^\p{Ll}(?!\S*\p{Lu})/u, (first) => first.toUpperCase());

/** A name that has no title or label is tidied, so `pay_in_part` shows as "Pay in part". */
const orTidied = (shown: string, name: string) => (shown === name ? labelOf(name) : capitalised(shown));

export const personName = (name: string) => (name === LOCAL ? t("Local user") : name);

/** Returns the title of a team or a specialist in the console's language. */
export const shownTitle = (part: Parameters<typeof titleOf>[0]) => orTidied(titleOf(part, language()), part.name);

/** What a team's parts are called in the console's language, which need not be that of the case. */
export function wordsFor(team: Team) {
  const audience = { team, language: language() };
  const label = (name: string) => labelFor(audience, name);
  return {
    audience,
    role: (name: string) => orTidied(roleTitle(audience, name), name),
    /** Returns the label of a stance, a fact, a field of an output or a tool. */
    label: (name: string) => orTidied(label(name), name),
    value: (value: unknown) => wordsOf(value, label),
    /** Works like `label`, but returns undefined if the team gives no label. */
    given: (name: string) => (label(name) === name ? undefined : capitalised(label(name))),
  };
}

export type Words = ReturnType<typeof wordsFor>;

/** The team whose titles and labels the components inside this context use. */
export const ShownTeam = createContext<Team>({});

export const useWords = () => wordsFor(use(ShownTeam));

/** Returns the teams that load without an error, from the list that the page has already fetched. */
export const useTeams = () =>
  useQuery({ ...teamsQuery, refetchOnMount: false, select: (teams) => teams.filter((team) => team.error === null) })
    .data;

/** Gives a team's title by its name, which is all that a case holds. */
export function useTeamTitle(): (name: string) => string {
  const teams = useTeams();
  return (name) => shownTitle(teams?.find((team) => team.name === name) ?? { name });
}

/** Returns the team as a turn had it, together with any titles and labels that it has been given since. */
export function useTitledTeam(name: string, then: Team | undefined): Team {
  const now = useTeams()?.find((team) => team.name === name);
  return useMemo(
    () => ({
      labels: { ...now?.labels, ...then?.labels },
      facts: then?.facts ?? now?.facts,
      measured: then?.measured ?? now?.measured,
      specialists: [...(then?.specialists?.filter(({ title }) => title) ?? []), ...(now?.specialists ?? [])],
    }),
    [now, then],
  );
}
