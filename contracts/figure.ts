import { z } from "zod";

const MAX_ROWS = 60;
const Cells = z.array(z.string()).max(12);

/** A small drawing that goes with a finding. The console shows it, and the model never sees it. */
export const Figure = z.discriminatedUnion("kind", [
  /** Things in order, such as the stops of a plan. `at` is a time or a day. */
  z.object({
    kind: z.literal("steps"),
    title: z.string().optional(),
    steps: z
      .array(z.object({ label: z.string(), at: z.string().optional(), detail: z.string().optional() }))
      .max(MAX_ROWS),
  }),
  /** Quantities to compare, such as the parts of a budget. `text` is the value as it should be shown. */
  z.object({
    kind: z.literal("bars"),
    title: z.string().optional(),
    bars: z.array(z.object({ label: z.string(), value: z.number().min(0), text: z.string().optional() })).max(MAX_ROWS),
  }),
  z.object({
    kind: z.literal("table"),
    title: z.string().optional(),
    columns: Cells,
    rows: z.array(Cells).max(MAX_ROWS),
  }),
]);
export type Figure = z.infer<typeof Figure>;
