import { cpSync, existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { PACKAGE_ROOT } from "./package-root.ts";

/**
 * These packages are 76 MB, most of it source maps, other builds and other models. So they are development dependencies,
 * and the build copies the 11 MB that is used into `dist`.
 */
const ASSETS = {
  "pdfjs-dist": ["legacy/build/pdf.min.mjs", "legacy/build/pdf.worker.min.mjs", "cmaps", "standard_fonts", "wasm"],
  "@tesseract.js-data/eng": ["4.0.0_best_int"],
  "@tesseract.js-data/jpn": ["4.0.0_best_int"],
  "@tesseract.js-data/kor": ["4.0.0_best_int"],
};
type Package = keyof typeof ASSETS;

const copied = (name: string) => join(PACKAGE_ROOT, "dist", "assets", name);
const installed = (name: string) => dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));

/** A file of one of those packages. A clone that is not built yet has it only in `node_modules`. */
export const assetPath = (name: Package, path: string): string =>
  join(existsSync(copied(name)) ? copied(name) : installed(name), path);

/** The models are under the Apache License, as PDF.js is, and their packages lack its text. */
export function copyAssets(): void {
  for (const [name, paths] of Object.entries(ASSETS)) {
    cpSync(join(installed("pdfjs-dist"), "LICENSE"), join(copied(name), "LICENSE"));
    for (const path of paths) cpSync(join(installed(name), path), join(copied(name), path), { recursive: true });
  }
}
