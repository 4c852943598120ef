import { messageOf } from "../../contracts/errors.ts";
import { isIntact } from "../../model/embedded/download.ts";
import type { Engine } from "../../model/embedded/engine.ts";
import { startEngine } from "../prepare-models.ts";
import { type Check, check, fail, ok } from "./check.ts";

/** Loads the embedded model, after downloading it if it must, and says how it runs. */
export async function* checkEngine(engine: Engine): AsyncGenerator<Check> {
  // A download has no time limit, unlike a check.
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
      : fail(`It has changed since it arrived. Delete the folder ${download.folder}, and it will be downloaded again.`),
  );
}
