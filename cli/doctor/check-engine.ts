import { messageOf } from "../../contracts/errors.ts";
import { isIntact } from "../../model/embedded/download.ts";
import type { Engine } from "../../model/embedded/engine.ts";
import { startEngine } from "../prepare-models.ts";
import { type Check, check, fail, ok } from "./check.ts";

/** Loads the embedded model, downloading it first if need be, and reports how it runs. */
export async function* checkEngine(engine: Engine): AsyncGenerator<Check> {
  // This does not go through `check`, because a download must have no time limit.
  const outcome = await startEngine(engine).then(
    ({ gpu, threads, sequences }) =>
      ok(`on the ${gpu ? `GPU (${gpu})` : "CPU"}; threads: ${threads}; requests at once: ${sequences}`),
    (error) => fail(messageOf(error)),
  );
  yield { name: "engine", ...outcome };
  const { download } = engine.model;
  if (!download) return;
  yield await check("file", async () =>
    (await isIntact(download))
      ? ok(`its checksum is unchanged, in ${download.folder}`)
      : fail(
          `The file has changed since it was downloaded. Delete the folder ${download.folder}, and it will be downloaded again.`,
        ),
  );
}
