import { readFileSync } from "node:fs";

export function readJsonLines<Row>(path: string | URL): Row[] {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}
