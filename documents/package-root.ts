import { createRequire } from "node:module";
import { dirname } from "node:path";

const require = createRequire(import.meta.url);

/** The folder of the running package, whether it runs from source or from `dist`. */
export const PACKAGE_ROOT = dirname(require.resolve("plenum-agents/package.json"));

export const PACKAGE_VERSION: string = require("plenum-agents/package.json").version;
