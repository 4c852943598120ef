import { totalmem } from "node:os";
import { PlenumError } from "../../contracts/errors.ts";

/** The memory that is kept free for Node, the system and the engine's own buffers. */
const SPARE_BYTES = 1e9;

/** The machine's memory, or its container's. */
export const totalMemory = (): number => Math.min(totalmem(), process.constrainedMemory() || totalmem());

export const showBytes = (bytes: number): string =>
  bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;

export const MEMORY_REMEDY =
  "Set PLENUM_MODEL to a smaller model, lower PLENUM_CONTEXT_TOKENS, or use a model server (OPENAI_BASE_URL).";

export function checkMemory(name: string, bytes: number): void {
  if (bytes + SPARE_BYTES <= totalMemory()) return;
  const sizes = `${showBytes(bytes + SPARE_BYTES)} of memory, and this machine has ${showBytes(totalMemory())}`;
  throw new PlenumError("bad_settings", `The model ${name} needs ${sizes}. ${MEMORY_REMEDY}`);
}
