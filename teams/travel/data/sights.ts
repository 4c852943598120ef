import { type Names, WEEKDAYS } from "../language.ts";
import { SIGHT_TABLE } from "./sight-table.ts";

/** The kinds of sight, each with its letter in the table. */
const LETTERS = {
  museums: "m",
  art: "a",
  temples: "t",
  gardens: "g",
  shopping: "s",
  views: "v",
  animals: "z",
  anime: "p",
  markets: "f",
  nightlife: "n",
};
export type Kind = keyof typeof LETTERS;
export const KINDS = Object.keys(LETTERS) as Kind[];

interface Named {
  names: Names;
  /** Every name, in every language. */
  spellings: string[];
}

export interface Area extends Named {
  /** The railway that serves the area, if this team's network does not reach it. */
  railway: Names | undefined;
}

export interface Sight extends Named {
  area: Area;
  /** The nearest stations. The list is empty for a sight that the rail network does not reach. */
  stations: string[];
  latitude: number;
  longitude: number;
  indoor: boolean;
  suitsChildren: boolean;
  needsBooking: boolean;
  minutes: number;
  /** An adult's admission in yen. It is undefined if the price varies or is not certain. */
  admission: number | undefined;
  kinds: Kind[];
  /**
   * The opening hours, in minutes after midnight. For a street or a park, they are the hours when a visit makes sense.
   */
  opens: number;
  closes: number;
  /** The weekly closing days, as indexes into `WEEKDAYS`. */
  closedOn: number[];
}

/** Reads the English, Japanese and Korean cells of a row. */
export function named(cells: string[]): Named {
  const spellings = cells.slice(0, 3).map((cell) => cell.split("/"));
  const [en = "", ja = en, ko = en] = spellings.map(([first]) => first);
  return { names: { en, ja, ko }, spellings: spellings.flat() };
}

function minuteOf(time: string): number {
  const [hour = 0, minute = 0] = time.split(":").map(Number);
  return hour * 60 + minute;
}

export const sights: Sight[] = SIGHT_TABLE.split("\n# ").flatMap((block) => {
  const [heading = [], ...rows] = block
    .trim()
    .split("\n")
    .map((line) => line.split("|"));
  const area = { ...named(heading), railway: heading[3] ? named(heading.slice(3)).names : undefined };
  return rows.map((cells) => {
    const [stations, latitude, longitude, traits = "", minutes, admission, kinds = "", hours = "", closed = ""] =
      cells.slice(3);
    const [opens = 0, closes = 0] = hours.split("-").map(minuteOf);
    return {
      ...named(cells),
      area,
      stations: stations ? stations.split(",") : [],
      latitude: Number(latitude),
      longitude: Number(longitude),
      indoor: traits.includes("i"),
      suitsChildren: traits.includes("c"),
      needsBooking: traits.includes("b"),
      minutes: Number(minutes),
      admission: admission ? Number(admission) : undefined,
      kinds: KINDS.filter((kind) => kinds.includes(LETTERS[kind])),
      opens,
      closes,
      closedOn: WEEKDAYS.flatMap((day, place) => (closed.includes(day.slice(0, 2)) ? place : [])),
    };
  });
});
