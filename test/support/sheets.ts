import { parse } from "csv-parse/sync";
import { z } from "zod";
import { folderOfPaths } from "../../cases/batch/find-files.ts";
import { readBatch } from "../../cases/batch/read-batch.ts";
import { smallTeam } from "./small-team.ts";

const sheetTeam = await smallTeam(["a"], {
  facts: z.object({
    lossDate: z.iso.date().optional(),
    sum: z.number().nullable().optional(),
    currency: z.string().optional(),
    urgent: z.boolean().optional(),
    cause: z.enum(["fire", "flood"]).optional(),
  }),
  labels: { lossDate: { ko: "사고일" }, flood: { ko: "홍수" } },
});

/** Text is read as a CSV, and bytes as a workbook. `paths` are the files beside it. */
export function readSheet(content, { paths = [], name = undefined, encoding = undefined, ...options } = {}) {
  const file = {
    name: name ?? (typeof content === "string" ? "s.csv" : "s.xlsx"),
    bytes: Buffer.from(content),
    encoding,
  };
  return readBatch(file, { team: sheetTeam, folder: folderOfPaths(paths), namesOptions: true, ...options });
}

/** The rows of a CSV that Plenum wrote, by heading. */
export const rowsIn = (csv) => parse(csv, { bom: true, columns: true });
