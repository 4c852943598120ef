import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { defineTeam } from "../team-files/define-team.ts";
import { findTeam } from "../team-files/find-team.ts";
import type { Team } from "../team-files/team.ts";
import { readJsonLines } from "./read-json-lines.ts";

export interface Request {
  text: string;
  labels: string[];
  /** Only the travel requests give their language. */
  lang?: string;
}

/** Counts the needed specialists that a route found, and tells whether it names exactly those. */
export function scoreRoute(route: string[], labels: string[]): { found: number; isExact: boolean } {
  const found = labels.filter((label) => route.includes(label)).length;
  return { found, isExact: found === labels.length && found === route.length };
}

export const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;

/** A team and its labelled requests. Tune prompts on `development` only, and report figures from `heldOut`. */
interface RoutingSet {
  name: string;
  team: Team;
  development: Request[];
  heldOut: Request[];
}

const EXAMPLES_EACH = 8;

/** Model-written descriptions of the labels of CLINC150, MixSNIPS, xSID and paraKQC. */
const DESCRIPTIONS: Record<string, string> = {
  auto_and_commute: "Cars, fuel, repairs, traffic and directions.",
  banking: "Bank accounts, balances, bills, transfers and fraud.",
  credit_cards: "Credit cards, their limits and rewards, and credit scores.",
  home: "Calendars, reminders, shopping and to-do lists, music and home devices.",
  kitchen_and_dining: "Recipes, nutrition, restaurants and table reservations.",
  meta: "Changes the assistant's own settings, and takes yes, no, repeat and cancel.",
  small_talk: "Greetings, jokes and questions about the assistant itself.",
  travel: "Flights, hotels, visas, luggage, currencies and translation.",
  utility: "Time, date, sums, definitions, dice, calls and text messages.",
  work: "Pay, taxes, time off, insurance and meetings.",
  AddToPlaylist: "Adds music to a playlist.",
  BookRestaurant: "Books a table at a restaurant.",
  GetWeather: "Gives the weather forecast.",
  PlayMusic: "Plays music.",
  RateBook: "Gives a book a rating.",
  SearchCreativeWork: "Finds a book, film, song, game or other work by its title.",
  SearchScreeningEvent: "Finds cinemas and film times.",
  alarm: "Sets, shows and cancels alarms.",
  reminder: "Sets, shows and cancels reminders.",
  weather: "Answers questions about the weather.",
  email: "Reads, sends and manages email.",
  schedule: "Manages appointments and the calendar.",
  smart_home: "Controls lights, heating and home appliances.",
};

/**
 * Returns the travel team with its model-written, model-labelled requests, and one more team for each file of {text,
 * labels} lines in `folder`.
 */
export async function routingSets(folder?: string): Promise<RoutingSet[]> {
  const read = (half: string) => readJsonLines<Request>(new URL(`search-routing/${half}.jsonl`, import.meta.url));
  const travel = { team: await findTeam("travel"), development: read("development"), heldOut: read("untuned") };
  const others = folder ? readdirSync(folder).map((file) => labelSet(join(folder, file))) : [];
  return [{ name: "travel", ...travel }, ...(await Promise.all(others))];
}

/**
 * Makes a team with one specialist for each label, whose first requests are its examples. The other requests go in turn
 * to `development` and `heldOut`.
 */
async function labelSet(path: string): Promise<RoutingSet> {
  const requests = readJsonLines<Request>(path);
  const specialists = [...new Set(requests.flatMap(({ labels }) => labels))].sort().map((name) => {
    const own = requests.filter(({ labels }) => labels.join() === name).slice(0, EXAMPLES_EACH);
    return { name, description: DESCRIPTIONS[name] ?? name, prompt: name, examples: own.map(({ text }) => text) };
  });
  const examples = new Set(specialists.flatMap((specialist) => specialist.examples));
  const half = (remainder: number) =>
    requests.filter(({ text }) => !examples.has(text)).filter((_, index) => index % 2 === remainder);
  const team = await defineTeam({ name: "assistant", description: "A personal assistant.", specialists });
  return { name: parse(path).name, team, development: half(0), heldOut: half(1) };
}
