import { z } from "zod";
import { CaseInfo } from "./case.ts";
import { CaseQuery, CaseRequest } from "./case-requests.ts";
import { Failure } from "./errors.ts";
import { FactValues } from "./facts.ts";
import { LANGUAGES } from "./language.ts";

/** A form holds only text, so a field with more in it is sent as JSON. */
const inJson = <Schema extends z.ZodType>(schema: Schema) =>
  z
    .string()
    .transform((text, { issues }): unknown => {
      try {
        return JSON.parse(text);
      } catch {
        issues.push({ code: "custom", message: "must hold JSON", input: text });
        return z.NEVER;
      }
    })
    .pipe(schema);

/** `use` is `request`, `title`, `files`, `assignee` or the name of a fact. A column with none is only copied to the results. */
export const Column = z.object({ heading: z.string(), use: z.string().nullable() });
export type Column = z.infer<typeof Column>;

/** One row of a sheet, as the case that it asks for. */
export const BatchRow = z.object({
  /** As the spreadsheet numbers it. */
  row: z.int(),
  /** Tells it from the sheet's other rows, and stays the same when rows are sorted. */
  key: z.string(),
  request: z.string(),
  title: CaseRequest.shape.title,
  assignee: CaseRequest.shape.assignee,
  facts: FactValues,
  /** `path` is where the file is, and `name` is what the case calls it. */
  files: z.array(z.object({ path: z.string(), name: z.string().min(1).max(4096) })),
  /** The cells of the columns that have no use. */
  others: z.array(z.string()),
  /** The row that this one repeats. It gets a case of its own all the same. */
  sameAs: z.int().optional(),
  /** Why it cannot become a case. */
  error: Failure.nullable(),
});
export type BatchRow = z.infer<typeof BatchRow>;

export const Batch = z.object({
  columns: z.array(Column),
  /** What a column of this team's sheets can be used for. */
  uses: z.array(z.string()),
  rows: z.array(BatchRow),
  /** What the file holds that was not read, such as a second worksheet. */
  unreadParts: z.array(z.string()),
  /** Those of a workbook. */
  worksheets: z.array(z.string()),
  /** Set when a column or a worksheet must be chosen first. There are then no rows. */
  error: Failure.nullable(),
});
export type Batch = z.infer<typeof Batch>;

/** The fields of a form whose one file is the sheet. */
export const SheetForm = z.strictObject({
  team: z.string(),
  /** Of a CSV that is not UTF-8, such as `euc-kr`. */
  encoding: z.string().optional(),
  /** Of the errors. Default: English. */
  language: z.enum(LANGUAGES).optional(),
  /** Needed where several worksheets have a column of requests. */
  worksheet: z.string().optional(),
  /** The columns whose use is not the one that their heading names. Several may hold the request, or files. */
  columns: inJson(z.array(Column)).optional(),
  /** The path of every file that the rows may name, from the sheet's folder. */
  paths: inJson(z.array(z.string())).optional(),
});
export type SheetForm = z.infer<typeof SheetForm>;

/** The fields of a form that has the row's files, in the order of `row.files`. */
export const RowForm = z.strictObject({
  team: z.string(),
  encoding: z.string().optional(),
  /** Of the error. Default: English. */
  language: z.enum(LANGUAGES).optional(),
  row: inJson(BatchRow),
});

/** A row that was sent before keeps its case. That is `resumed` if some of its work was left, and else `kept`. */
export const OpenedRow = z.object({ case: CaseInfo, outcome: z.enum(["opened", "resumed", "kept"]) });
export type OpenedRow = z.infer<typeof OpenedRow>;

/** What became of a row: the id of its case, and why it has none or was left unfinished. With neither, it was not reached. */
export const RowOutcome = z.object({ row: z.int(), case: z.string().optional(), error: z.string().optional() });
export type RowOutcome = z.infer<typeof RowOutcome>;

export const SheetFormat = z.enum(["xlsx", "csv"]);
export type SheetFormat = z.infer<typeof SheetFormat>;

/** With a `language`, headings and values are words for people. Without one, they are the names that the API uses. */
export const SheetOptions = z.object({ format: SheetFormat.default("xlsx"), language: z.enum(LANGUAGES).optional() });

export const ResultsForm = SheetForm.extend({ outcomes: inJson(z.array(RowOutcome)) });

export const SheetQuery = CaseQuery.omit({ cursor: true, limit: true }).extend(SheetOptions.shape);
