import { resolve } from "node:path";

/** The absolute path of the folder for the database and the search indexes. It may not exist yet. */
export const dataDir = (): string => resolve(process.env.PLENUM_DATA_DIR || ".plenum");
