import { z } from "zod";

/** Something that a person should know before relying on a turn or a file. */
export const Notice = z.object({
  kind: z.string(),
  /** The values that fill in the notice's sentence. Cases that version 0.1.0 stored have only `text`. */
  params: z.record(z.string(), z.unknown()).optional(),
  text: z.string(),
});
export type Notice = z.infer<typeof Notice>;
