import { z } from "zod";
import { CaseInfo } from "./case.ts";
import { CaseQuery, CaseRequest } from "./case-requests.ts";
import { Failure } from "./errors.ts";
import { FactValues } from "./facts.ts";
import { LANGUAGES } from "./language.ts";

/** A form field can hold only text, so lists and objects are sent as JSON. */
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

/**
 * A column of a sheet. `use` is `request`, `title`, `files`, `assignee` or the name of a fact. If it is null, the
 * column is only copied to the results.
 */
export const Column = z.object({ heading: z.string(), use: z.string().nullable() });
export type Column = z.infer<typeof Column>;

/** One row of a sheet, read as the case that it asks for. */
export const BatchRow = z.object({
  /** The row's number, as the spreadsheet shows it. */
  row: z.int(),
  /** The key is unique within the sheet, and stays the same when the rows are sorted. */
  key: z.string(),
  request: z.string(),
  title: CaseRequest.shape.title,
  assignee: CaseRequest.shape.assignee,
  facts: FactValues,
  /** `path` is where the file is, and `name` is what the case calls it. */
  files: z.array(z.object({ path: z.string(), name: z.string().min(1).max(4096) })),
  /** The cells of the columns that are only copied to the results. */
  others: z.array(z.string()),
  /** The number of an earlier row that asks for the same. This row still gets a case of its own. */
  sameAs: z.int().optional(),
  /** Why the row cannot become a case. */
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
  /** The names of the worksheets, if the file is a workbook. */
  worksheets: z.array(z.string()),
  /** Set when a column or a worksheet must be chosen first. There are then no rows. */
  error: Failure.nullable(),
});
export type Batch = z.infer<typeof Batch>;

/** The fields of a form whose one file is the sheet. */
export const SheetForm = z.strictObject({
  team: z.string(),
  /** The encoding of a CSV file that is not UTF-8, such as `euc-kr`. */
  encoding: z.string().optional(),
  /** The language of error messages. The default is English. */
  language: z.enum(LANGUAGES).optional(),
  /** The worksheet to read. It is required if several worksheets have a column of requests. */
  worksheet: z.string().optional(),
  /** Sets the use of columns whose headings do not name it. Several columns may hold the request, or files. */
  columns: inJson(z.array(Column)).optional(),
  /** The path of every file that the rows may name, relative to the sheet's folder. */
  paths: inJson(z.array(z.string())).optional(),
});
export type SheetForm = z.infer<typeof SheetForm>;

/** The fields of a form that opens one row's case. The form's files come in the order of `row.files`. */
export const RowForm = z.strictObject({
  team: z.string(),
  encoding: z.string().optional(),
  /** The language of error messages. The default is English. */
  language: z.enum(LANGUAGES).optional(),
  row: inJson(BatchRow),
});

/**
 * A row that was sent before keeps its case. The outcome is then `resumed` if the case had work left, and `kept` if
 * not.
 */
export const OpenedRow = z.object({ case: CaseInfo, outcome: z.enum(["opened", "resumed", "kept"]) });
export type OpenedRow = z.infer<typeof OpenedRow>;

/**
 * What became of a row. `case` is the id of its case, and `error` says why it has none or why the case is unfinished. A
 * row with neither was never started.
 */
export const RowOutcome = z.object({ row: z.int(), case: z.string().optional(), error: z.string().optional() });
export type RowOutcome = z.infer<typeof RowOutcome>;

export const SheetFormat = z.enum(["xlsx", "csv"]);
export type SheetFormat = z.infer<typeof SheetFormat>;

/** With a `language`, headings and values are words for people. Without one, they are the names that the API uses. */
export const SheetOptions = z.object({ format: SheetFormat.default("xlsx"), language: z.enum(LANGUAGES).optional() });

export const ResultsForm = SheetForm.extend({ outcomes: inJson(z.array(RowOutcome)) });

export const SheetQuery = CaseQuery.omit({ cursor: true, limit: true }).extend(SheetOptions.shape);
