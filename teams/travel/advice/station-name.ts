import type { Wording } from "../language.ts";
import { stations } from "../transit/stations.ts";

export function stationName(station: string, { name }: Wording): string {
  return name({ en: station, ja: station, ko: station, ...stations.find((known) => known.name === station) });
}
