import type { Names } from "../language.ts";
import { SIGHT_TABLE } from "./sight-table.ts";

interface Named {
  names: Names;
  /** Every name, in every language. */
  spellings: string[];
}

export interface Area extends Named {
  /** The way there, for an area that the subway and the Yamanote Line do not reach. */
  railway: Names | undefined;
}

export interface Sight extends Named {
  area: Area;
  /** Empty off the network. */
  stations: string[];
  latitude: number;
  longitude: number;
  indoor: boolean;
  suitsChildren: boolean;
  needsBooking: boolean;
  minutes: number;
  /** For an adult, in yen. */
  admission: number | undefined;
}

/** Reads the English, Japanese and Korean cells of a row. */
export function named(cells: string[]): Named {
  const spellings = cells.slice(0, 3).map((cell) => cell.split("/"));
  const [en = "", ja = en, ko = en] = spellings.map(([first]) => first);
  return { names: { en, ja, ko }, spellings: spellings.flat() };
}

export const sights: Sight[] = SIGHT_TABLE.split("\n# ").flatMap((block) => {
  const [heading = [], ...rows] = block
    .trim()
    .split("\n")
    .map((line) => line.split("|"));
  const area = { ...named(heading), railway: heading[3] ? named(heading.slice(3)).names : undefined };
  return rows.map((cells) => {
    const [stations, latitude, longitude, traits = "", minutes, admission] = cells.slice(3);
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
    };
  });
});
